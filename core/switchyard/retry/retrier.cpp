#include <switchyard/retry/retrier.h>

#include <switchyard/policy/validate.h>

#include <cmath>

namespace switchyard {

Duration jitteredBackoff(Duration first, int doublings, Duration longest, Random& random) {
    const double doubled = std::ldexp(static_cast<double>(first.count()), doublings);
    return Duration{random.upTo(static_cast<std::int64_t>(std::min(doubled, static_cast<double>(longest.count()))))};
}

Retrier::Usage& Retrier::Usage::operator+=(const Usage& other) {
    calls += other.calls;
    retries += other.retries;
    return *this;
}

void Retrier::configure(const std::optional<RetryPolicy>& policy) {
    if (policy) {
        validate(*policy);
    }
    const std::scoped_lock lock{lock_};
    policy_ = policy;
    enabled_.store(policy.has_value(), std::memory_order_relaxed);
}

Retrier::Usage& Retrier::usageAt(TimePoint now) {
    second_ = std::max(second_, now.time_since_epoch() / std::chrono::seconds{1});
    return seconds_.at(second_);
}

void Retrier::noteCall(TimePoint now) {
    const std::scoped_lock lock{lock_};
    ++usageAt(now).calls;
}

RetryStatus Retrier::usageUnder(const RetryPolicy& policy) const {
    const Usage recent = seconds_.sum(second_);
    const std::int64_t forLoneCall = policy.attempts - 1;
    return {recent.retries, std::max(forLoneCall, recent.calls * policy.budget.tenths / Percent::whole)};
}

RetryStatus Retrier::status(TimePoint now) {
    const std::scoped_lock lock{lock_};
    usageAt(now);
    return policy_ ? usageUnder(*policy_) : RetryStatus{};
}

std::optional<TimePoint> Retrier::planRetry(int attemptsMade, TimePoint now, TimePoint deadline, Duration retryAfter) {
    const std::scoped_lock lock{lock_};
    if (!policy_ || attemptsMade >= policy_->attempts || retryAfter > policy_->maxRetryAfter) {
        return std::nullopt;
    }
    const RetryPolicy& policy = *policy_;
    Usage& current = usageAt(now);
    if (const RetryStatus usage = usageUnder(policy); usage.retries >= usage.budget) {
        return std::nullopt;
    }
    // On top of the pause that was asked for, so that all who were told the same do not come back together.
    const TimePoint start = now + std::max(retryAfter, Duration::zero()) +
                            jitteredBackoff(policy.backoff, attemptsMade - 1, policy.maxBackoff, *random_);
    if (start >= deadline) {
        return std::nullopt;
    }
    ++current.retries;
    return start;
}

}  // namespace switchyard
