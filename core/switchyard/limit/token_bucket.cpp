#include <switchyard/limit/token_bucket.h>

#include <switchyard/policy/validate.h>

#include <mutex>

namespace switchyard {

TokenBucket::TokenBucket(Rate rate, std::int64_t burst) { configure(rate, burst, TimePoint{}); }

TokenBucket::Position TokenBucket::shortfall(TimePoint now, std::int64_t permits) const noexcept {
    return std::max<Position>(fullAt_ - positionOf(now, rate_), 0) + sizeOf(permits - burst_, rate_);
}

LimitDecision TokenBucket::take(TimePoint now, std::int64_t cost, Duration patience) noexcept {
    using Kind = LimitDecision::Kind;
    const Position missing = shortfall(now, cost + leased_);
    if (missing <= 0) [[likely]] {
        fullAt_ = std::max(fullAt_, positionOf(now, rate_)) + sizeOf(cost, rate_);
        return {};
    }
    if (leased_ > 0) {
        return {Kind::RecallLeases};
    }
    if (rate_.permits == 0 || cost > burst_) {
        return {Kind::Refused};
    }
    constexpr Duration longest = std::chrono::years{100};
    const Position nanos = (missing + rate_.permits - 1) / rate_.permits;
    const Duration wait{static_cast<Duration::rep>(std::min<Position>(nanos, longest.count()))};
    if (wait > patience) {
        return {Kind::Refused, wait};
    }
    fullAt_ += sizeOf(cost, rate_);
    lastReservedFor_ = now + wait;
    return {Kind::Reserved, wait};
}

LimitDecision TokenBucket::tryAcquire(TimePoint now, std::int64_t cost, Duration patience) noexcept {
    const std::scoped_lock lock{lock_};
    return take(now, std::max<std::int64_t>(cost, 0), patience);
}

void TokenBucket::cancel(TimePoint readyAt, std::int64_t cost) noexcept {
    const std::scoped_lock lock{lock_};
    if (lastReservedFor_ == readyAt && shortfall(readyAt, 1) > 0) {
        fullAt_ -= sizeOf(cost, rate_);
        lastReservedFor_ = {};
    }
}

LimitDecision TokenBucket::acquireAndRenew(Lease& lease, TimePoint now, std::int64_t cost, Duration patience) noexcept {
    const std::scoped_lock lock{lock_};
    takeBack(lease);
    const LimitDecision decision = take(now, cost, patience);
    if (leaseSize_ > 0 && decision && shortfall(now, leased_ + leaseSize_ + (burst_ / 2)) <= 0) {
        lease.left_ = lease.granted_ = leaseSize_;
        lease.rate_ = rate_;
        leased_ += leaseSize_;
    }
    return decision;
}

void TokenBucket::takeBack(Lease& lease) noexcept {
    if (lease.granted_ > 0) {
        fullAt_ = std::max(fullAt_ + sizeOf(lease.granted_ - lease.left_, rate_), lease.fullAt_);
        leased_ -= lease.granted_;
        lease = {};
    }
}

void TokenBucket::settle(Lease& lease) noexcept {
    const std::scoped_lock lock{lock_};
    takeBack(lease);
}

void TokenBucket::configure(Rate rate, std::int64_t burst, TimePoint now) {
    validate(LimitPolicy{.algorithm = LimitAlgorithm::TokenBucket,
                         .rate = rate,
                         .burst = burst == 0 ? std::nullopt : std::optional{burst}});
    const std::scoped_lock lock{lock_};
    const Position owed = std::max<Position>(fullAt_ - positionOf(now, rate_), 0);
    const Position oldSize = sizeOf(1, rate_);
    const Position newSize = sizeOf(1, rate);
    const Position carried = (owed / oldSize * newSize) + ((owed % oldSize * newSize + oldSize - 1) / oldSize);
    // At worst it is empty once its waiters are served: a fast bucket's debt would block a slow one for hours.
    fullAt_ = std::min(positionOf(now, rate) + carried,
                       positionOf(std::max(now, lastReservedFor_), rate) + sizeOf(burst, rate));
    rate_ = rate;
    burst_ = burst;

    // Leases settled out of order can delay a refill by their size, so each is at most 50 µs of the rate.
    constexpr Duration leaseSpan = std::chrono::microseconds{50};
    const auto inSpan = static_cast<std::int64_t>(Position{leaseSpan.count()} * rate.permits / newSize);
    const std::int64_t size = std::min({inSpan, burst / 32, std::int64_t{256}});
    leaseSize_ = size >= 4 ? size : 0;
}

std::int64_t TokenBucket::spent(TimePoint now) const noexcept {
    const std::scoped_lock lock{lock_};
    const Position size = sizeOf(1, rate_);
    return static_cast<std::int64_t>((shortfall(now, burst_) + size - 1) / size);
}

void TokenBucket::setSpent(std::int64_t permits, TimePoint now) noexcept {
    const std::scoped_lock lock{lock_};
    fullAt_ = positionOf(now, rate_) + sizeOf(std::min(permits, burst_), rate_);
}

}  // namespace switchyard
