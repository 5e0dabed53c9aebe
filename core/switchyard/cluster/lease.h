#pragma once

#include <switchyard/cluster/redis_connection.h>
#include <switchyard/limit/fleet_limiter.h>

namespace switchyard::redis {

/// What all the leases of one instance have in common.
struct Tenant {
    RedisConfig config;
    std::string service;
    /// Unique to the process.
    std::string id;
    /// The digest by which Redis knows the script.
    std::string script{};
};

/// One limit's side of the talk with the script: when to ask, what to ask, and what the answer means. It does no I/O.
class Lease {
public:
    static constexpr std::chrono::seconds lifetime{1};

    /// The tenant must outlive it.
    Lease(const Tenant& tenant, const std::string& resource, std::shared_ptr<FleetLimiter> limiter, TimePoint now);

    [[nodiscard]] const std::shared_ptr<FleetLimiter>& limiter() const { return limiter_; }
    /// When it has grown old, or is half spent.
    [[nodiscard]] bool isDue(TimePoint now) const;
    [[nodiscard]] Command renewal(TimePoint now);
    [[nodiscard]] Command farewell() const;
    /// Returns false for an answer that is not the script's.
    [[nodiscard]] bool take(const Reply& reply, TimePoint now);
    void fallBack(TimePoint now);

private:
    /// Longer in a larger fleet, which bounds what Redis is asked.
    [[nodiscard]] Duration shortestGap() const;
    [[nodiscard]] Command command(const char* mode, std::int64_t spent) const;

    const Tenant* tenant_;
    std::string key_;
    std::shared_ptr<FleetLimiter> limiter_;
    bool isNew_ = true;
    TimePoint askedAt_;
    /// At that time.
    FleetLimiter::Reading reading_;
    double demand_ = 0;
    std::int64_t granted_ = 0;
    std::int64_t share_ = 0;
    std::int64_t instances_ = 1;
};

}  // namespace switchyard::redis
