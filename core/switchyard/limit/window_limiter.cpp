#include <switchyard/limit/window_limiter.h>

#include <switchyard/policy/validate.h>

#include <mutex>

namespace switchyard {

WindowLimiter::WindowLimiter(Shape shape, Rate rate, TimePoint origin) : origin_{origin} {
    configure(shape, rate, origin);
}

void WindowLimiter::slideTo(TimePoint now) noexcept {
    if (now < sliceEnd_) [[likely]] {
        return;
    }
    lastRefusal_ = {};
    slices_.at(slice_) = spentInSlice_;
    spentInSlice_ = 0;
    slice_ = (now - origin_) / sliceLength_;
    sliceEnd_ = origin_ + (slice_ + 1) * sliceLength_;
    spent_ = slices_.sum(slice_);
}

LimitDecision WindowLimiter::tryAcquire(TimePoint now, std::int64_t cost) noexcept {
    const std::scoped_lock lock{lock_};
    return take(now, std::max<std::int64_t>(cost, 0));
}

LimitDecision WindowLimiter::acquireAndRenew(Lease& lease, TimePoint now, std::int64_t cost) noexcept {
    const std::scoped_lock lock{lock_};
    takeBack(lease);
    const LimitDecision decision = take(now, cost);
    const std::int64_t size = std::min<std::int64_t>(sliceLimit_ / 64, 256);
    if (decision && size >= 4 && spent_ + size <= limit_ - (limit_ / 4) &&
        spentInSlice_ + size <= sliceLimit_ - (sliceLimit_ / 4)) {
        lease.left_ = size;
        lease.sliceEnd_ = sliceEnd_;
        lease.slice_ = slice_;
        spent_ += size;
        spentInSlice_ += size;
        ++openLeases_;
    }
    return decision;
}

void WindowLimiter::takeBack(Lease& lease) noexcept {
    if (lease.sliceEnd_ == TimePoint::min()) {
        return;
    }
    if (lease.slice_ > slice_ - static_cast<std::int64_t>(slices_.size())) {
        (lease.slice_ == slice_ ? spentInSlice_ : slices_.at(lease.slice_)) -= lease.left_;
        spent_ -= lease.left_;
    }
    lastRefusal_ = {};
    --openLeases_;
    lease = {};
}

void WindowLimiter::settle(Lease& lease) noexcept {
    const std::scoped_lock lock{lock_};
    takeBack(lease);
}

LimitDecision WindowLimiter::take(TimePoint now, std::int64_t cost) noexcept {
    slideTo(now);
    if (cost <= std::min(limit_ - spent_, sliceLimit_ - spentInSlice_)) {
        spent_ += cost;
        spentInSlice_ += cost;
        return {};
    }
    if (openLeases_ > 0) {
        return {LimitDecision::Kind::RecallLeases};
    }
    return LimitDecision::refusedFor(timeToRoom(now, cost));
}

Duration WindowLimiter::timeToRoom(TimePoint now, std::int64_t cost) noexcept {
    if (cost > sliceLimit_) {
        return LimitDecision::endless;
    }
    std::int64_t missing = spent_ + cost - limit_;
    if (missing <= 0 && cost <= sliceLimit_ - spentInSlice_) {
        return Duration::zero();
    }
    if (missing > 0 && missing == lastRefusal_.missing) {
        return lastRefusal_.roomAt - now;
    }
    lastRefusal_.missing = missing;
    TimePoint roomAt = sliceEnd_;
    for (std::int64_t leaving = slice_ - static_cast<std::int64_t>(slices_.size()) + 1; leaving < slice_; ++leaving) {
        missing -= slices_.valueAt(leaving);
        if (missing <= 0) {
            break;
        }
        roomAt += sliceLength_;
    }
    lastRefusal_.roomAt = roomAt;
    return roomAt - now;
}

Duration WindowLimiter::untilRoom(TimePoint now, std::int64_t cost) noexcept {
    const std::scoped_lock lock{lock_};
    slideTo(now);
    return timeToRoom(now, cost);
}

void WindowLimiter::configure(Shape shape, Rate rate, TimePoint now) {
    validate(LimitPolicy{.rate = rate, .slices = shape.slices});
    const bool fixed = shape.kind == Kind::Fixed;
    const int parts = fixed ? 1 : shape.slices;
    const Duration sliceLength = (rate.per + Duration{parts - 1}) / parts;
    const std::size_t slots = fixed ? 1 : static_cast<std::size_t>(parts) + 1;

    const std::scoped_lock lock{lock_};
    limit_ = rate.permits;
    sliceLimit_ = shape.smooth ? (limit_ + parts - 1) / parts : limit_;
    if (sliceLength != sliceLength_ || slots != slices_.size()) {
        slideTo(now);
        sliceLength_ = sliceLength;
        slices_ = Ring<std::int64_t>{slots};
        restart(spent_, now);
    }
}

void WindowLimiter::restart(std::int64_t permits, TimePoint now) {
    slices_.clear();
    spentInSlice_ = 0;
    sliceEnd_ = TimePoint::min();
    slideTo(now);
    spent_ = spentInSlice_ = permits;
}

std::int64_t WindowLimiter::spent(TimePoint now) noexcept {
    const std::scoped_lock lock{lock_};
    slideTo(now);
    return spent_;
}

void WindowLimiter::setSpent(std::int64_t permits, TimePoint now) {
    const std::scoped_lock lock{lock_};
    restart(permits, now);
}

}  // namespace switchyard
