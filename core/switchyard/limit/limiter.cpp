#include <switchyard/limit/limiter.h>

namespace switchyard {

void Limiter::configure(const std::optional<LimitPolicy>& policy, TimePoint now) {
    if (policy == policy_) {
        return;
    }
    const bool wasOn = policy_.has_value();
    const bool wasBucket = usesBucket();
    const std::int64_t spent = wasBucket ? bucket_.spent(now) : window_.spent(now);
    policy_ = policy;
    if (!policy) {
        return;
    }
    const bool switched = wasOn && wasBucket != usesBucket();
    if (usesBucket()) {
        bucket_.configure(policy->rate, policy->burst.value_or(policy->rate.permits), now);
        if (switched) {
            bucket_.setSpent(spent, now);
        }
    } else {
        const bool fixed = policy->algorithm == LimitAlgorithm::FixedWindow;
        window_.configure(fixed ? WindowLimiter::Kind::Fixed : WindowLimiter::Kind::Sliding, policy->rate, now);
        if (switched) {
            window_.setSpent(spent, now);
        }
    }
}

}  // namespace switchyard
