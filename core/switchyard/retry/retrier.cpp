#include <switchyard/retry/retrier.h>

#include <cmath>

namespace switchyard {

Retrier::Usage& Retrier::Usage::operator+=(const Usage& other) {
    calls += other.calls;
    retries += other.retries;
    return *this;
}

void Retrier::configure(const std::optional<RetryPolicy>& policy) {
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

std::optional<TimePoint> Retrier::planRetry(int attemptsMade, TimePoint now, TimePoint deadline) {
    const std::scoped_lock lock{lock_};
    if (!policy_ || attemptsMade >= policy_->attempts) {
        return std::nullopt;
    }
    const RetryPolicy& policy = *policy_;
    Usage& current = usageAt(now);
    const Usage recent = seconds_.sum(second_);
    const std::int64_t forLoneCall = policy.attempts - 1;
    if (recent.retries >= std::max(forLoneCall, recent.calls * policy.budget.tenths / Percent::whole)) {
        return std::nullopt;
    }
    const double doubled = std::ldexp(static_cast<double>(policy.backoff.count()), attemptsMade - 1);
    const double cap = std::min(doubled, static_cast<double>(policy.maxBackoff.count()));
    const TimePoint start = now + Duration{random_->upTo(static_cast<std::int64_t>(cap))};
    if (start >= deadline) {
        return std::nullopt;
    }
    ++current.retries;
    return start;
}

}  // namespace switchyard
