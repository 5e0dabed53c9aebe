#include "support/rig.h"
#include "support/suite.h"

#include <rapidcheck.h>

#include <future>

namespace switchyard::test {
namespace {

/// The breaker as its manual describes it, for calls made one at a time.
struct PlainBreaker {
    BreakerPolicy policy;
    BreakerState state = BreakerState::Closed;
    std::vector<std::pair<std::int64_t, bool>> calls{};
    int run = 0;
    int probesPassed = 0;
    TimePoint openedAt{};
    Duration period{};
    TimePoint shakyUntil{};

    bool call(TimePoint now, bool fails) {
        if (state == BreakerState::Open && now < openedAt + period) {
            return false;
        }
        if (state != BreakerState::Closed) {
            state = ++probesPassed >= policy.probes ? BreakerState::Closed : BreakerState::HalfOpen;
            shakyUntil = now + period;
            tripIf(fails, now);
            return true;
        }
        const std::int64_t slice = now.time_since_epoch() / (policy.window / 10);
        std::erase_if(calls, [slice](const auto& old) { return old.first <= slice - 10; });
        calls.emplace_back(slice, fails);
        run = fails ? run + 1 : 0;
        const auto failures = std::ranges::count(calls, true, &std::pair<std::int64_t, bool>::second);
        tripIf(run >= policy.consecutiveFailures.value_or(INT_MAX) ||
                   (std::ssize(calls) >= policy.minCalls && failures * 2 >= std::ssize(calls)),
               now);
        return true;
    }

    void tripIf(bool trips, TimePoint now) {
        if (trips) {
            const Duration next = now < shakyUntil ? std::min(2 * period, policy.maxOpenFor) : policy.openFor;
            *this = {.policy = policy, .state = BreakerState::Open, .openedAt = now, .period = next};
        }
    }
};

void tripAndWait(const Rig& rig) {
    rig.fail(10);
    rig.clock->advance(5s);
}

}  // namespace

class BreakerTest : public QObject {
    Q_OBJECT

private slots:
    void matchesAPlainModel() {
        QVERIFY(rc::check([](const std::vector<std::pair<std::uint8_t, bool>>& steps) {
            PlainBreaker model{{.window = 1s,
                                .minCalls = *rc::gen::inRange(1, 12),
                                .consecutiveFailures = *rc::gen::element<std::optional<int>>(std::nullopt, 3),
                                .openFor = 300ms,
                                .maxOpenFor = 1s,
                                .jitter = Percent{0},
                                .probes = *rc::gen::inRange(1, 4)}};
            Breaker breaker{model.policy};
            TimePoint now{1h};
            for (const auto& [pause, fails] : steps) {
                now += pause * 1ms;
                const Breaker::Pass pass = breaker.tryAcquire(now);
                if (pass) {
                    breaker.record(pass, fails ? Outcome::Failed : Outcome::Ok, now);
                }
                RC_ASSERT(static_cast<bool>(pass) == model.call(now, fails));
                RC_ASSERT(nameOf(breaker.status(now).state) == nameOf(model.state));
            }
        }));
    }

    void opensProbesAndClosesSayingWhy() {
        const Rig rig{{.breaker = BreakerPolicy{}}};
        for (int pair = 0; pair < 10; ++pair) {
            QCOMPARE(rig.fail() + rig.succeed(), 2);
        }
        rig.clock->advance(2s);
        const BreakerStatus open = rig.report().whole.breaker;
        QCOMPARE(open.cause, "50% of 20 calls failed (limit 50%)");
        QCOMPARE(open.age, 2s);
        QCOMPARE(open.untilProbe, 3s);
        QCOMPARE(rig.guard.tryEnter().failure().outcome, Outcome::ShortCircuited);
        rig.clock->advance(3s);
        QCOMPARE(rig.state(), BreakerState::HalfOpen);
        rig.succeed(2);
        QCOMPARE(rig.state(), BreakerState::HalfOpen);
        rig.succeed();
        QCOMPARE(rig.state(), BreakerState::Closed);
    }

    void aThresholdOfAllCallsTripsWhenAllFail() {
        const Rig rig{{.breaker = BreakerPolicy{.failureRate = Percent{100}, .consecutiveFailures = std::nullopt}}};
        QCOMPARE(rig.fail(30), 20);
    }

    void aProbeThatIsRejectedIgnoredOrDroppedGivesItsSlotBack() {
        const Rig rig{{.limit = LimitPolicy{.rate = {100}}, .breaker = BreakerPolicy{.probes = 1}}};
        tripAndWait(rig);
        QCOMPARE(rig.guard.tryEnter({.cost = 1000}).failure().outcome, Outcome::RateLimited);
        rig.guard.tryEnter().ignore();
        QVERIFY(rig.guard.tryEnter());
        Permit probe = rig.guard.tryEnter();
        QVERIFY(!rig.guard.tryEnter());
        probe.succeed();
        QCOMPARE(rig.state(), BreakerState::Closed);
    }

    void aProbeThatHangsHasADeadline() {
        const Rig rig{{.breaker = BreakerPolicy{.probes = 1}}};
        tripAndWait(rig);
        const Permit hung = rig.guard.tryEnter();
        rig.clock->advance(31s);
        QCOMPARE(rig.report().whole.breaker.cause, "a probe got no answer in 30s");
        rig.clock->advance(10s);
        QCOMPARE(rig.succeed(2), 2);
    }

    void laterProbesDoNotPutOffTheDeadlineOfOneThatHangs() {
        const Rig rig{{.bulkhead = BulkheadPolicy{1}, .breaker = BreakerPolicy{}}};
        tripAndWait(rig);
        const Permit hung = rig.guard.tryEnter();
        for (int second = 0; second < 31; ++second) {
            QCOMPARE(rig.succeed(), 0);
            rig.clock->advance(1s);
        }
        QCOMPARE(rig.state(), BreakerState::Open);
    }

    void aCallFromBeforeTheTripIsNotAProbe() {
        const Rig rig{{.breaker = BreakerPolicy{.probes = 1}}};
        Permit good = rig.guard.tryEnter();
        Permit bad = rig.guard.tryEnter();
        tripAndWait(rig);
        good.succeed();
        QCOMPARE(rig.state(), BreakerState::HalfOpen);
        bad.fail();
        QCOMPARE(rig.state(), BreakerState::HalfOpen);
    }

    void probesThatFailTogetherMakeOneTransition() {
        const Rig rig{{.breaker = BreakerPolicy{}}};
        tripAndWait(rig);
        std::array probes{rig.guard.tryEnter(), rig.guard.tryEnter(), rig.guard.tryEnter()};
        QVERIFY(!rig.guard.tryEnter());
        race(3, [&](int index) { probes.at(static_cast<std::size_t>(index)).fail(); });
        std::vector<std::string> states;
        std::ranges::transform(rig.registry.runtime()->events.after(0), std::back_inserter(states), &Event::state);
        QCOMPARE(states, (std::vector<std::string>{"open", "half_open", "open"}));
    }

    void aForcedStateOutlastsTimersFailuresAndReloads() {
        Rig rig{{.breaker = BreakerPolicy{}}};
        Rules rules = Rig::rulesWith({.breaker = BreakerPolicy{}});
        rules.forcedBreakers["r"] = BreakerState::Open;
        rig.registry.apply(rules);
        rules.policies.resources["r"].breaker = BreakerPolicy{.openFor = 1s};
        rig.registry.apply(rules);
        rig.clock->advance(1min);
        QCOMPARE(rig.succeed(), 0);
        rules.forcedBreakers["r"] = BreakerState::Closed;
        rig.registry.apply(rules);
        QCOMPARE(rig.fail(50), 50);
        rules.forcedBreakers.clear();
        rig.registry.apply(rules);
        QCOMPARE(rig.fail(50), 10);
    }

    void ownRejectionsAndCallersMistakesAreNotFailures() {
        const Rig rig{{.limit = LimitPolicy{.rate = {50}}, .breaker = BreakerPolicy{}}};
        for (int index = 0; index < 200; ++index) {
            std::ignore = rig.guard.call([] {}, {.deadline = rig.clock->now()});
            std::ignore = rig.guard.call([](Call& call) {
                call.ignore();
                throw std::invalid_argument{"no such order"};
            });
        }
        QCOMPARE(rig.totals()[Outcome::Ignored], 50U);
        QCOMPARE(rig.state(), BreakerState::Closed);
        QCOMPARE(outcomeOfHttpStatus(404), Outcome::Ignored);
        QCOMPARE(outcomeOfHttpStatus(429), Outcome::Failed);
    }

    void aDependencyThatHangsTripsItAndIsCountedOnce() {
        const Rig rig{{.timeout = 800ms, .breaker = BreakerPolicy{}}};
        rig.clock->advance(1min);
        std::vector<Permit> hung;
        std::generate_n(std::back_inserter(hung), 10, [&] { return rig.guard.tryEnter(); });
        rig.clock->advance(830ms);
        QCOMPARE(rig.guard.tryEnter().failure().outcome, Outcome::ShortCircuited);
        QCOMPARE(rig.report().whole.breaker.cause, "10 calls in a row timed out (limit 10)");
        std::ranges::for_each(hung, &Permit::succeed);
        QCOMPARE(rig.totals()[Outcome::TimedOut], 10U);
        QCOMPARE(rig.totals().attempts(), 11U);
    }

    void anOpenBreakerGoesHalfOpenWithNoCallOrReader() {
        const Rig rig{{.breaker = BreakerPolicy{}}};
        rig.clock->advance(1min);
        tripAndWait(rig);
        QCOMPARE(rig.registry.runtime()->events.after(0).back().state, "half_open");
    }

    void aListenerThatIsSlowThrowsOrCallsBackHarmsNoCall() {
        std::promise<void> release;
        std::atomic<int> heard = 0;
        Rig rig{{.breaker = BreakerPolicy{}}};
        rig.registry.addListener([&, hang = release.get_future().share()](const Event&) {
            hang.wait();
            rig.succeed();
            throw std::runtime_error{"a bad listener"};
        });
        rig.registry.addListener([&](const Event&) { ++heard; });
        tripAndWait(rig);
        const int admitted = rig.succeed(5);
        release.set_value();
        QCOMPARE(admitted, 5);
        QTRY_COMPARE(heard.load(), 3);
    }
};

const bool breakerAdded = addSuite<BreakerTest>();

}  // namespace switchyard::test

#include "breaker_test.moc"
