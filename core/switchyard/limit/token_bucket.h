#pragma once

#include <switchyard/base/spin_lock.h>
#include <switchyard/limit/limit_decision.h>
#include <switchyard/policy/resource_policy.h>

#include <algorithm>

namespace switchyard {

/// Admits at most `burst + rate × t` permits in any span `t`. It starts full. Thread-safe.
///
/// The state is the point at which the bucket will be full again, on a scale where a nanosecond is `rate.permits`
/// long and a permit `rate.per`. So any rate, zero too, is exact in whole numbers.
class TokenBucket {
    __extension__ using Position = __int128;

public:
    /// Permits set aside for one processor, which spends them without touching shared memory. Its owner guards it.
    /// They count as still in the bucket until it is settled, so leasing never admits more than the limit.
    class Lease {
    public:
        [[nodiscard]] bool trySpend(TimePoint now, std::int64_t cost) noexcept {
            if (left_ < cost) {
                return false;
            }
            left_ -= cost;
            fullAt_ = std::max(fullAt_, positionOf(now, rate_)) + sizeOf(cost, rate_);
            return true;
        }

    private:
        friend TokenBucket;
        std::int64_t left_ = 0;
        std::int64_t granted_ = 0;
        Rate rate_;
        Position fullAt_ = 0;
    };

    /// Throws `ConfigError` for values out of range.
    TokenBucket(Rate rate, std::int64_t burst);

    /// With some `patience`, permits that will be there by then are reserved rather than refused.
    [[nodiscard]] LimitDecision tryAcquire(TimePoint now, std::int64_t cost = 1, Duration patience = {}) noexcept;
    /// Gives back a reservation for `readyAt`, unless a later one has been placed behind it.
    void cancel(TimePoint readyAt, std::int64_t cost) noexcept;

    /// `tryAcquire` for the owner of a lease that has run out. Renews it while permits are plentiful.
    [[nodiscard]] LimitDecision acquireAndRenew(Lease& lease, TimePoint now, std::int64_t cost,
                                                Duration patience) noexcept;
    void settle(Lease& lease) noexcept;

    /// Keeps what has been spent, up to the new burst. Every lease must be settled.
    void configure(Rate rate, std::int64_t burst, TimePoint now);
    /// Permits not yet refilled, rounded up.
    [[nodiscard]] std::int64_t spent(TimePoint now) const noexcept;
    void setSpent(std::int64_t permits, TimePoint now) noexcept;

private:
    static Position positionOf(TimePoint time, Rate rate) noexcept {
        return Position{Duration{time.time_since_epoch()}.count()} * rate.permits;
    }
    static Position sizeOf(std::int64_t permits, Rate rate) noexcept { return Position{permits} * rate.per.count(); }

    [[nodiscard]] Position shortfall(TimePoint now, std::int64_t permits) const noexcept;
    LimitDecision take(TimePoint now, std::int64_t cost, Duration patience) noexcept;
    void takeBack(Lease& lease) noexcept;

    mutable SpinLock lock_;
    Rate rate_;
    std::int64_t burst_ = 0;
    std::int64_t leaseSize_ = 0;
    std::int64_t leased_ = 0;
    Position fullAt_ = 0;
    TimePoint lastReservedFor_;
};

}  // namespace switchyard
