#include <switchyard/route/router.h>

#include "support/rig.h"
#include "support/suite.h"

#include <rapidcheck.h>

namespace switchyard::test {
namespace {

int admittedOf(const Rig& rig, std::string_view key, int calls) {
    int admitted = 0;
    for (int index = 0; index < calls; ++index) {
        admitted += rig.guard.tryEnter({.key = key}) ? 1 : 0;
    }
    return admitted;
}

LimitReport limitOf(const Rig& rig) { return rig.report().limit.value_or(LimitReport{}); }
KeysStatus keysOf(const Rig& rig) { return limitOf(rig).keys.value_or(KeysStatus{}); }

ResourcePolicy leakyOf(Rate rate, std::int64_t queue) {
    return {.limit = LimitPolicy{.algorithm = LimitAlgorithm::LeakyBucket, .rate = rate, .queue = queue},
            .bulkhead = BulkheadPolicy{.concurrency = 1, .kind = BulkheadKind::Threads, .queue = 5000}};
}

}  // namespace

class ShapingTest : public QObject {
    Q_OBJECT

private slots:
    void aSmoothWindowOfSixHundredAMinuteAdmitsTenInASlice() {
        const Rig rig{{.limit = LimitPolicy{.rate = {600, 1min}, .slices = 60, .smooth = true}}};
        for (int slice = 0; slice < 60; ++slice) {
            QCOMPARE(rig.succeed(50), 10);
            rig.clock->advance(1s);
        }
        QCOMPARE(rig.succeed(), 0);
    }

    void aLeakyBucketReleasesInOrderAtThousandsASecondAndRefusesWhenFull() {
        const Rig rig{leakyOf({5000}, 2000)};
        const TimePoint start = rig.clock->now();
        std::vector<int> order;
        std::vector<Future<Result<TimePoint>>> calls;
        calls.reserve(2002);
        for (int index = 0; index < 2002; ++index) {
            calls.push_back(rig.guard.submit([&, index] {
                order.push_back(index);
                return rig.clock->now();
            }));
        }
        const Failure refusal = calls.back().get().error();
        QCOMPARE(refusal.outcome, Outcome::RateLimited);
        QCOMPARE(refusal.retryAfter, 200us);
        QCOMPARE(limitOf(rig).whole.spent, 2000);
        for (std::size_t index = 0; index <= 2000; ++index) {
            QCOMPARE(*calls[index].get() - start, static_cast<int>(index) * 200us);
            rig.clock->advance(200us);
        }
        QVERIFY(std::ranges::is_sorted(order));
    }

    void editingALeakyBucketLetsNoNewCallOvertakeItsQueue() {
        Rig rig{leakyOf({10}, 10)};
        for (int index = 0; index < 5; ++index) {
            rig.guard.submit([] {});
        }
        rig.registry.apply(Rig::rulesWith(leakyOf({1000}, 1000)));
        const TimePoint start = rig.clock->now();
        auto last = rig.guard.submit([&] { return rig.clock->now() - start; });
        rig.clock->advance(400ms);
        QVERIFY(!last.waitFor(20ms));
        rig.clock->advance(1ms);
        QCOMPARE(*last.get(), 401ms);
    }

    void raisingALeakyBucketsRateDoesNotMakeItsQueueLookFull() {
        LeakyBucket bucket{{1}, 60};
        const TimePoint now{1h};
        for (int index = 0; index <= 30; ++index) {
            std::ignore = bucket.tryAcquire(now);
        }
        bucket.configure({100}, 60, now);
        int reserved = 0;
        while (bucket.tryAcquire(now).kind == LimitDecision::Kind::Reserved) {
            ++reserved;
        }
        QCOMPARE(reserved, 30);
    }

    void aThreadThatWasHeldUpAfterReadingTheTimeIsNotRefusedWhileThereIsRoom() {
        const TimePoint now{1h};
        TokenBucket token{{1000}, 10};
        QVERIFY(token.tryAcquire(now) && token.tryAcquire(now - 20ms));
        LeakyBucket leaky{{1000}, 5};
        QVERIFY(leaky.tryAcquire(now));
        QCOMPARE(leaky.tryAcquire(now - 20ms).wait, 21ms);
    }

    void everyAlgorithmTakesCallsThatReadTheTimeJustBeforeAChange() {
        QVERIFY(rc::check([](const std::vector<std::tuple<std::uint8_t, std::uint8_t, std::uint8_t>>& steps) {
            Limiter limiter{{.rate = {100}}};
            TimePoint now{1h};
            for (const auto& [choice, pause, late] : steps) {
                now += (pause % 4) * 1ms;
                if (choice % 3 == 0) {
                    limiter.configure({static_cast<LimitAlgorithm>(late % 4), {1 + pause}}, now);
                }
                const LimitDecision decision = limiter.tryAcquire(now - (late * 1us), 1, 1s);
                RC_ASSERT(decision.wait >= 0s && decision.wait < 2min && limiter.status(now - (late * 1us)).spent >= 0);
            }
        }));
    }

    void aCancelledWaitDoesNotMakeAChangeForgetTheOtherWaiters() {
        const TimePoint now{1h};
        TokenBucket bucket{{10}, 1};
        for (int index = 0; index < 50; ++index) {
            std::ignore = bucket.tryAcquire(now, 1, 1min);
        }
        bucket.cancel(now + bucket.tryAcquire(now, 1, 1min).wait);
        bucket.configure({10}, 2, 0s, now);
        QCOMPARE(bucket.untilRoom(now), 4900ms);
    }

    void aCallerWithNoTimeToWaitStartsNoBlock() {
        const Rig rig{{.limit = LimitPolicy{.algorithm = LimitAlgorithm::LeakyBucket, .rate = {50}, .blockFor = 1min}}};
        rig.succeed();
        QCOMPARE(rig.guard.tryEnter().failure().retryAfter, 20ms);
        QVERIFY(!rig.guard.degraded());
        const TimePoint start = rig.clock->now();
        QCOMPARE(*rig.guard.call([&] { return rig.clock->now() - start; }), 20ms);
    }

    void aColdBucketClimbsFromAThirdOfItsRateAndCoolsWhenIdle() {
        const Rig rig{
            {.limit = LimitPolicy{.algorithm = LimitAlgorithm::TokenBucket, .rate = {300}, .burst = 3, .warmUp = 10s}}};
        const auto inOneSecond = [&] {
            int admitted = 0;
            for (int milli = 0; milli < 1000; ++milli) {
                admitted += rig.succeed();
                rig.clock->advance(1ms);
            }
            return admitted;
        };
        const int cold = inOneSecond();
        QVERIFY(cold >= 100 && cold <= 112);
        QCOMPARE(limitOf(rig).whole.cold, Percent{60.1});
        for (int second = 1; second < 11; ++second) {
            inOneSecond();
        }
        QCOMPARE(inOneSecond(), 300);
        rig.clock->advance(10s);
        QCOMPARE(inOneSecond(), cold);
    }

    void addingAWarmUpLeavesABusyBucketWarm() {
        LimitPolicy limit{.algorithm = LimitAlgorithm::TokenBucket, .rate = {30}};
        Rig rig{{.limit = limit}};
        rig.succeed(10);
        limit.warmUp = 1min;
        rig.registry.apply(Rig::rulesWith({.limit = limit}));
        QCOMPARE(rig.succeed(30), 20);
    }

    void anOverrunBlocksTheResourceForAWhileAndDegradesIt() {
        const Rig rig{{.limit = LimitPolicy{.rate = {5}, .blockFor = 30s}}};
        QCOMPARE(rig.guard.tryEnter({.cost = 6}).failure().retryAfter, 0s);
        QCOMPARE(rig.succeed(5), 5);
        QVERIFY(!rig.guard.degraded());
        QCOMPARE(rig.guard.tryEnter().failure().retryAfter, 30s);
        QVERIFY(rig.guard.degraded());
        rig.clock->advance(29s);
        QCOMPARE(rig.guard.tryEnter().failure().retryAfter, 1s);
        rig.clock->advance(1s);
        QVERIFY(!rig.guard.degraded());
        QCOMPARE(rig.succeed(5), 5);
        QCOMPARE(rig.events(),
                 (std::vector<std::string>{"blocked for 30s: calls overran the limit of 5/s", "no longer blocked"}));
    }

    void takingBlockForAwayEndsABlock() {
        Rig rig{{.limit = LimitPolicy{.rate = {5}, .blockFor = 1h}}};
        rig.succeed(6);
        rig.clock->advance(2s);
        rig.registry.apply(Rig::rulesWith({.limit = LimitPolicy{.rate = {5}}}));
        QVERIFY(!rig.guard.degraded());
        QCOMPARE(rig.succeed(5), 5);
    }

    void aGreedyClientIsBlockedAloneAndReportedAsHeaviest() {
        const Rig rig{{.limit = LimitPolicy{.rate = {10}, .per = "user", .blockFor = 1min}}};
        for (int user = 0; user < 50; ++user) {
            QCOMPARE(admittedOf(rig, "user " + std::to_string(user), 2), 2);
        }
        QCOMPARE(admittedOf(rig, "script", 100), 10);
        rig.clock->advance(2s);
        QCOMPARE(admittedOf(rig, "script", 1) + admittedOf(rig, "ann\xff\x1b", 4), 4);
        QVERIFY(!rig.guard.degraded());
        const KeysStatus keys = keysOf(rig);
        QCOMPARE(keys.heaviest.size(), 10U);
        QCOMPARE(keys.heaviest[0], (KeyUsage{"script", 101, 91}));
        QCOMPARE(keys.heaviest[1], (KeyUsage{"ann\\xff\\x1b", 4, 0}));
        QCOMPARE(keys.blocks, 1U);
        rig.clock->advance(10s);
        QVERIFY(keysOf(rig).heaviest.empty());
    }

    void aKeyThatIsACredentialIsNotReported() {
        const Rig rig{{.limit = LimitPolicy{.rate = {10}, .per = "X-Api-Key"}}};
        admittedOf(rig, "hunter2", 1);
        QCOMPARE(keysOf(rig).heaviest.at(0).key.size(), 9U);
        QVERIFY(keysOf(rig).heaviest.at(0).key.starts_with('#'));
    }

    void aFloodOfKeysIsBoundedKeepsExhaustedOnesAndThenSharesOneAllowance() {
        const Rig rig{{.limit = LimitPolicy{.rate = {3, 1min}, .per = "user", .maxKeys = 100}}};
        QCOMPARE(admittedOf(rig, "greedy", 3), 3);
        for (int key = 0; key < 20'000; ++key) {
            QCOMPARE(admittedOf(rig, std::to_string(key), 1), 1);
        }
        QCOMPARE(keysOf(rig).tracked, 100);
        QCOMPARE(admittedOf(rig, "greedy", 1), 0);
        int admitted = 0;
        for (int key = 0; key < 1000; ++key) {
            admitted += admittedOf(rig, "hard " + std::to_string(key), 3);
        }
        QCOMPARE(admitted, (99 * 3) + 3);
        QCOMPARE(keysOf(rig).overflowed, 901U * 3);
        rig.clock->advance(2min);
        QCOMPARE(admittedOf(rig, "new", 5) + admittedOf(rig, "newer", 5), 6);
    }

    void racingThreadsGetExactlyEachKeysLimitAlsoAcrossEdits() {
        Rig rig{{.limit = LimitPolicy{.rate = {500}, .per = "user"}}};
        std::array<std::atomic<int>, 3> admitted{};
        race(4, [&](int) {
            for (std::size_t turn = 0; turn < 3000; ++turn) {
                admitted.at(turn % 3) += admittedOf(rig, std::to_string(turn % 3), 1);
            }
        });
        QVERIFY(std::ranges::all_of(admitted, [](int count) { return count == 500; }));
        rig.registry.apply(Rig::rulesWith(
            {.limit = LimitPolicy{.algorithm = LimitAlgorithm::TokenBucket, .rate = {520}, .per = "user"}}));
        QCOMPARE(admittedOf(rig, "1", 100), 20);
    }

    void aRoutedCallIsKeyedByTheAttributeThatPerNames() {
        Rig rig{{.limit = LimitPolicy{.rate = {1}, .per = "x-merchant-id"}}};
        Router router{rig.registry, {{"r", {.pools = {{"production", {{"http://a"}}}}}}}};
        const auto passes = [route = router.route("r")](const char* merchant) {
            return route.call({{"X-Merchant-Id", merchant}}, [] {}).has_value();
        };
        QVERIFY(passes("a") && passes("b") && !passes("a"));
    }
};

const bool shapingAdded = addSuite<ShapingTest>();

}  // namespace switchyard::test

#include "shaping_test.moc"
