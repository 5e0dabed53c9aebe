#include <switchyard/route/router.h>

#include "support/rig.h"
#include "support/suite.h"

namespace switchyard::test {
namespace {

const FaultDetail neverSent{.cause = Cause::Refused, .progress = Progress::NotSent};

/// Production has the machines `x://a`, `x://b` and `x://c`; the pool `spare` has `x://s`.
struct Pooled {
    explicit Pooled(const ResourcePolicy& resource = {}) : rig{resource} {}

    void apply() { router.apply({{"r", policy}}); }
    PoolPolicy& pool() { return policy.pools["production"]; }

    /// The machines of each attempt, as letters. Those in `failing` fail like that.
    std::string call(int times, std::string_view failing = "", const FaultDetail& how = {},
                     bool idempotent = false) const {
        std::string letters;
        for (int index = 0; index < times; ++index) {
            std::ignore = route.call({},
                                     [&](Call& call) {
                                         letters += call.endpoint().back();
                                         if (failing.contains(letters.back())) {
                                             call.fail(how);
                                         }
                                     },
                                     {.idempotent = idempotent});
        }
        return letters;
    }

    [[nodiscard]] std::ptrdiff_t countOf(EndpointState state) const {
        return std::ranges::count(router.report().endpoints, state, &EndpointReport::state);
    }

    RoutePolicy policy{.pools = {{"production", {{"x://a", "x://b", "x://c"}}}, {"spare", {{"x://s"}}}}};
    Rig rig;
    Router router{rig.registry, {{"r", policy}}};
    Route route = router.route("r");
};

}  // namespace

class PoolTest : public QObject {
    Q_OBJECT

private slots:
    void theLeastLoadedMachineIsChosen() {
        const Pooled shop;
        QCOMPARE(shop.call(6), "abcabc");
        const Pick first = shop.route.pick({});
        const Pick second = shop.route.pick({});
        QCOMPARE(shop.call(4), "cccc");
    }

    void anEjectedMachineIsProbedAndComesBack() {
        const Pooled shop;
        QCOMPARE(std::ranges::count(shop.call(100, "a"), 'a'), 5);
        QCOMPARE(shop.countOf(EndpointState::Ejected), 1);
        VERIFY_CONTAINS(shop.rig.events().back(), "x://a: ejected: 5 calls in a row failed");
        shop.rig.clock->advance(1min);
        QCOMPARE(std::ranges::count(shop.call(100, "a"), 'a'), 1);
        shop.rig.clock->advance(10min);
        QCOMPARE_GT(std::ranges::count(shop.call(99), 'a'), 30);
        QCOMPARE(shop.countOf(EndpointState::Healthy), 4);
        QCOMPARE(shop.rig.events().back(), "x://a: it is back");
    }

    void atMostTwoOfThreeAreEjected() {
        const Pooled shop;
        QCOMPARE(shop.call(100, "abc").size(), 100U);
        QCOMPARE(shop.countOf(EndpointState::Ejected), 2);
        QCOMPARE(shop.countOf(EndpointState::Failing), 1);
    }

    void oneDeadMachineDoesNotOpenItsPoolsBreaker() {
        const Pooled shop{{.breaker = BreakerPolicy{.consecutiveFailures = 1}}};
        shop.call(30, "a", neverSent);
        QCOMPARE(shop.rig.totals()[Outcome::Ok], 30U);
        QCOMPARE(shop.rig.state(), BreakerState::Closed);
    }

    void failoverTriesEachMachineAndThenOnlyTheBackup() {
        Pooled shop;
        QCOMPARE(shop.call(1, "abc", neverSent), "abc");
        shop.pool().backup = "spare";
        shop.apply();
        QCOMPARE(shop.call(1, "abcs", neverSent), "abcs");
    }

    void aCallThatMayHaveArrivedIsSentAgainOnlyIfItIsIdempotent() {
        for (const Progress progress : {Progress::Unknown, Progress::CutOff}) {
            Pooled shop{{.retry = RetryPolicy{.backoff = 0s}}};
            shop.pool().backup = "spare";
            shop.apply();
            QCOMPARE(shop.call(1, "a", {.progress = progress}), "a");
            QCOMPARE(shop.call(1, "b", {.progress = progress}, true), "bc");
            QCOMPARE(shop.call(1, "a", {.progress = Progress::Spent}, true), "a");
        }
    }

    void aNewReleaseStartsWithAClosedBreakerOnceTheLastOnesOpenPeriodIsOver() {
        Pooled shop{{.breaker = BreakerPolicy{}}};
        shop.policy.pools["grey"] = {{"x://g"}, "spare"};
        const auto sendAllTo = [&](const char* pool) {
            shop.policy.groups = {{"all", {}, {{pool, Percent{100}}}}};
            shop.apply();
        };
        const auto release = [&] {
            sendAllTo("grey");
            const std::string machines = shop.call(20, "g");
            sendAllTo("production");
            return std::ranges::count(machines, 'g');
        };
        QCOMPARE(release(), 10);
        QCOMPARE(release(), 0);
        shop.rig.clock->advance(6s);
        QCOMPARE(release(), 10);
    }

    void aRetryStaysInItsPool() {
        Pooled shop{{.retry = RetryPolicy{.backoff = 0s}}};
        shop.pool() = {{"x://a"}, "spare"};
        shop.apply();
        QCOMPARE(shop.call(1, "a", {}, true), "aaa");
    }

    void aPinnedGroupNeverFailsOverToTheCandidate() {
        Pooled shop;
        shop.pool() = {{"x://a"}, "spare"};
        shop.policy.candidate = "spare";
        shop.policy.groups = {{"vip", {}, {{"production", Percent{100}}}, true}};
        shop.apply();
        QCOMPARE(shop.call(1, "a", neverSent), "a");
    }

    void aProbeMayTakeAsLongAsAnyCall() {
        const Pooled shop;
        shop.call(100, "a");
        shop.rig.clock->advance(1min);
        Pick probe = shop.route.pick({});
        QCOMPARE(probe.endpoint(), "x://a");
        shop.rig.clock->advance(2min);
        probe.succeed();
        QCOMPARE(shop.countOf(EndpointState::Ejected), 0);
    }

    void aRequestThatKillsMachinesReachesOnlyTwo() {
        QCOMPARE(Pooled{}.call(1, "abc", {.progress = Progress::CutOff}, true), "ab");
    }

    void aDrainedMachineFinishesItsCallsAndGetsNoMore() {
        Pooled shop;
        Pick running = shop.route.pick({});
        shop.pool().draining = {"x://a"};
        shop.apply();
        QCOMPARE(std::ranges::count(shop.call(20, "bc", neverSent), 'a'), 0);
        QCOMPARE(shop.router.report().endpoints.front().inFlight, 1);
        running.succeed();
        const EndpointReport drained = shop.router.report().endpoints.front();
        QCOMPARE(drained.inFlight, 0);
        QCOMPARE(drained.usage.totals[Outcome::Ok], 1U);
    }

    void aPoolThatIsAllDrainedRefusesOrUsesItsBackup() {
        Pooled shop;
        shop.pool().draining = {"x://a", "x://b", "x://c"};
        shop.apply();
        QCOMPARE(shop.route.pick({}).failure().outcome, Outcome::ShortCircuited);
        shop.pool().backup = "spare";
        shop.apply();
        QCOMPARE(shop.call(2), "ss");
    }

    void aNewMachineGrowsToItsShare() {
        Pooled shop;
        shop.pool().slowStart = 100s;
        shop.pool().endpoints.emplace_back("x://d");
        shop.apply();
        for (const int expected : {100, 500, 1000}) {
            QCOMPARE_LT(std::abs(std::ranges::count(shop.call(4000), 'd') - expected), 60);
            shop.rig.clock->advance(50s);
        }
    }

    void aPickFailsOverAndOutlivesItsRouter() {
        std::optional<Pick> held;
        {
            const Pooled shop;
            held = shop.route.pick({});
        }
        Pick& pick = held.value();
        pick.fail(neverSent);
        QVERIFY(pick.tryAgain());
        QCOMPARE(pick.endpoint(), "x://b");
        pick.fail();
        QVERIFY(!pick.tryAgain());
        QVERIFY(pick.failure().ran);
    }

    void callsRaceWithChangesAndLeakNothing() {
        Pooled shop{{.bulkhead = BulkheadPolicy{64}}};
        race(3, [&](int thread) {
            for (int turn = 0; turn < 300; ++turn) {
                if (thread == 0) {
                    shop.pool().draining = {turn % 2 == 0 ? "x://a" : "x://b"};
                    shop.apply();
                    std::ignore = shop.router.report();
                } else {
                    shop.call(5);
                }
            }
        });
        std::uint64_t served = 0;
        for (const EndpointReport& endpoint : shop.router.report().endpoints) {
            QCOMPARE(endpoint.inFlight, 0);
            served += endpoint.usage.totals[Outcome::Ok];
        }
        QCOMPARE(served, 3000U);
    }
};

const bool poolAdded = addSuite<PoolTest>();

}  // namespace switchyard::test

#include "pool_test.moc"
