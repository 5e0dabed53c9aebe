#pragma once

#include <switchyard/base/alarm.h>
#include <switchyard/protocol/scopes.h>
#include <switchyard/route/router.h>

namespace switchyard {

struct Identity {
    std::string service;
    std::string instance;
    /// New with each start of the process.
    std::string boot;
    std::string version;
};

/// How a reply follows on from the cursor that was sent.
enum class Continuity : std::uint8_t { First, Continued, Gap, Restarted };

constexpr auto namesOf(Continuity /*tag*/) {
    return std::to_array<std::string_view>({"first", "continued", "gap", "restarted"});
}

struct ClusterStatus {
    /// The same for agents with the same members and prefix.
    std::string id;
    /// Of the service's overrides.
    std::string revision;
    bool inSync = false;

    bool operator==(const ClusterStatus&) const = default;
};

/// What changes only with the config, an operator's act or the reach of etcd.
struct Setup : Layers {
    /// In force.
    ByName<RoutePolicy> routes{};
    InactiveOverrides inactive{};
    /// What the config file says for each overridden group, by `ROUTE/GROUP`.
    ByName<Weights> fileWeights{};
    /// The same for each resource with a policy override.
    ByName<ResourcePolicy> filePolicies{};
    /// Empty without etcd.
    std::optional<ClusterStatus> cluster{};

    [[nodiscard]] bool isInSync() const { return cluster && cluster->inSync; }
};

/// The reply to a poll.
struct Status {
    Identity agent;
    std::string tokenName;
    Role role = Role::Viewer;
    WallTime time;
    /// The agent's monotonic clock. Its whole seconds are the numbers of the seconds.
    std::chrono::milliseconds clock{};
    std::string cursor;
    Continuity continuity = Continuity::First;
    /// Their policies come only with the setup.
    std::vector<ResourceReport> resources;
    /// Resources whose breaker is in a state that this version does not know.
    std::set<std::string> unknownStates;
    RouteReport routing;
    std::vector<Event> events;
    /// Only when it has changed since the cursor.
    std::optional<Setup> setup;
    std::vector<Alarm> alarms;
};

}  // namespace switchyard
