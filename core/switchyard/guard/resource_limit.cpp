#include <switchyard/guard/resource_limit.h>

namespace switchyard::detail {

LimitDecision ResourceLimit::acquire(Limiter::Lease& lease, const CallOptions& options, TimePoint now,
                                     Duration patience) {
    const std::int64_t cost = std::max<std::int64_t>(options.cost, 0);
    if (!policy_) {
        return {};
    }
    if (fleet_) {
        return fleet_->tryAcquire(now, cost);
    }
    if (isKeyed()) {
        LimitDecision decision = keyed_->tryAcquire(options.key, now, cost, patience);
        decision.startsBlock = false;
        return decision;
    }
    const LimitDecision decision = whole_->acquire(&lease, now, cost, patience);
    if (decision.startsBlock) {
        blockedUntil_ = now + policy_->blockFor;
    }
    return decision;
}

void ResourceLimit::cancel(std::string_view key, TimePoint readyAt) {
    if (isKeyed()) {
        keyed_->cancel(key, readyAt);
    } else if (whole_) {
        whole_->cancel(readyAt);
    }
}

void ResourceLimit::settle(Limiter::Lease& lease) noexcept {
    if (whole_) {
        whole_->settle(lease);
    }
}

void ResourceLimit::configure(const std::optional<LimitPolicy>& policy, TimePoint now, FleetLimits& list,
                              const std::string& resource) {
    if (policy == policy_) {
        return;
    }
    policy_ = policy;
    isKeyed_ = policy && !policy->per.empty();
    blockedUntil_ = TimePoint::min();
    if (policy && policy->scope == LimitScope::Fleet) {
        fleet_ = fleet_ ? fleet_ : list.add(resource, *policy);
        fleet_->configure(*policy);
        return;
    }
    if (std::exchange(fleet_, nullptr)) {
        list.remove(resource);
    }
    if (!policy) {
        return;
    }
    if (isKeyed() && keyed_) {
        keyed_->configure(*policy, now);
    } else if (isKeyed()) {
        keyed_ = std::make_unique<KeyedLimiter>(*policy, seed_, origin_);
    } else if (!whole_) {
        whole_ = std::make_unique<Limiter>(*policy, origin_);
    } else {
        whole_->configure(*policy, now);
        if (const Duration left = whole_->status(now).blockedFor; left > Duration::zero()) {
            blockedUntil_ = now + left;
        }
    }
}

std::optional<LimitReport> ResourceLimit::report(TimePoint now) {
    if (!policy_) {
        return std::nullopt;
    }
    if (fleet_) {
        return LimitReport{.whole = fleet_->usage(now), .fleet = fleet_->status(now)};
    }
    return isKeyed() ? LimitReport{.keys = keyed_->status(now)} : LimitReport{.whole = whole_->status(now)};
}

}  // namespace switchyard::detail
