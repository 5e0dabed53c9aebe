#include <switchyard/limit/keyed_limiter.h>

#include "support/suite.h"

#include <rapidcheck.h>

namespace switchyard::test {
namespace {

using Steps = std::vector<std::tuple<std::uint8_t, std::uint8_t, std::uint8_t>>;
using Decision = LimitDecision::Kind;

/// Every admitted permit, by the slice it fell in.
struct PlainWindow {
    LimitPolicy policy;
    std::map<std::int64_t, std::int64_t> permits{};

    [[nodiscard]] bool hasRoom(TimePoint now, std::int64_t cost) const {
        const bool fixed = policy.algorithm == LimitAlgorithm::FixedWindow;
        std::int64_t inWindow = 0;
        std::int64_t inSlice = 0;
        for (const auto& [slice, count] : permits) {
            inWindow += slice >= sliceOf(now) - (fixed ? 0 : policy.slices) ? count : 0;
            inSlice += slice == sliceOf(now) ? count : 0;
        }
        return inWindow + cost <= policy.rate.permits &&
               (!policy.smooth || (inSlice + cost - 1) * policy.slices < policy.rate.permits);
    }

    bool take(TimePoint now, std::int64_t cost) {
        const bool room = hasRoom(now, cost);
        permits[sliceOf(now)] += room ? cost : 0;
        return room;
    }

    [[nodiscard]] std::int64_t sliceOf(TimePoint now) const {
        return now.time_since_epoch() /
               (policy.rate.per / (policy.algorithm == LimitAlgorithm::FixedWindow ? 1 : policy.slices));
    }
};

}  // namespace

class LimitModelsTest : public QObject {
    Q_OBJECT

private slots:
    void everyWindowMatchesAPlainModelAndSaysExactlyWhenToComeBack() {
        QVERIFY(rc::check([](const Steps& steps) {
            const Rate rate{*rc::gen::inRange(1, 60)};
            PlainWindow model{*rc::gen::element(LimitPolicy{LimitAlgorithm::FixedWindow, rate},
                                                LimitPolicy{.rate = rate},
                                                LimitPolicy{.rate = rate, .slices = 5, .smooth = true})};
            Limiter limiter{model.policy};
            TimePoint now{1h};
            for (const auto& [pause, skip, amount] : steps) {
                now += skip % 3 == 0 ? pause * 2ms : 0ms;
                const std::int64_t cost = 1 + (amount % 4);
                const LimitDecision decision = limiter.tryAcquire(now, cost);
                RC_ASSERT(static_cast<bool>(decision) == model.take(now, cost));
                if (!decision && decision.wait > 0s) {
                    RC_ASSERT(model.hasRoom(now + decision.wait, cost) &&
                              !model.hasRoom(now + decision.wait - 1ns, cost));
                } else if (!decision) {
                    RC_ASSERT(!model.hasRoom(now + 1h, cost));
                }
            }
        }));
    }

    void aLeakyBucketMatchesAPlainQueue() {
        QVERIFY(rc::check([](const Steps& steps) {
            const std::int64_t queue = *rc::gen::inRange(0, 9);
            Limiter limiter{{.algorithm = LimitAlgorithm::LeakyBucket, .rate = {100}, .queue = queue}};
            TimePoint now{1h};
            TimePoint free = now;
            for (const auto& [pause, mostWait, amount] : steps) {
                now += (pause % 40) * 1ms;
                const Duration wait = std::max(free, now) - now;
                const LimitDecision decision = limiter.tryAcquire(now, 1 + (amount % 3), mostWait * 1ms);
                if (wait > queue * 10ms || wait > mostWait * 1ms) {
                    RC_ASSERT(decision.kind == Decision::Refused);
                } else {
                    RC_ASSERT(decision.kind == (wait == 0s ? Decision::Admitted : Decision::Reserved) &&
                              decision.wait == wait);
                    free = now + wait + (1 + (amount % 3)) * 10ms;
                }
            }
        }));
    }

    void aTokenBucketThatWaitsAndWarmsMatchesAPlainLevel() {
        QVERIFY(rc::check([](const Steps& steps, bool warms) {
            // The level is in the nanoseconds that it takes to refill.
            constexpr Duration permit = 10ms;
            Limiter limiter{{LimitAlgorithm::TokenBucket, {100}, 5, 30ms, warms ? 500ms : 0ms}};
            TimePoint now{1h};
            TimePoint firstUse = now;
            TimePoint lastUse = now - 1h;
            std::int64_t level = 500 * permit.count();
            for (const auto& [pause, idle, mostWait] : steps) {
                const Duration step = idle % 32 == 0 ? 600ms : (pause % 16) * 1ms;
                now += step;
                level = std::min(level + (100 * step.count()), 500 * permit.count());
                const Duration wait{std::max<std::int64_t>((100 * permit.count()) - level + 99, 0) / 100};
                const LimitDecision decision = limiter.tryAcquire(now, 1, mostWait * 1ms);
                RC_ASSERT(decision.wait == wait);
                RC_ASSERT((decision.kind == Decision::Refused) == (wait > std::min<Duration>(mostWait * 1ms, 30ms)));
                firstUse = now - lastUse >= 500ms ? now : firstUse;
                lastUse = now;
                if (decision.kind != Decision::Refused) {
                    const std::int64_t share =
                        warms ? 333 + (std::min<Duration>(now - firstUse, 500ms) * 667 / 500ms) : 1000;
                    level -= 100 * permit.count() * 1000 / share;
                }
            }
        }));
    }

    void eachKeyWithBlocksMatchesAPlainModelOfItsOwn() {
        QVERIFY(rc::check([](const Steps& steps) {
            const LimitPolicy policy{.rate = {3}, .per = "user", .blockFor = *rc::gen::element<Duration>(0s, 1500ms)};
            KeyedLimiter limiter{policy, 1};
            std::map<std::string, std::pair<PlainWindow, TimePoint>> models;
            TimePoint now{1h};
            for (const auto& [pause, skip, user] : steps) {
                now += skip % 2 == 0 ? pause * 1ms : 0ms;
                const std::string key = std::to_string(user % 4);
                auto& [window, blockedUntil] = models.try_emplace(key, PlainWindow{policy}, TimePoint{}).first->second;
                const bool admitted = now >= blockedUntil && window.take(now, 1);
                blockedUntil = admitted || now < blockedUntil ? blockedUntil : now + policy.blockFor;
                RC_ASSERT(static_cast<bool>(limiter.tryAcquire(key, now)) == admitted);
            }
        }));
    }

    void noFloodOfKeysFreesAnExhaustedOneOrGrowsTheTable() {
        QVERIFY(rc::check([](const std::vector<std::uint8_t>& keys) {
            KeyedLimiter limiter{{.rate = {2, 1h}, .per = "user", .maxKeys = 8}, 1};
            const TimePoint now{1h};
            RC_ASSERT(limiter.tryAcquire("greedy", now, 2).kind == Decision::Admitted);
            for (const std::uint8_t key : keys) {
                std::ignore = limiter.tryAcquire(std::to_string(key % 40), now);
                RC_ASSERT(limiter.status(now).tracked <= 8);
            }
            RC_ASSERT(limiter.tryAcquire("greedy", now).kind == Decision::Refused);
        }));
    }
};

const bool limitModelsAdded = addSuite<LimitModelsTest>();

}  // namespace switchyard::test

#include "limit_models_test.moc"
