#pragma once

#include <switchyard/limit/limiter.h>

namespace switchyard {

struct FleetLimitStatus {
    /// Otherwise it is on its share.
    bool leased = false;
    /// Of the limit, in millionths: what it may use without a lease.
    std::int64_t sharePpm = 0;
    /// That share the limit, as last heard.
    std::int64_t instances = 0;
};

/// One instance's part of a limit that its fleet shares. It spends the permits that it has been leased and, with no
/// lease, a share of the rate. It never waits for whoever brings the leases. Thread-safe.
class FleetLimiter {
public:
    /// What it has seen. The counts are since the start.
    struct Reading {
        double perSecond = 0;
        /// Of the whole fleet.
        double burst = 0;
        std::int64_t asked = 0;
        /// Under leases.
        std::int64_t spent = 0;
        /// Of the present lease.
        std::int64_t left = 0;
        bool leased = false;
        double share = 0;
        /// The dearest call of the last few seconds.
        std::int64_t dearest = 1;
    };

    struct Grant {
        /// `spent` may rise to this.
        std::int64_t upTo = 0;
        /// A time that has passed leaves it on its share.
        TimePoint until = TimePoint::min();
        double share = 0;
        std::int64_t instances = 0;
    };

    /// Leases cover this much of the rate between them, so no burst is smaller.
    static constexpr double leastBurstSeconds = 0.3;

    FleetLimiter(const LimitPolicy& policy, double share) : share_{share} { configure(policy); }

    [[nodiscard]] LimitDecision tryAcquire(TimePoint now, std::int64_t cost) noexcept;

    void configure(const LimitPolicy& policy) noexcept;
    [[nodiscard]] Reading read(TimePoint now) const noexcept;
    void take(const Grant& grant, TimePoint now) noexcept;
    /// Ends the lease early.
    void fallBack(TimePoint now) noexcept;

    /// Its part of the burst, and how much of that is in use.
    [[nodiscard]] LimiterStatus usage(TimePoint now) noexcept;
    [[nodiscard]] FleetLimitStatus status(TimePoint now) const noexcept;

private:
    void refill(TimePoint now, double cost) noexcept;
    [[nodiscard]] LimitDecision refusal(double missing) const noexcept;

    mutable SpinLock lock_;
    std::int64_t asked_ = 0;
    std::int64_t spent_ = 0;
    std::int64_t upTo_ = 0;
    TimePoint leaseEnd_ = TimePoint::min();
    double perSecond_ = 0;
    double burst_ = 0;
    double share_;
    /// The share's bucket. It is full at the start, and empty when a lease ends.
    double permits_ = 0;
    TimePoint refilledAt_ = TimePoint::min();
    std::int64_t dearest_ = 1;
    TimePoint dearestUntil_;
    std::int64_t instances_ = 0;
};

}  // namespace switchyard
