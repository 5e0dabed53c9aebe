#pragma once

#include <switchyard/policy/resource_policy.h>

#include <map>
#include <vector>

namespace switchyard {

template <class Value>
using ByName = std::map<std::string, Value, std::less<>>;

/// Each pool's share of a group. They add up to 100%, and a pool that is left out gets nothing.
using Weights = ByName<Percent>;

struct PoolPolicy {
    std::vector<std::string> endpoints{};
    /// The pool that takes a call which this pool's breaker or bulkhead refuses.
    std::string backup{};
    bool operator==(const PoolPolicy&) const = default;
};

struct GroupPolicy {
    std::string name{};
    /// A request belongs to the group if each of these attributes has one of its values.
    ByName<std::vector<std::string>> match{};
    Weights weights{};
    /// Changing a pinned group's weights needs force.
    bool pinned = false;
    bool operator==(const GroupPolicy&) const = default;
};

struct RoutePolicy {
    /// The attribute whose value always gets the same pool.
    std::string sticky{};
    std::string stable = "production";
    std::string candidate = "grey";
    ByName<PoolPolicy> pools{};
    /// The first that matches wins.
    std::vector<GroupPolicy> groups{};

    [[nodiscard]] const GroupPolicy* findGroup(std::string_view name) const;
    /// Unless the last group takes every request, adds one named `default` that sends the rest to the stable pool.
    [[nodiscard]] RoutePolicy withDefaultGroup() const;
    bool operator==(const RoutePolicy&) const = default;
};

[[nodiscard]] Percent weightOf(const Weights& weights, std::string_view pool);
[[nodiscard]] Weights withoutZeros(Weights weights);
/// `grey 5%, production 95%`
[[nodiscard]] std::string describe(const Weights& weights);

}  // namespace switchyard
