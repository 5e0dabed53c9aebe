#pragma once

#include <switchyard/base/spin_lock.h>
#include <switchyard/limit/limit_decision.h>
#include <switchyard/policy/limit_policy.h>
#include <switchyard/stats/ring.h>

namespace switchyard {

/// A limit on a ring of slices. Thread-safe.
///
/// A fixed window is one slice. A sliding window has several and also counts the slice that is sliding out, so it never
/// admits more than its limit in any span of its length, and may free room one slice late.
class WindowLimiter {
public:
    enum class Kind : std::uint8_t { Fixed, Sliding };

    struct Shape {
        Kind kind = Kind::Sliding;
        /// These two are for a sliding window. A smooth one admits no more than a slice's share in it, rounded up.
        int slices = LimitPolicy::usualSlices;
        bool smooth = false;
    };

    /// Permits of one slice, set aside for one processor, which spends them without touching shared memory. Its owner
    /// guards it. They count as spent until it is settled.
    class Lease {
    public:
        [[nodiscard]] bool trySpend(TimePoint now, std::int64_t cost) noexcept {
            if (left_ < cost || cost <= 0 || now >= sliceEnd_) {
                return false;
            }
            left_ -= cost;
            return true;
        }

    private:
        friend WindowLimiter;
        std::int64_t left_ = 0;
        TimePoint sliceEnd_ = TimePoint::min();
        std::int64_t slice_ = 0;
    };

    /// Windows begin at whole periods from `origin`. Throws `ConfigError` for values out of range.
    WindowLimiter(Shape shape, Rate rate, TimePoint origin = {});

    [[nodiscard]] LimitDecision tryAcquire(TimePoint now, std::int64_t cost = 1) noexcept;

    /// `tryAcquire` for the owner of a lease that has run out. Renews it while permits are plentiful.
    [[nodiscard]] LimitDecision acquireAndRenew(Lease& lease, TimePoint now, std::int64_t cost) noexcept;
    void settle(Lease& lease) noexcept;

    /// Keeps what has been spent. Every lease must be settled.
    void configure(Shape shape, Rate rate, TimePoint now);
    [[nodiscard]] Duration untilRoom(TimePoint now, std::int64_t cost = 1) noexcept;
    [[nodiscard]] std::int64_t spent(TimePoint now) noexcept;
    void setSpent(std::int64_t permits, TimePoint now);

private:
    void slideTo(TimePoint now) noexcept;
    [[nodiscard]] Duration timeToRoom(TimePoint now, std::int64_t cost) noexcept;
    LimitDecision take(TimePoint now, std::int64_t cost) noexcept;
    void takeBack(Lease& lease) noexcept;
    void restart(std::int64_t permits, TimePoint now);

    SpinLock lock_;
    TimePoint origin_;
    std::int64_t limit_ = 0;
    std::int64_t sliceLimit_ = 0;
    Duration sliceLength_ = std::chrono::seconds{1};
    Ring<std::int64_t> slices_{1};
    std::int64_t slice_ = 0;
    TimePoint sliceEnd_ = TimePoint::min();
    /// Of the slices in the window, the current one included.
    std::int64_t spent_ = 0;
    std::int64_t spentInSlice_ = 0;
    int openLeases_ = 0;
    /// The last answer of `timeToRoom`, since under a flood every call asks the same.
    struct {
        std::int64_t missing = 0;
        TimePoint roomAt;
    } lastRefusal_;
};

}  // namespace switchyard
