#pragma once

#include <atomic>

namespace switchyard {

/// For sections of a few nanoseconds: one atomic instruction when free, where a mutex takes two.
class SpinLock {
public:
    SpinLock() = default;
    /// A copy is free, so that what holds one can be copied while no thread uses it.
    SpinLock(const SpinLock& /*other*/) noexcept {}
    SpinLock& operator=(const SpinLock&) = delete;

    void lock() noexcept {
        if (held_.exchange(true, std::memory_order_acquire)) [[unlikely]] {
            waitAndLock();
        }
    }
    void unlock() noexcept { held_.store(false, std::memory_order_release); }

private:
    void waitAndLock() noexcept;

    std::atomic<bool> held_{false};
};

}  // namespace switchyard
