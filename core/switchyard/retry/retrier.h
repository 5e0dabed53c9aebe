#pragma once

#include <switchyard/base/random.h>
#include <switchyard/policy/resource_policy.h>
#include <switchyard/stats/ring.h>

namespace switchyard {

/// Decides whether and when a failed attempt is tried again, within a budget shared by all its calls. Thread-safe.
class Retrier {
public:
    /// Without a policy nothing is retried. `random` must outlive it.
    explicit Retrier(Random& random) : random_{&random} {}

    void configure(const std::optional<RetryPolicy>& policy);
    [[nodiscard]] bool enabled() const noexcept { return enabled_.load(std::memory_order_relaxed); }

    /// Each call that could be retried earns a share of a retry.
    void noteCall(TimePoint now);
    /// When the next attempt starts. Empty if the attempts or the budget are used up, or it would miss the deadline.
    [[nodiscard]] std::optional<TimePoint> planRetry(int attemptsMade, TimePoint now, TimePoint deadline);

private:
    struct Usage {
        std::int64_t calls = 0;
        std::int64_t retries = 0;
        Usage& operator+=(const Usage& other);
    };

    Usage& usageAt(TimePoint now);

    Random* random_;
    std::atomic<bool> enabled_{false};
    SpinLock lock_;
    std::optional<RetryPolicy> policy_;
    Ring<Usage> seconds_{10};
    std::int64_t second_ = 0;
};

}  // namespace switchyard
