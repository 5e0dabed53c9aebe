#include <switchyard/limit/token_bucket.h>

#include <switchyard/policy/validate.h>

#include <mutex>

namespace switchyard {

using namespace scale;

TokenBucket::TokenBucket(Rate rate, std::int64_t burst, Duration warmUp) : warmUp_{warmUp} {
    configure(rate, burst, warmUp, TimePoint{});
}

Position TokenBucket::shortfall(TimePoint now, std::int64_t permits) const noexcept {
    return aheadOf(now, fullAt_, rate_) + sizeOf(permits, rate_) - sizeOf(burst_, rate_);
}

Duration TokenBucket::timeToRoom(TimePoint now, std::int64_t cost) const noexcept {
    const Position missing = shortfall(now, cost);
    if (missing <= 0) {
        return Duration::zero();
    }
    return rate_.permits == 0 || cost > burst_ ? LimitDecision::endless : timeFor(missing, rate_);
}

Percent TokenBucket::warmthAt(TimePoint now) const noexcept {
    constexpr int cold = Percent::whole / 3;
    if (warmUp_ == Duration::zero()) {
        return Percent{100};
    }
    const Duration warmed =
        now >= coldAt_ ? Duration::zero() : std::clamp(now - warmingSince_, Duration::zero(), warmUp_);
    return Percent::fromTenths(cold + static_cast<int>(warmed * (Percent::whole - cold) / warmUp_));
}

inline Position TokenBucket::charge(TimePoint now, std::int64_t cost) noexcept {
    Position size = sizeOf(cost, rate_);
    if (warmUp_ != Duration::zero()) [[unlikely]] {
        size = size * Percent::whole / warmthAt(now).tenths;
    }
    fullAt_ = std::max(fullAt_, positionOf(now, rate_)) + size;
    return size;
}

LimitDecision TokenBucket::take(TimePoint asked, std::int64_t cost, Duration patience) noexcept {
    const TimePoint now = latest_ = std::max(latest_, asked);
    if (warmUp_ != Duration::zero()) [[unlikely]] {
        warmingSince_ = now >= coldAt_ ? now : warmingSince_;
        coldAt_ = std::max(coldAt_, now + warmUp_);
    }
    if (cost <= burst_ && shortfall(now, cost + leased_) <= 0) [[likely]] {
        charge(now, cost);
        return {};
    }
    if (leased_ > 0) {
        return {LimitDecision::Kind::RecallLeases};
    }
    const Duration wait = timeToRoom(now, cost);
    if (wait > patience || wait == LimitDecision::endless) {
        return LimitDecision::refusedFor(wait);
    }
    lastReserved_ = charge(now, cost);
    lastReservedFor_ = now + wait;
    return {.kind = LimitDecision::Kind::Reserved, .wait = lastReservedFor_ - asked};
}

LimitDecision TokenBucket::tryAcquire(TimePoint now, std::int64_t cost, Duration patience) noexcept {
    const std::scoped_lock lock{lock_};
    return take(now, std::max<std::int64_t>(cost, 0), patience);
}

void TokenBucket::cancel(TimePoint readyAt) noexcept {
    const std::scoped_lock lock{lock_};
    if (lastReservedFor_ == readyAt && shortfall(readyAt, 1) > 0) {
        fullAt_ -= lastReserved_;
        lastReserved_ = 0;
    }
}

LimitDecision TokenBucket::acquireAndRenew(Lease& lease, TimePoint now, std::int64_t cost, Duration patience) noexcept {
    const std::scoped_lock lock{lock_};
    takeBack(lease);
    const LimitDecision decision = take(now, cost, patience);
    if (leaseSize_ > 0 && decision && shortfall(latest_, leased_ + leaseSize_ + (burst_ / 2)) <= 0) {
        lease.left_ = lease.granted_ = leaseSize_;
        lease.rate_ = rate_;
        leased_ += leaseSize_;
    }
    return decision;
}

void TokenBucket::takeBack(Lease& lease) noexcept {
    if (lease.granted_ > 0) {
        fullAt_ = std::max(fullAt_ + sizeOf(lease.granted_ - lease.left_, rate_), lease.fullAt_);
        latest_ = std::max(latest_, lease.latest_);
        leased_ -= lease.granted_;
        lease = {};
    }
}

void TokenBucket::settle(Lease& lease) noexcept {
    const std::scoped_lock lock{lock_};
    takeBack(lease);
}

void TokenBucket::configure(Rate rate, std::int64_t burst, Duration warmUp, TimePoint now) {
    validate(LimitPolicy{.algorithm = LimitAlgorithm::TokenBucket,
                         .rate = rate,
                         .burst = burst == 0 ? std::nullopt : std::optional{burst},
                         .warmUp = warmUp});
    const std::scoped_lock lock{lock_};
    now = latest_ = std::max(latest_, now);
    if (warmUp != warmUp_ && (warmUp_ == Duration::zero() || now < coldAt_)) {
        warmingSince_ = warmthAt(now) == Percent{100} ? now - warmUp : warmingSince_;
        coldAt_ = now + warmUp;
    }
    warmUp_ = warmUp;
    // At worst it is empty once its waiters are served: a fast bucket's debt would block a slow one for hours.
    fullAt_ = std::min(positionOf(now, rate) + rescaled(aheadOf(now, fullAt_, rate_), rate_, rate),
                       positionOf(std::max(now, lastReservedFor_), rate) + sizeOf(burst, rate));
    lastReserved_ = 0;
    rate_ = rate;
    burst_ = burst;
    // Leases settled out of order can delay a refill by their size, so each is at most 50 µs of the rate.
    constexpr Duration leaseSpan = std::chrono::microseconds{50};
    const auto inSpan = static_cast<std::int64_t>(Position{leaseSpan.count()} * rate.permits / sizeOf(1, rate));
    const std::int64_t size = std::min({inSpan, burst / 32, std::int64_t{256}});
    leaseSize_ = size >= 4 && warmUp == Duration::zero() ? size : 0;
}

Duration TokenBucket::untilRoom(TimePoint now, std::int64_t cost) const noexcept {
    const std::scoped_lock lock{lock_};
    return timeToRoom(std::max(now, latest_), cost);
}

std::int64_t TokenBucket::spent(TimePoint now) const noexcept {
    const std::scoped_lock lock{lock_};
    return permitsIn(aheadOf(now, fullAt_, rate_), rate_);
}

void TokenBucket::setSpent(std::int64_t permits, TimePoint now) noexcept {
    const std::scoped_lock lock{lock_};
    fullAt_ = positionOf(now, rate_) + sizeOf(std::min(permits, burst_), rate_);
    warmingSince_ = now - warmUp_;
    coldAt_ = now + warmUp_;
}

Percent TokenBucket::warmth(TimePoint now) const noexcept {
    const std::scoped_lock lock{lock_};
    return warmthAt(now);
}

}  // namespace switchyard
