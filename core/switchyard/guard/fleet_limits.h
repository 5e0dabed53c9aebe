#pragma once

#include <switchyard/limit/fleet_limiter.h>
#include <switchyard/policy/route_policy.h>

#include <memory>
#include <mutex>

namespace switchyard::detail {

/// The limits of one registry that have `scope: fleet`, for whoever brings their leases. Thread-safe.
class FleetLimits {
public:
    using All = ByName<std::shared_ptr<FleetLimiter>>;

    [[nodiscard]] std::shared_ptr<FleetLimiter> add(const std::string& resource, const LimitPolicy& policy) {
        const std::scoped_lock lock{mutex_};
        ++version_;
        // Every running instance adds it at once, so where their number is known, that says what each may have.
        std::int64_t instances = 0;
        for (const auto& [name, limiter] : all_) {
            instances = std::max(instances, limiter->status({}).instances);
        }
        return all_[resource] = std::make_shared<FleetLimiter>(
                   policy, instances > 0 ? 0.9 / static_cast<double>(instances) : startShare_);
    }

    void remove(const std::string& resource) {
        const std::scoped_lock lock{mutex_};
        version_ += all_.erase(resource);
    }

    /// Until this is called there is no fleet, and each limit is this process's alone.
    void joinFleet(double startShare, TimePoint now) {
        const std::scoped_lock lock{mutex_};
        startShare_ = startShare;
        hasFleet_ = true;
        for (const auto& [resource, limiter] : all_) {
            limiter->take({.share = startShare}, now);
        }
    }

    [[nodiscard]] bool hasFleet() const {
        const std::scoped_lock lock{mutex_};
        return hasFleet_;
    }

    /// Empty if they are as they were at that version, which is brought up to date.
    [[nodiscard]] std::optional<All> since(std::uint64_t& version) const {
        const std::scoped_lock lock{mutex_};
        return std::exchange(version, version_) == version_ ? std::nullopt : std::optional{all_};
    }

private:
    mutable std::mutex mutex_;
    All all_;
    std::uint64_t version_ = 0;
    double startShare_ = 1;
    bool hasFleet_ = false;
};

}  // namespace switchyard::detail
