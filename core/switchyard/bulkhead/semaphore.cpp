#include <switchyard/bulkhead/semaphore.h>

#include <switchyard/base/signal.h>

#include <mutex>

namespace switchyard {

Semaphore::Granted::~Granted() {
    for (const auto& waiter : waiters_) {
        waiter->wake();
    }
}

Semaphore::Answer Semaphore::acquire(const Request& request) {
    const std::scoped_lock lock{lock_};
    // Every share is at least one place, or optional work could never run to show that there is room.
    const std::int64_t open = std::max<std::int64_t>(std::int64_t{limit_} * request.share.tenths / Percent::whole, 1);
    if (taken_ < std::min<std::int64_t>(open, limit_) && waiters_.empty()) {
        ++taken_;
        if (request.lease != nullptr && request.lease->room_ == 0 && taken_ <= limit_ / 2) {
            constexpr int mostSpare = 4;
            request.lease->room_ = mostSpare;
            ++openLeases_;
        }
        return Answer::Acquired;
    }
    if (openLeases_ > 0) {
        return Answer::RecallLeases;
    }
    if (!request.waiter || std::ssize(waiters_) >= request.queue) {
        return Answer::Full;
    }
    request.waiter->position_ = waiters_.insert(waiters_.end(), request.waiter);
    return Answer::Queued;
}

bool Semaphore::tryAcquireUntil(Clock& clock, TimePoint until, int queue) {
    struct Blocked final : Waiter {
        void wake() noexcept override { signal.raise(); }
        Signal signal;
    };
    if (tryAcquire()) {
        return true;
    }
    const auto waiter = std::make_shared<Blocked>();
    if (const Answer answer = acquire({.waiter = waiter, .queue = queue}); answer != Answer::Queued) {
        return answer == Answer::Acquired;
    }
    clock.waitFor(waiter->signal, until);
    return leave(*waiter);
}

Semaphore::Granted Semaphore::grant() noexcept {
    Granted granted;
    for (; taken_ < limit_ && !waiters_.empty(); ++taken_) {
        waiters_.front()->granted_ = true;
        granted.waiters_.splice(granted.waiters_.end(), waiters_, waiters_.begin());
    }
    return granted;
}

Semaphore::Granted Semaphore::handOver() noexcept {
    const std::scoped_lock lock{lock_};
    --taken_;
    return grant();
}

Semaphore::Granted Semaphore::admitWaiters() noexcept {
    const std::scoped_lock lock{lock_};
    return grant();
}

bool Semaphore::hasPlace(const Waiter& waiter) const noexcept {
    const std::scoped_lock lock{lock_};
    return waiter.granted_;
}

bool Semaphore::leave(Waiter& waiter) noexcept {
    Waiters left;
    const std::scoped_lock lock{lock_};
    if (!waiter.granted_) {
        left.splice(left.end(), waiters_, waiter.position_);
    }
    return waiter.granted_;
}

void Semaphore::settle(Lease& lease) noexcept {
    if (lease.room_ > 0) {
        const std::scoped_lock lock{lock_};
        taken_ -= lease.spare_;
        --openLeases_;
        lease = {};
    }
}

void Semaphore::setLimit(int limit) noexcept {
    const std::scoped_lock lock{lock_};
    limit_ = limit;
}

void Semaphore::resize(int limit) noexcept {
    setLimit(limit);
    std::ignore = admitWaiters();
}

SemaphoreStatus Semaphore::status() const noexcept {
    const std::scoped_lock lock{lock_};
    return {limit_, taken_, static_cast<int>(waiters_.size())};
}

}  // namespace switchyard
