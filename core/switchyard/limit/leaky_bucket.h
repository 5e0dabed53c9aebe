#pragma once

#include <switchyard/base/spin_lock.h>
#include <switchyard/limit/limit_decision.h>
#include <switchyard/limit/rate_scale.h>

namespace switchyard {

/// Gives each call a turn, evenly spaced and in order of arrival. A call that costs several permits puts off the next
/// turn by as many spaces. Turns are points in time, so one caller that wakes late delays no other. Thread-safe.
class LeakyBucket {
public:
    /// At most `queue` permits lie between now and a turn. Throws `ConfigError` for values out of range.
    LeakyBucket(Rate rate, std::int64_t queue);

    /// Admits a call whose turn is now, and reserves a later one that is within its patience.
    [[nodiscard]] LimitDecision tryAcquire(TimePoint asked, std::int64_t cost = 1,
                                           Duration patience = LimitDecision::endless) noexcept;
    /// Gives back the turn at `readyAt`, unless a later one has been placed behind it.
    void cancel(TimePoint readyAt) noexcept;

    /// Calls that wait keep their turns, and new ones come after them.
    void configure(Rate rate, std::int64_t queue, TimePoint now);

    /// Until a call would not have to wait.
    [[nodiscard]] Duration untilRoom(TimePoint now) const noexcept;
    /// Permits between now and the next free turn, rounded up.
    [[nodiscard]] std::int64_t spent(TimePoint now) const noexcept;
    /// Counts as at most one, since calls that have passed do not queue.
    void setSpent(std::int64_t permits, TimePoint now) noexcept;

private:
    [[nodiscard]] scale::Position queuedAt(TimePoint now) const noexcept;

    mutable SpinLock lock_;
    Rate rate_;
    std::int64_t queue_ = 0;
    scale::Position nextTurn_ = 0;
    scale::Position lastSize_ = 0;
    TimePoint lastTurn_;
    /// A thread may be held up after reading the time, and is judged by the latest that any has read.
    TimePoint latest_;
    /// The queue at the last change, which drains at the rate it had then.
    struct Carried {
        std::int64_t permits = 0;
        TimePoint from{};
        TimePoint until{};
    } carried_;
};

}  // namespace switchyard
