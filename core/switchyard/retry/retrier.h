#pragma once

#include <switchyard/base/random.h>
#include <switchyard/policy/resource_policy.h>
#include <switchyard/stats/ring.h>

namespace switchyard {

/// Over the last ten seconds.
struct RetryStatus {
    std::int64_t retries = 0;
    std::int64_t budget = 0;
};

/// Random, from zero to `first` doubled that many times, and at most `longest`.
[[nodiscard]] Duration jitteredBackoff(Duration first, int doublings, Duration longest, Random& random);

/// Decides whether and when a failed attempt is tried again, within a budget shared by all its calls. Thread-safe.
class Retrier {
public:
    /// Without a policy nothing is retried. `random` must outlive it. Throws `ConfigError` for values out of range.
    explicit Retrier(Random& random, const std::optional<RetryPolicy>& policy = {}) : random_{&random} {
        configure(policy);
    }

    /// Keeps what has been used of the budget.
    void configure(const std::optional<RetryPolicy>& policy);
    [[nodiscard]] bool enabled() const noexcept { return enabled_.load(std::memory_order_relaxed); }

    /// Each call that could be retried earns a share of a retry.
    void noteCall(TimePoint now);
    /// When the next attempt starts, which is after any pause that the dependency asked for. Empty if the attempts or
    /// the budget are used up, that pause is too long, or it would miss the deadline.
    [[nodiscard]] std::optional<TimePoint> planRetry(int attemptsMade, TimePoint now, TimePoint deadline = never,
                                                     Duration retryAfter = {});

    [[nodiscard]] RetryStatus status(TimePoint now);

private:
    struct Usage {
        std::int64_t calls = 0;
        std::int64_t retries = 0;
        Usage& operator+=(const Usage& other);
    };

    Usage& usageAt(TimePoint now);
    [[nodiscard]] RetryStatus usageUnder(const RetryPolicy& policy) const;

    Random* random_;
    std::atomic<bool> enabled_{false};
    SpinLock lock_;
    std::optional<RetryPolicy> policy_;
    Ring<Usage> seconds_{10};
    std::int64_t second_ = 0;
};

}  // namespace switchyard
