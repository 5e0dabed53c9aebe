#pragma once

#include <switchyard/guard/call_options.h>
#include <switchyard/guard/fleet_limits.h>
#include <switchyard/guard/report.h>

#include <atomic>

namespace switchyard::detail {

/// A resource's rate limit: one allowance, one for each key, or a part of its fleet's. What the first two have spent is
/// kept while they are not in use. `configure` needs every lane held, and the rest any one lane or the resource's
/// mutex.
class ResourceLimit {
public:
    ResourceLimit(TimePoint windowOrigin, std::uint64_t seed) : origin_{windowOrigin}, seed_{seed} {}

    [[nodiscard]] LimitDecision acquire(Limiter::Lease& lease, const CallOptions& options, TimePoint now,
                                        Duration patience);
    void cancel(std::string_view key, TimePoint readyAt);
    void settle(Limiter::Lease& lease) noexcept;

    /// A limit for the fleet is listed there under the resource's name.
    void configure(const std::optional<LimitPolicy>& policy, TimePoint now, FleetLimits& list,
                   const std::string& resource);
    [[nodiscard]] std::optional<LimitReport> report(TimePoint now);

    // These two need no lock.
    [[nodiscard]] bool isKeyed() const noexcept { return isKeyed_.load(std::memory_order_relaxed); }
    /// When the resource's latest `blockFor` ends, or the earliest time if there has been none.
    [[nodiscard]] TimePoint blockedUntil() const noexcept { return blockedUntil_.load(); }

private:
    TimePoint origin_;
    std::uint64_t seed_;
    std::optional<LimitPolicy> policy_;
    std::unique_ptr<Limiter> whole_;
    std::unique_ptr<KeyedLimiter> keyed_;
    std::shared_ptr<FleetLimiter> fleet_;
    std::atomic<bool> isKeyed_{false};
    std::atomic<TimePoint> blockedUntil_{TimePoint::min()};
};

}  // namespace switchyard::detail
