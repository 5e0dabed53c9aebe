#include <switchyard/limit/token_bucket.h>
#include <switchyard/limit/window_limiter.h>

#include "support/rig.h"
#include "support/suite.h"

#include <rapidcheck.h>

namespace switchyard::test {
namespace {

ResourcePolicy bucketOf(Rate rate, std::int64_t burst, Duration maxWait = {}) {
    return {.limit = LimitPolicy{LimitAlgorithm::TokenBucket, rate, burst, maxWait}};
}

ResourcePolicy windowOf(LimitAlgorithm algorithm, Rate rate) { return {.limit = LimitPolicy{algorithm, rate}}; }

}  // namespace

class LimitTest : public QObject {
    Q_OBJECT

private slots:
    void tokenBucketMatchesAPlainModel() {
        QVERIFY(rc::check([] {
            // The fastest of these rates is spent through leases.
            const Rate rate{*rc::gen::element<std::int64_t>(0, 1, 3, 200, 7'000'000),
                            *rc::gen::element<Duration>(1s, 7s)};
            const std::int64_t burst = *rc::gen::element(1, 5, 1000);
            const std::int64_t size = rate.per.count();
            TokenBucket bucket{rate, burst};
            TokenBucket::Lease lease;
            TimePoint now{1'000'000'000s};
            std::int64_t level = burst * size;
            for (const auto& [choice, amount] :
                 *rc::gen::arbitrary<std::vector<std::pair<std::uint8_t, std::uint8_t>>>()) {
                if (choice % 4 == 0) {
                    const Duration step{amount * (size / std::max<std::int64_t>(rate.permits, 1)) / 16};
                    now += step;
                    level = std::min(burst * size, level + (step.count() * rate.permits));
                    continue;
                }
                const std::int64_t cost = 1 + (choice % 4 == 1 ? amount : 0);
                const bool admitted = lease.trySpend(now, cost) || bucket.acquireAndRenew(lease, now, cost, 0s);
                RC_ASSERT(admitted == (level >= cost * size));
                level -= admitted ? cost * size : 0;
            }
        }));
    }

    void rateZeroWithBurstOneAdmitsOneCallEver() {
        const Rig rig{bucketOf({0}, 1)};
        QCOMPARE(rig.succeed(3), 1);
        rig.clock->advance(1h);
        QCOMPARE(rig.succeed(), 0);
    }

    void aRefusalSaysWhenToComeBack() {
        for (const ResourcePolicy& policy : {bucketOf({3}, 3), windowOf(LimitAlgorithm::FixedWindow, {3}),
                                             windowOf(LimitAlgorithm::SlidingWindow, {3})}) {
            const Rig rig{policy};
            rig.clock->advance(130ms);
            rig.succeed(3);
            const Failure refusal = rig.guard.tryEnter().failure();
            QCOMPARE(refusal.outcome, Outcome::RateLimited);
            rig.clock->advance(refusal.retryAfter - 1ns);
            QCOMPARE(rig.succeed(), 0);
            rig.clock->advance(1ns);
            QCOMPARE(rig.succeed(), 1);
        }
    }

    void aFixedWindowAdmitsTwiceItsLimitAtTheEdgeAndASlidingOneDoesNot() {
        for (const auto& [algorithm, expected] :
             {std::pair{LimitAlgorithm::FixedWindow, 200}, {LimitAlgorithm::SlidingWindow, 100}}) {
            const Rig rig{windowOf(algorithm, {100, 1min})};
            rig.clock->sleepUntil(std::chrono::ceil<std::chrono::minutes>(rig.clock->now()) + 59s);
            const int before = rig.succeed(100);
            rig.clock->advance(1s);
            QCOMPARE(before + rig.succeed(100), expected);
        }
    }

    void aSlidingWindowHoldsInEverySpanAndFreesRoomAtMostASliceLate() {
        QVERIFY(rc::check([](const std::vector<std::uint8_t>& pauses) {
            const Rig rig{windowOf(LimitAlgorithm::SlidingWindow, {10})};
            std::vector<TimePoint> admitted;
            for (const std::uint8_t pause : pauses) {
                rig.clock->advance(pause * 1ms);
                const TimePoint now = rig.clock->now();
                const auto within = [&](Duration span) {
                    return std::ranges::count_if(admitted, [&](TimePoint time) { return time >= now - span; });
                };
                if (rig.succeed() == 1) {
                    RC_ASSERT(within(1s) < 10);
                    admitted.push_back(now);
                } else {
                    RC_ASSERT(within(1050ms) >= 10);
                }
            }
        }));
    }

    void leasesChangeNoDecisionOfAWindow() {
        QVERIFY(rc::check([](const std::vector<std::pair<std::uint8_t, std::uint8_t>>& steps, bool fixed) {
            const auto kind = fixed ? WindowLimiter::Kind::Fixed : WindowLimiter::Kind::Sliding;
            WindowLimiter plain{{kind}, {640}};
            WindowLimiter leasing{{kind}, {640}};
            std::array<WindowLimiter::Lease, 3> leases;
            TimePoint now{1h};
            for (const auto& [pause, amount] : steps) {
                now += pause % 8 == 0 ? pause * 3ms : 0ms;
                const std::int64_t cost = amount % 2 == 0 ? 1 + (amount % 5) : amount;
                WindowLimiter::Lease& lease = leases.at(pause % leases.size());
                LimitDecision decision =
                    lease.trySpend(now, cost) ? LimitDecision{} : leasing.acquireAndRenew(lease, now, cost);
                if (decision.kind == LimitDecision::Kind::RecallLeases) {
                    std::ranges::for_each(leases, [&](auto& each) { leasing.settle(each); });
                    decision = leasing.acquireAndRenew(lease, now, cost);
                }
                const LimitDecision expected = plain.tryAcquire(now, cost);
                RC_ASSERT(decision.kind == expected.kind && decision.wait == expected.wait);
            }
        }));
    }

    void racingThreadsGetExactlyTheLimitLeasesIncluded() {
        for (const ResourcePolicy& policy :
             {bucketOf({100'000'000}, 40'000), windowOf(LimitAlgorithm::SlidingWindow, {40'000})}) {
            const Rig rig{policy};
            std::atomic<int> admitted = 0;
            // Threads that stop early leave permits behind in their leases.
            race(4, [&](int thread) { admitted += rig.succeed(thread < 2 ? 7 : 19'993); });
            QCOMPARE(admitted, 40'000);
            race(4, [&](int) { admitted += rig.succeed(100); });
            QCOMPARE(admitted, 40'000);
        }
    }

    void editingALimitKeepsWhatHasBeenSpent() {
        Rig rig{bucketOf({10'000'000}, 1000)};
        QCOMPARE(rig.succeed(80), 80);
        rig.registry.apply(Rig::rulesWith(bucketOf({1, 1min}, 100)));
        QCOMPARE(rig.succeed(100), 20);
        rig.registry.apply(Rig::rulesWith(windowOf(LimitAlgorithm::SlidingWindow, {130})));
        QCOMPARE(rig.succeed(100), 30);
        rig.registry.apply(Rig::rulesWith(windowOf(LimitAlgorithm::FixedWindow, {135, 1min})));
        QCOMPARE(rig.succeed(100), 5);
        rig.registry.apply(Rig::rulesWith(bucketOf({1}, 140)));
        QCOMPARE(rig.succeed(100), 5);
    }

    void loweringADrainedBucketLeavesItEmptyNotInDebt() {
        for (const ResourcePolicy& fast :
             {bucketOf({10'000}, 10'000), windowOf(LimitAlgorithm::SlidingWindow, {10'000})}) {
            Rig rig{fast};
            QCOMPARE(rig.succeed(10'000), 10'000);
            rig.registry.apply(Rig::rulesWith(bucketOf({10}, 10)));
            QCOMPARE(rig.guard.tryEnter().failure().retryAfter, 100ms);
        }
    }

    void aCallMayCostSeveralPermits() {
        const Rig rig{bucketOf({10}, 10)};
        QVERIFY(rig.guard.tryEnter({.cost = 7}));
        QVERIFY(!rig.guard.tryEnter({.cost = 4}));
        QVERIFY(rig.guard.tryEnter({.cost = 3}));
    }

    void callWaitsUpToMaxWaitAndItsDeadlineButTryEnterNever() {
        const Rig rig{bucketOf({10}, 1, 150ms)};
        const TimePoint start = rig.clock->now();
        QCOMPARE(rig.succeed(3), 3);
        QCOMPARE(rig.clock->now() - start, 200ms);
        QVERIFY(!rig.guard.tryEnter());
        QCOMPARE(rig.guard.call([] {}, {.deadline = rig.clock->now() + 50ms}).error().outcome, Outcome::RateLimited);
        QCOMPARE(rig.clock->now() - start, 200ms);
    }

    void aCancelledWaitGivesItsPermitBack() {
        Rig rig{bucketOf({10}, 1, 1s)};
        rig.succeed();
        {
            const CallOptions options;
            detail::AttemptLoop loop{*rig.registry.resource("r"), options, false};
            QCOMPARE(loop.next(), detail::AttemptLoop::Step::Sleep);
        }
        QCOMPARE(rig.guard.tryEnter().failure().retryAfter, 100ms);
        QCOMPARE(rig.totals()[Outcome::Ignored], 1U);
    }
};

const bool limitAdded = addSuite<LimitTest>();

}  // namespace switchyard::test

#include "limit_test.moc"
