#pragma once

#include <switchyard/base/spin_lock.h>

#include <cstdint>
#include <limits>

namespace switchyard {

/// Lets at most `limit` calls be inside at once, and never waits. Thread-safe.
class Semaphore {
public:
    static constexpr int unlimited = std::numeric_limits<int>::max();

    /// Where one processor keeps released permits for its next calls, while they are plentiful. Its owner guards it.
    class Lease {
        friend Semaphore;
        int spare_ = 0;
        /// Zero while permits are scarce.
        int room_ = 0;
    };

    enum class Answer : std::uint8_t { Acquired, Full, RecallLeases };

    explicit Semaphore(int limit = unlimited) : limit_{limit} {}

    [[nodiscard]] bool tryAcquire() noexcept;
    void release() noexcept;

    /// After `RecallLeases`, settle them all and ask again.
    [[nodiscard]] Answer tryAcquire(Lease& lease) noexcept {
        if (lease.spare_ > 0) [[likely]] {
            --lease.spare_;
            return Answer::Acquired;
        }
        return acquireAndOpen(lease);
    }
    void release(Lease& lease) noexcept {
        if (lease.spare_ < lease.room_) [[likely]] {
            ++lease.spare_;
        } else {
            release();
        }
    }
    void settle(Lease& lease) noexcept;

    /// Calls already inside stay, and count against the new limit. Every lease must be settled.
    void setLimit(int limit) noexcept;

private:
    Answer acquireAndOpen(Lease& lease) noexcept;

    SpinLock lock_;
    int limit_;
    /// Inside, or spare in a lease.
    int taken_ = 0;
    int openLeases_ = 0;
};

}  // namespace switchyard
