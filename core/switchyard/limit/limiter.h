#pragma once

#include <switchyard/limit/token_bucket.h>
#include <switchyard/limit/window_limiter.h>

namespace switchyard {

/// A resource's rate limit, whichever algorithm its policy names. What is spent carries over when that changes.
class Limiter {
public:
    struct Lease {
        TokenBucket::Lease ofBucket;
        WindowLimiter::Lease ofWindow;
    };

    explicit Limiter(TimePoint windowOrigin) : window_{WindowLimiter::Kind::Fixed, Rate{}, windowOrigin} {}

    /// Thread-safe, given a lease for each thread. `cost` is not negative.
    [[nodiscard]] LimitDecision acquire(Lease& lease, TimePoint now, std::int64_t cost, Duration patience) noexcept {
        if (!policy_ || lease.ofBucket.trySpend(now, cost) || lease.ofWindow.trySpend(now, cost)) {
            return {};
        }
        return usesBucket() ? bucket_.acquireAndRenew(lease.ofBucket, now, cost, std::min(patience, policy_->maxWait))
                            : window_.acquireAndRenew(lease.ofWindow, now, cost);
    }
    void settle(Lease& lease) noexcept {
        bucket_.settle(lease.ofBucket);
        window_.settle(lease.ofWindow);
    }
    void cancel(TimePoint readyAt, std::int64_t cost) noexcept { bucket_.cancel(readyAt, cost); }

    /// Every lease must be settled, and no thread may be in `acquire`.
    void configure(const std::optional<LimitPolicy>& policy, TimePoint now);

private:
    [[nodiscard]] bool usesBucket() const noexcept {
        return policy_ && policy_->algorithm == LimitAlgorithm::TokenBucket;
    }

    std::optional<LimitPolicy> policy_;
    // On lines of their own, so that writing to them does not slow the readers of the policy.
    alignas(128) TokenBucket bucket_{Rate{}, 0};
    WindowLimiter window_;
};

}  // namespace switchyard
