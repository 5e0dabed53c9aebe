#include <switchyard/limit/limiter.h>

#include <switchyard/policy/validate.h>

#include <mutex>

namespace switchyard {
namespace {

std::int64_t capacityOf(const LimitPolicy& policy) {
    if (policy.algorithm != LimitAlgorithm::LeakyBucket) {
        return policy.burst.value_or(policy.rate.permits);
    }
    constexpr std::int64_t most = 1'000'000'000;
    const scale::Position second = scale::positionOf(TimePoint{std::chrono::seconds{1}}, policy.rate);
    return policy.queue.value_or(std::clamp<std::int64_t>(scale::permitsIn(second, policy.rate), 1, most));
}

WindowLimiter::Shape shapeOf(const LimitPolicy& policy) {
    return {.kind = policy.algorithm == LimitAlgorithm::FixedWindow ? WindowLimiter::Kind::Fixed
                                                                    : WindowLimiter::Kind::Sliding,
            .slices = policy.slices,
            .smooth = policy.smooth};
}

}  // namespace

template <class Visit>
auto Limiter::visit(const Visit& visitor) noexcept {
    if (auto* window = std::get_if<WindowLimiter>(&algorithm_)) {
        return visitor(*window);
    }
    auto* bucket = std::get_if<TokenBucket>(&algorithm_);
    return bucket != nullptr ? visitor(*bucket) : visitor(*std::get_if<LeakyBucket>(&algorithm_));
}

Limiter::Algorithm Limiter::make(const LimitPolicy& policy, TimePoint origin) {
    validate(policy);
    switch (policy.algorithm) {
    case LimitAlgorithm::TokenBucket:
        return TokenBucket{policy.rate, capacityOf(policy), policy.warmUp};
    case LimitAlgorithm::LeakyBucket:
        return LeakyBucket{policy.rate, capacityOf(policy)};
    default:
        return WindowLimiter{shapeOf(policy), policy.rate, origin};
    }
}

Limiter::Limiter(const LimitPolicy& policy, TimePoint origin) : algorithm_{make(policy, origin)}, origin_{origin} {
    takeTerms(policy);
}

void Limiter::takeTerms(const LimitPolicy& policy) noexcept {
    const bool boundByQueue = policy.algorithm == LimitAlgorithm::LeakyBucket && policy.maxWait == Duration::zero();
    maxWait_ = boundByQueue ? LimitDecision::endless : policy.maxWait;
    blockFor_ = policy.blockFor;
    capacity_ = capacityOf(policy);
}

void Limiter::configure(const LimitPolicy& policy, TimePoint now) {
    Algorithm next = make(policy, origin_);
    if (blockLeft(now) == Duration::zero()) {
        blockedAt_ = TimePoint::min();
    }
    takeTerms(policy);
    if (next.index() != algorithm_.index()) {
        const std::int64_t spent = visit([now](auto& old) { return old.spent(now); });
        std::visit(
            [&]<class Chosen>(Chosen& chosen) { algorithm_.emplace<Chosen>(std::move(chosen)).setSpent(spent, now); },
            next);
    } else if (auto* window = std::get_if<WindowLimiter>(&algorithm_)) {
        window->configure(shapeOf(policy), policy.rate, now);
    } else if (auto* bucket = std::get_if<TokenBucket>(&algorithm_)) {
        bucket->configure(policy.rate, capacity_, policy.warmUp, now);
    } else {
        std::get<LeakyBucket>(algorithm_).configure(policy.rate, capacity_, now);
    }
}

LimitDecision Limiter::ask(Lease* lease, TimePoint now, std::int64_t cost, Duration patience) noexcept {
    patience = std::clamp(patience, Duration::zero(), maxWait_);
    if (auto* window = std::get_if<WindowLimiter>(&algorithm_)) {
        return lease != nullptr ? window->acquireAndRenew(lease->ofWindow, now, cost) : window->tryAcquire(now, cost);
    }
    if (auto* bucket = std::get_if<TokenBucket>(&algorithm_)) {
        return lease != nullptr ? bucket->acquireAndRenew(lease->ofBucket, now, cost, patience)
                                : bucket->tryAcquire(now, cost, patience);
    }
    return std::get_if<LeakyBucket>(&algorithm_)->tryAcquire(now, cost, patience);
}

Duration Limiter::blockLeft(TimePoint now) const noexcept {
    const TimePoint end = blockedAt_ + blockFor_;
    return now < end && blockFor_ != Duration::zero() ? end - now : Duration::zero();
}

LimitDecision Limiter::acquire(Lease* lease, TimePoint now, std::int64_t cost, Duration patience) noexcept {
    if (blockFor_ == Duration::zero()) {
        return ask(lease, now, cost, patience);
    }
    // No lease is given out, since it would outlive the start of a block.
    const std::scoped_lock lock{blockLock_};
    if (const Duration left = blockLeft(now); left > Duration::zero()) {
        return LimitDecision::refusedFor(std::max(left, visit([now](auto& each) { return each.untilRoom(now); })));
    }
    // Only what the policy would refuse is an overrun, and not what one caller has no time for.
    LimitDecision decision = ask(nullptr, now, cost, maxWait_);
    if (decision.kind == LimitDecision::Kind::Reserved && decision.wait > patience) {
        cancel(now + decision.wait);
        return LimitDecision::refusedFor(decision.wait);
    }
    // A call that could never pass is a mistake of its own, not an overrun.
    if (decision.kind == LimitDecision::Kind::Refused && decision.wait > Duration::zero()) {
        blockedAt_ = now;
        decision.startsBlock = true;
        decision.wait = std::max(decision.wait, blockFor_);
    }
    return decision;
}

void Limiter::settle(Lease& lease) noexcept {
    if (auto* window = std::get_if<WindowLimiter>(&algorithm_)) {
        window->settle(lease.ofWindow);
    } else if (auto* bucket = std::get_if<TokenBucket>(&algorithm_)) {
        bucket->settle(lease.ofBucket);
    }
}

void Limiter::cancel(TimePoint readyAt) noexcept {
    if (auto* bucket = std::get_if<TokenBucket>(&algorithm_)) {
        bucket->cancel(readyAt);
    } else if (auto* leaky = std::get_if<LeakyBucket>(&algorithm_)) {
        leaky->cancel(readyAt);
    }
}

Duration Limiter::untilRoom(TimePoint now) noexcept {
    const std::scoped_lock lock{blockLock_};
    return std::max(blockLeft(now), visit([now](auto& each) { return each.untilRoom(now); }));
}

LimiterStatus Limiter::status(TimePoint now) noexcept {
    const std::scoped_lock lock{blockLock_};
    const auto* bucket = std::get_if<TokenBucket>(&algorithm_);
    // The newest permit of a leaky bucket belongs to the call that has just left the queue.
    const int passed = std::holds_alternative<LeakyBucket>(algorithm_) ? 1 : 0;
    return {.spent = std::max<std::int64_t>(visit([now](auto& each) { return each.spent(now); }) - passed, 0),
            .capacity = capacity_,
            .cold = Percent::fromTenths(bucket != nullptr ? Percent::whole - bucket->warmth(now).tenths : 0),
            .blockedFor = blockLeft(now)};
}

}  // namespace switchyard
