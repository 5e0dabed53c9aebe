#include <switchyard/bulkhead/semaphore.h>

#include <mutex>

namespace switchyard {

bool Semaphore::tryAcquire() noexcept {
    const std::scoped_lock lock{lock_};
    if (taken_ >= limit_) {
        return false;
    }
    ++taken_;
    return true;
}

void Semaphore::release() noexcept {
    const std::scoped_lock lock{lock_};
    --taken_;
}

Semaphore::Answer Semaphore::acquireAndOpen(Lease& lease) noexcept {
    const std::scoped_lock lock{lock_};
    if (taken_ >= limit_) {
        return openLeases_ > 0 ? Answer::RecallLeases : Answer::Full;
    }
    ++taken_;
    if (lease.room_ == 0 && taken_ <= limit_ / 2) {
        constexpr int mostSpare = 4;
        lease.room_ = mostSpare;
        ++openLeases_;
    }
    return Answer::Acquired;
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

}  // namespace switchyard
