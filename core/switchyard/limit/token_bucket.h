#pragma once

#include <switchyard/base/spin_lock.h>
#include <switchyard/limit/limit_decision.h>
#include <switchyard/limit/rate_scale.h>

namespace switchyard {

/// Admits at most `burst + rate × t` permits in any span `t`. It starts full. Thread-safe.
///
/// With a warm-up, a permit takes three times its size from a cold bucket. That falls to its own size over the warm-up
/// time, so both rate and burst climb from a third. It is cold at first, and after as long without a call.
class TokenBucket {
public:
    /// Permits set aside for one processor, which spends them without touching shared memory. Its owner guards it.
    /// They count as still in the bucket until it is settled, so leasing never admits more than the limit.
    class Lease {
    public:
        [[nodiscard]] bool trySpend(TimePoint now, std::int64_t cost) noexcept {
            if (left_ < cost || cost <= 0) {
                return false;
            }
            left_ -= cost;
            latest_ = std::max(latest_, now);
            fullAt_ = std::max(fullAt_, scale::positionOf(now, rate_)) + scale::sizeOf(cost, rate_);
            return true;
        }

    private:
        friend TokenBucket;
        std::int64_t left_ = 0;
        std::int64_t granted_ = 0;
        Rate rate_;
        TimePoint latest_;
        scale::Position fullAt_ = 0;
    };

    /// Throws `ConfigError` for values out of range.
    TokenBucket(Rate rate, std::int64_t burst, Duration warmUp = {});

    /// With some `patience`, permits that will be there by then are reserved rather than refused.
    [[nodiscard]] LimitDecision tryAcquire(TimePoint now, std::int64_t cost = 1, Duration patience = {}) noexcept;
    /// Gives back a reservation for `readyAt`, unless a later one has been placed behind it.
    void cancel(TimePoint readyAt) noexcept;

    /// `tryAcquire` for the owner of a lease that has run out. Renews it while permits are plentiful.
    [[nodiscard]] LimitDecision acquireAndRenew(Lease& lease, TimePoint now, std::int64_t cost,
                                                Duration patience) noexcept;
    void settle(Lease& lease) noexcept;

    /// Keeps what has been spent, up to the new burst, and how warm it is. Every lease must be settled.
    void configure(Rate rate, std::int64_t burst, Duration warmUp, TimePoint now);

    [[nodiscard]] Duration untilRoom(TimePoint now, std::int64_t cost = 1) const noexcept;
    /// Permits not yet refilled, rounded up. More than the burst while calls wait.
    [[nodiscard]] std::int64_t spent(TimePoint now) const noexcept;
    /// Leaves it warm.
    void setSpent(std::int64_t permits, TimePoint now) noexcept;
    /// The share of its rate that it gives now.
    [[nodiscard]] Percent warmth(TimePoint now) const noexcept;

private:
    [[nodiscard]] scale::Position shortfall(TimePoint now, std::int64_t permits) const noexcept;
    [[nodiscard]] Duration timeToRoom(TimePoint now, std::int64_t cost) const noexcept;
    [[nodiscard]] Percent warmthAt(TimePoint now) const noexcept;
    scale::Position charge(TimePoint now, std::int64_t cost) noexcept;
    LimitDecision take(TimePoint asked, std::int64_t cost, Duration patience) noexcept;
    void takeBack(Lease& lease) noexcept;

    mutable SpinLock lock_;
    Rate rate_;
    std::int64_t burst_ = 0;
    std::int64_t leaseSize_ = 0;
    std::int64_t leased_ = 0;
    Duration warmUp_{};
    scale::Position fullAt_ = 0;
    scale::Position lastReserved_ = 0;
    /// A thread may be held up after reading the time. Judged by that time, the bucket would seem emptier than it is.
    TimePoint latest_;
    TimePoint lastReservedFor_;
    TimePoint warmingSince_;
    TimePoint coldAt_ = TimePoint::min();
};

}  // namespace switchyard
