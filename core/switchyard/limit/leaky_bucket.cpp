#include <switchyard/limit/leaky_bucket.h>

#include <switchyard/policy/validate.h>

#include <mutex>

namespace switchyard {

using namespace scale;

LeakyBucket::LeakyBucket(Rate rate, std::int64_t queue) { configure(rate, queue, TimePoint{}); }

Position LeakyBucket::queuedAt(TimePoint now) const noexcept {
    now = std::max(now, latest_);
    if (now >= carried_.until) {
        return aheadOf(now, nextTurn_, rate_);
    }
    const Position left =
        Position{carried_.permits} * (carried_.until - now).count() / (carried_.until - carried_.from).count();
    return sizeOf(static_cast<std::int64_t>(left), rate_) + aheadOf(carried_.until, nextTurn_, rate_);
}

LimitDecision LeakyBucket::tryAcquire(TimePoint asked, std::int64_t cost, Duration patience) noexcept {
    const std::scoped_lock lock{lock_};
    const TimePoint now = latest_ = std::max(latest_, asked);
    // No cost can be worth more than a full period and queue: an absurd one would shut everyone out for years.
    if (rate_.permits == 0 || cost > rate_.permits + queue_) {
        return LimitDecision::refusedFor(LimitDecision::endless);
    }
    const Position ahead = aheadOf(now, nextTurn_, rate_);
    const Duration wait = ahead == 0 ? Duration::zero() : timeFor(ahead, rate_);
    if (const Position excess = queuedAt(now) - sizeOf(queue_, rate_); excess > 0 || wait > patience) {
        return LimitDecision::refusedFor(std::max(timeFor(excess, rate_), wait - patience));
    }
    lastSize_ = sizeOf(std::max<std::int64_t>(cost, 0), rate_);
    lastTurn_ = now + wait;
    nextTurn_ = positionOf(now, rate_) + ahead + lastSize_;
    return ahead == 0 ? LimitDecision{}
                      : LimitDecision{.kind = LimitDecision::Kind::Reserved, .wait = lastTurn_ - asked};
}

void LeakyBucket::cancel(TimePoint readyAt) noexcept {
    const std::scoped_lock lock{lock_};
    if (lastTurn_ == readyAt) {
        nextTurn_ -= lastSize_;
        lastSize_ = 0;
    }
}

void LeakyBucket::configure(Rate rate, std::int64_t queue, TimePoint now) {
    validate(LimitPolicy{.algorithm = LimitAlgorithm::LeakyBucket, .rate = rate, .queue = queue});
    const std::scoped_lock lock{lock_};
    now = latest_ = std::max(latest_, now);
    const TimePoint from = std::max(now, lastTurn_);
    carried_ = {permitsIn(std::max<Position>(queuedAt(now) - aheadOf(from, nextTurn_, rate_), 0), rate_), now, from};
    nextTurn_ = positionOf(from, rate) + rescaled(aheadOf(from, nextTurn_, rate_), rate_, rate);
    lastSize_ = 0;
    rate_ = rate;
    queue_ = queue;
}

Duration LeakyBucket::untilRoom(TimePoint now) const noexcept {
    const std::scoped_lock lock{lock_};
    return rate_.permits == 0 ? LimitDecision::endless : timeFor(aheadOf(now, nextTurn_, rate_), rate_);
}

std::int64_t LeakyBucket::spent(TimePoint now) const noexcept {
    const std::scoped_lock lock{lock_};
    return permitsIn(queuedAt(now), rate_);
}

void LeakyBucket::setSpent(std::int64_t permits, TimePoint now) noexcept {
    const std::scoped_lock lock{lock_};
    nextTurn_ = positionOf(now, rate_) + sizeOf(std::min<std::int64_t>(permits, 1), rate_);
}

}  // namespace switchyard
