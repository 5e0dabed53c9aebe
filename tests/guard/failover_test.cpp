#include <switchyard/guard/fallbacks.h>

#include "support/rig.h"
#include "support/suite.h"

namespace switchyard::test {

class FailoverTest : public QObject {
    Q_OBJECT

private slots:
    void aChainTriesEachStepThroughItsOwnGuard() {
        Rig rig{{}};
        rig.registry.apply(
            {.policies = {.resources = {{"backup", {.breaker = BreakerPolicy{.consecutiveFailures = 1}}}}}});
        int backupCalls = 0;
        std::optional<std::string> cached = "cached";
        const auto chain = fallbacks(
            fromBackup(
                rig.registry.guard("backup"),
                [&]() -> std::string { return ++backupCalls == 1 ? "backup" : throw std::runtime_error{"down"}; }),
            fromLocal(rig.registry.guard("cache"), [&] { return cached; }),
            [](const Failure& failure) { return "constant after " + failure.message(); });
        const auto ask = [&] {
            return rig.guard.call([]() -> std::string { throw std::runtime_error{"down"}; }, chain,
                                  {.idempotent = true});
        };
        QCOMPARE(ask(), "backup");
        QCOMPARE(ask(), "cached");
        cached.reset();
        QCOMPARE(ask(), "constant after breaker is open");
        QCOMPARE(backupCalls, 2);
        QCOMPARE(rig.registry.report("cache").value_or(ResourceReport{}).whole.meter.totals[Outcome::Ok], 2U);
    }

    void aCallNotMarkedIdempotentGoesToABackupOnlyIfItNeverRan() {
        Rig rig{{.breaker = BreakerPolicy{.consecutiveFailures = 1}, .retry = RetryPolicy{}}};
        int charges = 0;
        const auto chain =
            fallbacks(fromBackup(rig.registry.guard("backup"), [&] { return ++charges, true; }), [] { return false; });
        const auto charge = [&](Call& call) { return ++charges, call.fail(), true; };
        QVERIFY(!rig.guard.call(charge, chain));
        QCOMPARE(charges, 1);
        QVERIFY(rig.guard.submit(charge, chain).get());
        QCOMPARE(charges, 2);
    }

    void aChainTakesMutableStepsAndAnswersOfOtherTypes() {
        Rig rig{{}};
        auto chain = fallbacks(
            fromLocal(rig.registry.guard("local"), [turn = 0]() mutable { return ++turn == 1 ? "once" : throw 1; }),
            [] { return "none"; });
        const auto down = []() -> std::string { throw 1; };
        QCOMPARE(rig.guard.call(down, chain), "once");
        QCOMPARE(rig.guard.call(down, chain), "none");
    }

    void afterTheDeadlineABackupIsSkippedButALocalStepStillAnswers() {
        Rig rig{{}};
        const auto chain = fallbacks(fromBackup(rig.registry.guard("backup"), [] { return 1; }),
                                     fromLocal(rig.registry.guard("cache"), [] { return 2; }), [] { return 3; });
        QCOMPARE(rig.guard.call([] { return 0; }, chain, {.deadline = rig.clock->now(), .idempotent = true}), 2);
    }

    void aRetryWaitsAsLongAsRetryAfterSaysOrIsNotMade() {
        const Rig rig{{.retry = RetryPolicy{.attempts = 2, .budget = Percent{100}}}};
        const auto pauseAfter = [&](Duration asked, Duration deadline) {
            const TimePoint start = rig.clock->now();
            const auto busyOnce = [&](Call& call) {
                if (call.attempt() == 1) {
                    call.fail({.status = 429, .retryAfter = asked});
                }
                return rig.clock->now() - start;
            };
            return rig.guard.call(busyOnce, [](const Failure& why) { return -why.retryAfter; },
                                  {.deadline = start + deadline, .idempotent = true});
        };
        const Duration pause = pauseAfter(3s, 1min);
        QVERIFY(pause >= 3s && pause <= 3050ms);
        QCOMPARE(pauseAfter(3s, 2s), -3s);
        QCOMPARE(pauseAfter(11s, 1min), -11s);
    }

    void retryAfterIsReadAsSecondsOrAsADate() {
        const std::chrono::sys_seconds now{784'111'777s};
        QCOMPARE(parseRetryAfter(" 120 "), 2min);
        QCOMPARE(parseRetryAfter("Sun, 06 Nov 1994 08:50:07 GMT", now), 30s);
        QCOMPARE_GT(parseRetryAfter("99999999999999999999999"), 24h);
        for (const char* other : {"", "-5", "soon", "Sun, 06 Nov 1994 08:00:00 GMT"}) {
            QCOMPARE(parseRetryAfter(other, now), 0s);
        }
    }

    void aLoneFailingCallMayStillRetry() {
        const Rig rig{{.retry = RetryPolicy{}}};
        std::ignore = rig.guard.call([](Call& call) { call.fail(); }, {.idempotent = true});
        QCOMPARE(rig.totals().retries, 2U);
    }

    void nestedCallsInheritTheRemainingDeadline() {
        Rig rig{{.timeout = 1s}};
        const Guard inner = rig.registry.guard("inner");
        const auto remaining = [](Call& call) { return call.remaining(); };
        const auto seen = rig.guard.call([&] {
            rig.clock->advance(300ms);
            return std::array{*inner.call(remaining), *inner.submit(remaining).get(),
                              inner.tryEnter().deadline() - rig.clock->now(),
                              *inner.call(remaining, {.deadline = rig.clock->now() + 5s, .inheritsDeadline = false})};
        });
        QCOMPARE(*seen, (std::array<Duration, 4>{700ms, 700ms, 700ms, 5s}));
        QCOMPARE(inner.tryEnter().deadline(), never);
        QCOMPARE(rig.guard.call([]() -> TimePoint { throw 1; }, [&] { return inner.tryEnter().deadline(); }), never);
    }

    void aDependencyIsNotBlamedForTimeSpentInOurOwnQueue() {
        const Rig rig{{.limit = LimitPolicy{LimitAlgorithm::LeakyBucket, {10}},
                       .breaker = BreakerPolicy{.consecutiveFailures = 1}}};
        rig.succeed();
        std::ignore = rig.guard.call([&] { rig.clock->advance(20ms); }, {.deadline = rig.clock->now() + 110ms});
        QCOMPARE(rig.totals()[Outcome::TimedOut], 1U);
        QCOMPARE(rig.state(), BreakerState::Closed);
    }

    void aBackupThatRanAndMissedIsTheLastThatACallNotMarkedIdempotentGoesTo() {
        Rig rig{{.limit = LimitPolicy{.rate = {0}}}};
        int sent = 0;
        const auto backup = fromBackup(rig.registry.guard("backup"), [&] { return ++sent, std::optional<int>{}; });
        QCOMPARE(rig.guard.call([] { return 1; }, fallbacks(backup, backup, [] { return 0; })), 0);
        QCOMPARE(sent, 1);
    }

    void aDependencyIsNotBlamedForTimeThatOthersUsedUp() {
        Rig rig{{}};
        rig.registry.apply({.policies = {.resources = {{"page", {.timeout = 1s}},
                                                       {"r", {.breaker = BreakerPolicy{.consecutiveFailures = 1}}}}}});
        const auto pageAfter = [&](Duration spent) {
            std::ignore = rig.registry.guard("page").call([&] {
                rig.clock->advance(spent);
                std::ignore = rig.registry.guard("between").call(
                    [&] { return rig.guard.call([&](Call& call) { rig.clock->advance(call.remaining()); }); });
            });
        };
        pageAfter(990ms);
        QCOMPARE(rig.totals()[Outcome::TimedOut], 1U);
        QCOMPARE(rig.state(), BreakerState::Closed);
        pageAfter(100ms);
        QCOMPARE(rig.state(), BreakerState::Open);
    }
};

const bool failoverAdded = addSuite<FailoverTest>();

}  // namespace switchyard::test

#include "failover_test.moc"
