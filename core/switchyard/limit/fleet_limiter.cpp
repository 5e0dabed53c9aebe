#include <switchyard/limit/fleet_limiter.h>

#include <cmath>
#include <mutex>

namespace switchyard {
namespace {

using FloatSeconds = std::chrono::duration<double>;

}  // namespace

void FleetLimiter::configure(const LimitPolicy& policy) noexcept {
    const std::scoped_lock lock{lock_};
    const auto ofPeriod = static_cast<double>(policy.rate.permits);
    perSecond_ = ofPeriod / FloatSeconds{policy.rate.per}.count();
    // A window would let a whole period through at once, but then nothing more, which a bucket cannot promise.
    const double wanted = policy.algorithm == LimitAlgorithm::TokenBucket
                              ? static_cast<double>(policy.burst.value_or(policy.rate.permits))
                              : ofPeriod * leastBurstSeconds;
    burst_ = policy.rate.permits == 0 ? 0 : std::max({wanted, perSecond_ * leastBurstSeconds, 1.0});
}

LimitDecision FleetLimiter::tryAcquire(TimePoint now, std::int64_t cost) noexcept {
    const std::scoped_lock lock{lock_};
    const auto price = static_cast<double>(cost);
    if (price > burst_) [[unlikely]] {
        return LimitDecision::refusedFor(LimitDecision::endless);
    }
    asked_ += cost;
    if (cost > 1 && (cost >= dearest_ || now >= dearestUntil_)) [[unlikely]] {
        dearest_ = cost;
        dearestUntil_ = now + std::chrono::seconds{10};
    }
    if (now < leaseEnd_) [[likely]] {
        if (cost > 0 && spent_ + cost > upTo_) {
            return refusal(static_cast<double>(spent_ + cost - upTo_));
        }
        spent_ += cost;
        return {};
    }
    refill(now, static_cast<double>(now < dearestUntil_ ? dearest_ : 1));
    if (price > permits_) {
        return refusal(price - permits_);
    }
    permits_ -= price;
    return {};
}

void FleetLimiter::refill(TimePoint now, double cost) noexcept {
    // With room for one call more, so that no fraction of a permit is lost between calls.
    const double room = share_ > 0 ? std::max(burst_ * share_, std::min(2 * cost, burst_)) : 0;
    permits_ =
        refilledAt_ == TimePoint::min()
            ? std::min(room, std::max(burst_ * share_, 1.0))
            : std::min(room, permits_ + (std::max(FloatSeconds{now - refilledAt_}.count(), 0.0) * perSecond_ * share_));
    refilledAt_ = std::max(refilledAt_, now);
}

LimitDecision FleetLimiter::refusal(double missing) const noexcept {
    const double seconds = std::clamp(missing / (perSecond_ * std::max(share_, 1e-6)), 0.001, 86'400.0);
    return LimitDecision::refusedFor(std::chrono::ceil<Duration>(FloatSeconds{seconds}));
}

FleetLimiter::Reading FleetLimiter::read(TimePoint now) const noexcept {
    const std::scoped_lock lock{lock_};
    return {perSecond_,     burst_,          asked_, spent_,
            upTo_ - spent_, now < leaseEnd_, share_, now < dearestUntil_ ? dearest_ : 1};
}

void FleetLimiter::take(const Grant& grant, TimePoint now) noexcept {
    fallBack(now);
    const std::scoped_lock lock{lock_};
    share_ = grant.share;
    instances_ = grant.instances;
    if (grant.until > now) {
        upTo_ = grant.upTo;
        leaseEnd_ = refilledAt_ = grant.until;
        permits_ = 0;
    }
}

void FleetLimiter::fallBack(TimePoint now) noexcept {
    const std::scoped_lock lock{lock_};
    if (now < leaseEnd_) {
        leaseEnd_ = refilledAt_ = now;
    }
}

LimiterStatus FleetLimiter::usage(TimePoint now) noexcept {
    const std::scoped_lock lock{lock_};
    if (now >= leaseEnd_) {
        refill(now, static_cast<double>(now < dearestUntil_ ? dearest_ : 1));
    }
    const std::int64_t left =
        now < leaseEnd_ ? std::max<std::int64_t>(upTo_ - spent_, 0) : static_cast<std::int64_t>(permits_);
    const std::int64_t capacity =
        std::max(static_cast<std::int64_t>(burst_ * share_ * (now < leaseEnd_ ? 0.8 : 1)), left);
    return {.spent = capacity - left, .capacity = capacity};
}

FleetLimitStatus FleetLimiter::status(TimePoint now) const noexcept {
    const std::scoped_lock lock{lock_};
    return {now < leaseEnd_, std::llround(share_ * 1e6), instances_};
}

}  // namespace switchyard
