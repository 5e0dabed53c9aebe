#include "support/rig.h"
#include "support/suite.h"

#include <latch>
#include <thread>

namespace switchyard::test {
struct RpcStatus {
    int code = 0;
};
}  // namespace switchyard::test

template <>
struct switchyard::ResultTraits<switchyard::test::RpcStatus> {
    static Outcome outcome(test::RpcStatus status) { return outcomeOfHttpStatus(status.code); }
};

namespace switchyard::test {

class GuardTest : public QObject {
    Q_OBJECT

private slots:
    void aResourceWithNoPolicyIsCountedAndRejectsNothing() {
        const Rig rig{{}};
        QCOMPARE(rig.fail(100), 100);
        QCOMPARE(**rig.guard.call([] { return std::make_unique<int>(7); }), 7);
        QCOMPARE(rig.guard.call([] { return std::vector<std::unique_ptr<int>>(3); })->size(), 3U);
        QCOMPARE(rig.totals().attempts(), 102U);
    }

    void exceptionsErrorCodesAndTraitsMeanFailure() {
        const Rig rig{{}};
        QCOMPARE(rig.guard.call([]() -> int { throw std::runtime_error{"boom"}; }).error().message(), "failed: boom");
        QCOMPARE(rig.guard.call([] { return std::make_error_code(std::errc::connection_refused); }).error().message(),
                 "failed: Connection refused");
        QCOMPARE(rig.guard.call([] { return RpcStatus{503}; }).error().returned<RpcStatus>()->code, 503);
        QCOMPARE(rig.guard.call([] { return RpcStatus{404}; })->code, 404);
        QCOMPARE(rig.totals()[Outcome::Failed], 3U);
        QCOMPARE(rig.totals()[Outcome::Ignored], 1U);
    }

    void theFallbackAnswersFailuresAndIsReported() {
        const Rig rig{{}};
        QCOMPARE(rig.report().fallback, FallbackUse::Unknown);
        const auto fallback = [](const Failure& failure) { return failure.message(); };
        QCOMPARE(rig.guard.call([] { return std::string{"real"}; }, fallback), "real");
        QCOMPARE(rig.guard.call([]() -> std::string { throw std::runtime_error{"x"}; }, fallback), "failed: x");
        QCOMPARE(rig.totals().fallbacks, 1U);
        QCOMPARE(rig.report().fallback, FallbackUse::Always);
        rig.succeed();
        QCOMPARE(rig.report().fallback, FallbackUse::Sometimes);
    }

    void degradingAPageDegradesItsFragmentsButNothingElse() {
        Rules rules{
            .policies = {.resources = {{"product/pay", {.degradable = false}}, {"ads", {.tier = Tier::Optional}}}},
            .degradedNames = {"product"}};
        Registry registry{rules, {.log = {}}};
        QCOMPARE(registry.guard("product/reviews").call([] {}).error().outcome, Outcome::Degraded);
        QVERIFY(!registry.guard("production").degraded());
        QVERIFY(!registry.guard("product/pay").degraded());
        QVERIFY(!registry.guard("ads").degraded());
        rules.degradedNames.clear();
        rules.degradedTiers = {Tier::Optional};
        registry.apply(rules);
        QVERIFY(registry.guard("ads").degraded());
        QVERIFY(registry.guard("product/reviews").call([] {}));
    }

    void withFivePlacesAndTwentyTasksExactlyFiveAreInside() {
        const Rig rig{{.bulkhead = BulkheadPolicy{5}}};
        for (int round = 0; round < 20; ++round) {
            race(4, [&](int) { rig.succeed(50); });
            std::atomic<int> inside = 0;
            std::latch allTried{20};
            race(20, [&](int) {
                const Permit permit = rig.guard.tryEnter();
                inside += permit ? 1 : 0;
                allTried.arrive_and_wait();
            });
            QCOMPARE(inside, 5);
        }
    }

    void racingThreadsAreNeverRefusedWhileTheBulkheadHasRoom() {
        const Rig rig{{.bulkhead = BulkheadPolicy{4}}};
        std::atomic<int> admitted = 0;
        race(4, [&](int) { admitted += rig.succeed(50'000); });
        QCOMPARE(admitted, 200'000);
    }

    void workThatHasTimedOutKeepsItsPlaceAcrossAReload() {
        Rig rig{{.timeout = 100ms}};
        Permit hung = rig.guard.tryEnter();
        rig.clock->advance(1s);
        rig.registry.apply(Rig::rulesWith({.bulkhead = BulkheadPolicy{1}}));
        QCOMPARE(rig.totals()[Outcome::TimedOut], 1U);
        QCOMPARE(rig.guard.tryEnter().failure().outcome, Outcome::BulkheadFull);
        hung.succeed();
        QCOMPARE(rig.succeed(), 1);
    }

    void aLateValueIsStillReturned() {
        const Rig rig{{.timeout = 100ms}};
        const auto pay = [&](Call& call) {
            const Duration given = call.remaining();
            rig.clock->advance(1s);
            return given;
        };
        QCOMPARE(rig.guard.call(pay, [] { return Duration{}; }), 100ms);
        QCOMPARE(*rig.guard.call(pay, {.deadline = rig.clock->now() + 30ms}), 30ms);
        QCOMPARE(rig.totals()[Outcome::TimedOut], 2U);
        QCOMPARE(rig.totals().attempts(), 2U);
    }

    void aDroppedPermitIsIgnoredOrFailedWhileUnwinding() {
        const Rig rig{{}};
        QVERIFY(rig.guard.tryEnter());
        QCOMPARE(thrownBy([&] {
                     const Permit permit = rig.guard.tryEnter();
                     throw std::runtime_error{"unwind"};
                 }),
                 "unwind");
        std::jthread{[permit = rig.guard.tryEnter()]() mutable { permit.succeed(); }}.join();
        QCOMPARE(rig.totals().outcomes, (std::array<std::uint64_t, outcomeCount>{1, 1, 0, 1}));
    }

    void guardsAndPermitsOutliveTheirRegistry() {
        auto rig = std::make_unique<Rig>(
            ResourcePolicy{.bulkhead = BulkheadPolicy{1}, .breaker = BreakerPolicy{.consecutiveFailures = 1}});
        const std::weak_ptr<detail::Runtime> shared = rig->registry.runtime();
        auto guard = std::make_unique<Guard>(rig->guard);
        Permit permit = guard->tryEnter();
        rig.reset();
        QCOMPARE(guard->tryEnter().failure().outcome, Outcome::BulkheadFull);
        guard.reset();
        QVERIFY(!shared.expired());
        permit.fail();
        QVERIFY(shared.expired());
    }

    void reloadingUnderLoadLosesNoCountOrPlace() {
        Rig rig{{}};
        race(3, [&](int thread) {
            for (int index = 0; thread == 0 && index < 500; ++index) {
                const auto algorithm = index % 3 == 0 ? LimitAlgorithm::FixedWindow : LimitAlgorithm::TokenBucket;
                rig.registry.apply(Rig::rulesWith({.limit = LimitPolicy{algorithm, {100'000'000}},
                                                   .bulkhead = BulkheadPolicy{3 + (index % 9)},
                                                   .breaker = BreakerPolicy{.window = (1 + index) * 1s}}));
            }
            rig.succeed(30'000);
        });
        QCOMPARE(rig.totals()[Outcome::Ok], 90'000U);
        QCOMPARE(rig.report().whole.inFlight, 0);
    }

    void onlyAnIdempotentCallIsRetried() {
        const Rig rig{{.retry = RetryPolicy{}}};
        const auto thirdTimeLucky = [](Call& call) { return RpcStatus{call.attempt() == 3 ? 200 : 500}; };
        QVERIFY(!rig.guard.call(thirdTimeLucky));
        QVERIFY(rig.guard.call(thirdTimeLucky, {.idempotent = true}));
        QCOMPARE(rig.totals().attempts(), 4U);
        QCOMPARE(rig.totals().retries, 2U);
    }

    void retriesStayWithinTheBudget() {
        const Rig rig{{.retry = RetryPolicy{.backoff = 0s}}};
        for (int index = 0; index < 1000; ++index) {
            std::ignore = rig.guard.call([] { return RpcStatus{500}; }, {.idempotent = true});
        }
        QCOMPARE(rig.totals().retries, 200U);
    }

    void backOffStaysUnderItsCapAndNoAttemptStartsLate() {
        const Rig rig{{.retry = RetryPolicy{.attempts = 100'000, .backoff = 1ms, .maxBackoff = 4ms}}};
        const TimePoint deadline = rig.clock->now() + 30s;
        std::vector<TimePoint> starts;
        std::ignore = rig.guard.call(
            [&] {
                starts.push_back(rig.clock->now());
                return RpcStatus{500};
            },
            {.deadline = deadline, .idempotent = true});
        QCOMPARE_GT(starts.size(), 10'000U);
        QVERIFY(starts.back() < deadline);
        QVERIFY(std::ranges::adjacent_find(starts, [](TimePoint one, TimePoint next) { return next - one > 4ms; }) ==
                starts.end());
    }

    void badPoliciesAndNamesAreRefused() {
        QCOMPARE(thrownBy([] { const Rig rig{{.bulkhead = BulkheadPolicy{0}}}; }),
                 "resources.r.bulkhead.concurrency: must be from 1 to 1000000, not 0");
        VERIFY_CONTAINS(thrownBy([] { std::ignore = Registry{}.guard("a//b"); }), "no empty part");
    }
};

const bool guardAdded = addSuite<GuardTest>();

}  // namespace switchyard::test

#include "guard_test.moc"
