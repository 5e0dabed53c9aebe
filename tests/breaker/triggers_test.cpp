#include "support/rig.h"
#include "support/suite.h"

#include <rapidcheck.h>

#include <deque>

namespace switchyard::test {
namespace {

/// Every trigger and both windows as the manual describes them, up to the first trip.
struct PlainTriggers {
    struct Seen {
        std::int64_t slice;
        Breaker::Ending ending;
    };

    BreakerPolicy policy;
    std::deque<Seen> calls{};
    int run = 0;

    bool trips(TimePoint now, const Breaker::Ending& ending) {
        if (ending.outcome == Outcome::Ignored) {
            return false;
        }
        const std::int64_t slice = now.time_since_epoch() / (policy.window / 10);
        calls.push_back({slice, ending});
        while (policy.windowCalls ? std::ssize(calls) > *policy.windowCalls : calls.front().slice <= slice - 10) {
            calls.pop_front();
        }
        run = isFault(ending.outcome) ? run + 1 : 0;
        std::int64_t faults = 0;
        std::int64_t timeouts = 0;
        std::int64_t slow = 0;
        for (const Seen& call : calls) {
            faults += isFault(call.ending.outcome) ? 1 : 0;
            timeouts += call.ending.outcome == Outcome::TimedOut ? 1 : 0;
            slow += call.ending.took >= policy.slowCall.value_or(1h) ? 1 : 0;
        }
        const bool enough = std::ssize(calls) >= std::min(policy.minCalls, policy.windowCalls.value_or(INT_MAX));
        return (enough && ((policy.failureRate && faults * 2 >= std::ssize(calls)) || slow * 2 >= std::ssize(calls))) ||
               run >= policy.consecutiveFailures.value_or(INT_MAX) || faults >= policy.failureCount.value_or(INT_MAX) ||
               timeouts >= policy.timeoutCount.value_or(INT_MAX) ||
               (isFault(ending.outcome) && policy.hardFaults.statuses.contains(ending.detail.status));
    }
};

template <class Value>
rc::Gen<std::optional<Value>> maybe(Value value) {
    return rc::gen::element<std::optional<Value>>(std::nullopt, value);
}

BreakerStatus breakerOf(const Rig& rig) { return rig.report().whole.breaker; }

/// Moves the clock as the registry's timer would, until the probes on their own threads have had their effect.
bool reaches(const Rig& rig, BreakerState state) {
    return QTest::qWaitFor([&] {
        rig.clock->advance(20ms);
        return rig.registry.drain(std::chrono::steady_clock::now() + 100ms) && rig.state() == state;
    });
}

}  // namespace

class TriggersTest : public QObject {
    Q_OBJECT

private slots:
    void everyTriggerAndWindowMatchesAPlainModel() {
        QVERIFY(rc::check([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& steps) {
            PlainTriggers model{{.window = 1s,
                                 .windowCalls = *maybe(12),
                                 .minCalls = *rc::gen::inRange(3, 20),
                                 .failureRate = *maybe(Percent{50}),
                                 .consecutiveFailures = *maybe(3),
                                 .failureCount = *maybe(5),
                                 .timeoutCount = *maybe(3),
                                 .slowCall = *maybe<Duration>(180ms),
                                 .hardFaults = {.statuses = {42}}}};
            Breaker breaker{model.policy};
            TimePoint now{1h};
            for (const auto& [pause, choice] : steps) {
                static constexpr std::array bad{Outcome::Failed, Outcome::Failed, Outcome::TimedOut, Outcome::Ignored};
                now += pause * 1ms;
                const Breaker::Ending ending{
                    choice % 12 < 4 ? bad.at(choice % 12U) : Outcome::Ok, choice * 1ms, {.status = pause}};
                breaker.record(breaker.tryAcquire(now), ending, now);
                const bool trips = model.trips(now, ending);
                RC_ASSERT((breaker.advance(now) == BreakerState::Open) == trips);
                if (trips) {
                    breaker.reset(now);
                    model = {model.policy};
                }
            }
        }));
    }

    void eachTriggerSaysItsCauseInFigures() {
        const auto causeAfter = [](const BreakerPolicy& policy, int calls, Duration took, bool fails) {
            const Rig rig{{.timeout = 1s, .breaker = policy}};
            rig.succeed();
            for (int index = 0; index < calls; ++index) {
                Permit permit = rig.guard.tryEnter();
                rig.clock->advance(took);
                fails ? permit.fail({.status = 503}) : permit.succeed();
            }
            return rig.events().empty() ? "" : rig.events().front();
        };
        QCOMPARE(causeAfter({.failureCount = 3}, 3, 0s, true), "breaker opened: 3 of 4 calls failed (limit 3)");
        QCOMPARE(causeAfter({.timeoutCount = 2}, 2, 1s, false), "breaker opened: 2 of 3 calls timed out (limit 2)");
        QCOMPARE(causeAfter({.minCalls = 4, .slowCall = 200ms}, 3, 200ms, false),
                 "breaker opened: 75% of 4 calls took 200ms or more (limit 50%)");
        QCOMPARE(causeAfter({.hardFaults = {.statuses = {503}}}, 1, 0s, true),
                 "breaker opened: a call was answered with status 503 (a hard fault)");
        QCOMPARE(causeAfter({.hardFaults = {.statuses = {500}}}, 1, 0s, true), "");
    }

    void aRefusedConnectionIsAHardFaultWhetherReturnedOrThrown() {
        const std::error_code refused = std::make_error_code(std::errc::connection_refused);
        const ResourcePolicy policy{.breaker = BreakerPolicy{.hardFaults = {{Cause::Refused}}}};
        const Rig returned{policy};
        std::ignore = returned.guard.call([] { return std::make_error_code(std::errc::io_error); });
        QVERIFY(!returned.guard.degraded());
        QCOMPARE(returned.guard.call([&] { return std::expected<int, std::error_code>{std::unexpect, refused}; })
                     .error()
                     .cause,
                 Cause::Refused);
        QVERIFY(returned.guard.degraded());
        const Rig thrown{policy};
        std::ignore = thrown.guard.call([&] { throw std::system_error{refused}; });
        QCOMPARE(breakerOf(thrown).cause, "a connection was refused (a hard fault)");
    }

    void slowCallsAreCountedBesideOutcomesAndASlowProbeReopens() {
        const Rig rig{{.breaker = BreakerPolicy{.minCalls = 2, .slowCall = 100ms}}};
        const auto slowCall = [&] { std::ignore = rig.guard.call([&] { rig.clock->advance(150ms); }); };
        slowCall();
        slowCall();
        rig.clock->advance(5s);
        slowCall();
        QCOMPARE(breakerOf(rig).cause, "probe 1 of 3 took 150ms (limit 100ms)");
        QCOMPARE(rig.totals().slow, 3U);
        QCOMPARE(rig.totals()[Outcome::Ok], 3U);
    }

    void changingTheKindOfWindowKeepsTheEvidence() {
        BreakerPolicy policy{.failureCount = 6};
        Rig rig{{.breaker = policy}};
        rig.succeed(95);
        rig.fail(5);
        policy.windowCalls = 200;
        rig.registry.apply(Rig::rulesWith({.breaker = policy}));
        rig.clock->advance(1h);
        QCOMPARE(breakerOf(rig).window, (Evidence{100, 5}));
        policy.windowCalls.reset();
        rig.registry.apply(Rig::rulesWith({.breaker = policy}));
        QCOMPARE(rig.fail(5), 1);
    }

    void theOpenPeriodGrowsOnRepeatsWithJitterAndStartsOverAfterCalm() {
        const Rig rig{{.breaker = BreakerPolicy{.consecutiveFailures = 1, .probes = 1}}};
        std::set<Duration> atTheCap;
        for (const Duration full : {5s, 10s, 20s, 40s, 60s, 60s, 60s}) {
            rig.fail();
            const Duration period = rig.guard.tryEnter().failure().retryAfter;
            QVERIFY(period <= full && period >= std::max<Duration>(full * 8 / 10, 5s));
            atTheCap.insert(full == 60s ? period : 0s);
            rig.clock->advance(period);
        }
        QCOMPARE(atTheCap.size(), 4U);
        rig.succeed();
        rig.fail();
        QCOMPARE(breakerOf(rig).repeats, 7);
        rig.clock->advance(1min);
        rig.succeed();
        rig.clock->advance(1min);
        rig.fail();
        QCOMPARE(breakerOf(rig).untilProbe, 5s);
    }

    void aBackgroundProbeRisksNoUsersRequest() {
        const Rig rig{{.breaker = BreakerPolicy{.consecutiveFailures = 1, .recover = Recovery::Probe}}};
        std::atomic<bool> well = false;
        std::atomic<int> probes = 0;
        rig.guard.setProbe([&](const ProbeCall&) { return ++probes, well ? true : throw std::runtime_error{"down"}; });
        rig.fail();
        rig.clock->advance(5s);
        QCOMPARE(rig.succeed(), 0);
        QVERIFY(reaches(rig, BreakerState::Open));
        QCOMPARE(breakerOf(rig).cause, "probe 1 of 3 failed");
        well = true;
        rig.clock->advance(10s);
        QVERIFY(reaches(rig, BreakerState::Closed));
        QCOMPARE(probes, 4);
        QCOMPARE(rig.totals()[Outcome::Ok], 0U);
    }

    void aBackgroundProbeThatHangsHasADeadlineAndAfterAFewTrialCallsTakeOver() {
        Signal mended;
        const Rig rig{{.breaker = BreakerPolicy{.consecutiveFailures = 1, .recover = Recovery::Probe}}};
        rig.guard.setProbe([&](const ProbeCall&) { return mended.waitUntil(never); });
        rig.fail();
        rig.clock->advance(36s);
        const std::string cause = breakerOf(rig).cause;
        rig.clock->advance(5min);
        const int admitted = rig.succeed(5);
        mended.raise();
        QVERIFY(rig.registry.drain(never));
        QCOMPARE(cause, "a probe got no answer in 30s");
        QCOMPARE(admitted, 5);
    }

    void withNoProbeOrNoRegistryTrialCallsRecoverIt() {
        const ResourcePolicy policy{.breaker = BreakerPolicy{.consecutiveFailures = 1, .recover = Recovery::Probe}};
        const Rig unset{policy};
        unset.fail();
        unset.clock->advance(5s);
        QCOMPARE(unset.succeed(5), 5);

        auto rig = std::make_unique<Rig>(policy);
        rig->guard.setProbe([](const ProbeCall&) { return false; });
        rig->fail();
        const Guard guard = rig->guard;
        const auto clock = rig->clock;
        rig.reset();
        clock->advance(5s);
        QVERIFY(guard.tryEnter());
    }

    void aManualBreakerStaysOpenUntilItIsReset() {
        Rig rig{{.breaker = BreakerPolicy{.consecutiveFailures = 2, .recover = Recovery::Manual}}};
        rig.fail(2);
        rig.clock->advance(10min);
        QCOMPARE(rig.succeed(), 0);
        QCOMPARE(breakerOf(rig).untilProbe, std::nullopt);
        QVERIFY(rig.registry.resetBreaker("r"));
        QCOMPARE(rig.events().back(), "breaker closed: reset by an operator");
        QCOMPARE(rig.fail(5), 2);
    }
};

const bool triggersAdded = addSuite<TriggersTest>();

}  // namespace switchyard::test

#include "triggers_test.moc"
