#pragma once

#include <switchyard/policy/match.h>
#include <switchyard/policy/resource_policy.h>

#include <map>
#include <vector>

namespace switchyard {

template <class Value>
using ByName = std::map<std::string, Value, std::less<>>;

/// Each pool's share of a group. They add up to 100%, and a pool that is left out gets nothing.
using Weights = ByName<Percent>;

/// Takes a failing machine out of its pool, with a breaker for each.
struct EjectionPolicy {
    BreakerPolicy breaker{.consecutiveFailures = 5, .probes = 1, .probeTimeout = std::chrono::hours{24}};
    /// Of the pool's machines, rounded down.
    Percent atMost{67};
    bool operator==(const EjectionPolicy&) const = default;
};

struct HealthPolicy {
    /// Asked for with GET, and answered 2xx or 3xx by a healthy machine. Without one, it need only take a connection.
    std::string path{};
    Duration every = std::chrono::seconds{2};
    Duration timeout = std::chrono::seconds{1};
    /// In a row, to leave the pool and to come back.
    int fails = 2;
    int passes = 2;
    bool operator==(const HealthPolicy&) const = default;
};

struct PoolPolicy {
    std::vector<std::string> endpoints{};
    /// The pool that takes a call which this pool refuses, or has no machine left for.
    std::string backup{};
    std::optional<EjectionPolicy> eject = EjectionPolicy{};
    std::optional<HealthPolicy> health{};
    /// The time over which a machine that is new or back grows to its full share.
    Duration slowStart{};
    /// If set, each address of an endpoint's name is a machine of its own.
    std::optional<Duration> resolveEvery{};
    /// Those of the endpoints that get no new calls.
    std::set<std::string, std::less<>> draining{};
    bool operator==(const PoolPolicy&) const = default;
};

struct GroupPolicy {
    std::string name{};
    /// A request belongs to the group if each of these attributes matches.
    ByName<Match> match{};
    Weights weights{};
    /// Changing a pinned group's weights, or taking requests from it, needs force.
    bool pinned = false;
    bool operator==(const GroupPolicy&) const = default;
};

/// Puts the requests with one sticky key in a group, whatever they match.
struct Placement {
    std::string group{};
    /// Also those that match a pinned group.
    bool overPinned = false;
    bool operator==(const Placement&) const = default;
};

/// The smallest differences between the candidate pool and the stable one that matter.
struct VerdictPolicy {
    /// In the odds of a failure, or of a 4xx answer.
    Percent moreErrors{100};
    /// Latency must grow by both.
    Percent slowerBy{25};
    Duration slowerByAtLeast = std::chrono::milliseconds{5};
    bool operator==(const VerdictPolicy&) const = default;
};

struct RoutePolicy {
    /// The attribute whose value always gets the same pool.
    std::string sticky{};
    std::string stable = "production";
    std::string candidate = "grey";
    ByName<PoolPolicy> pools{};
    /// The first that matches wins.
    std::vector<GroupPolicy> groups{};
    /// By sticky key.
    ByName<Placement> customers{};
    /// Whether a request's pool header is believed.
    bool followPool = false;
    VerdictPolicy verdict{};

    [[nodiscard]] const GroupPolicy* findGroup(std::string_view name) const;
    /// Unless the last group takes every request, adds one named `default` that sends the rest to the stable pool.
    [[nodiscard]] RoutePolicy withDefaultGroup() const;
    /// With the candidate's share moved to the stable pool.
    [[nodiscard]] Weights withoutCandidate(Weights weights) const;
    bool operator==(const RoutePolicy&) const = default;
};

[[nodiscard]] Percent weightOf(const Weights& weights, std::string_view pool);
[[nodiscard]] Weights withoutZeros(Weights weights);
/// `grey 5%, production 95%`
[[nodiscard]] std::string describe(const Weights& weights);
/// `x-tier = vip, gold; path = /api*`
[[nodiscard]] std::string describe(const ByName<Match>& match);

}  // namespace switchyard
