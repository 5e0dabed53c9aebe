#pragma once

#include <switchyard/base/signal.h>
#include <switchyard/cluster/lease.h>
#include <switchyard/guard/runtime.h>

namespace switchyard::redis {

/// Brings leases from Redis to every limit of a registry that has `scope: fleet`, on a thread of its own.
class LeaseKeeper {
public:
    /// Waits a moment for the first leases. Throws `ConfigError` for a password or a certificate that cannot be read.
    LeaseKeeper(Tenant tenant, std::shared_ptr<detail::Runtime> runtime);
    LeaseKeeper(const LeaseKeeper&) = delete;
    LeaseKeeper& operator=(const LeaseKeeper&) = delete;
    /// Gives its shares back, if Redis answers soon. The limits go on with theirs.
    ~LeaseKeeper();

private:
    void tick();
    void followLimits();
    void act();
    void connect();
    void renew();
    void fail(const std::string& problem);

    Tenant tenant_;
    std::shared_ptr<detail::Runtime> runtime_;
    net::Url server_;
    std::shared_ptr<net::TlsContext> tls_;
    Signal started_;
    Signal left_;
    net::EventLoop loop_{"yard-redis"};

    // The loop's.
    net::Timer ticker_{loop_};
    std::uint64_t limitsVersion_ = 0;
    ByName<std::shared_ptr<Lease>> leases_;
    std::vector<std::shared_ptr<Lease>> leaving_;
    bool isStopping_ = false;
    std::shared_ptr<Connection> connection_;
    bool isAsking_ = false;
    TimePoint connectAt_;
    /// A short outage raises no alarm, except at the start.
    std::optional<TimePoint> alarmAt_ = TimePoint::min();
};

}  // namespace switchyard::redis
