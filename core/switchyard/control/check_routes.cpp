#include <switchyard/control/check_routes.h>

#include <algorithm>
#include <format>

namespace switchyard {
namespace {

Problem movesPinned(const std::string& group) {
    return {409, "pinned", std::format(R"(group "{}" is pinned; moving it needs force)", group)};
}

std::optional<Problem> checkCustomer(const std::string& customer, const RoutePolicy& before, const RoutePolicy& after) {
    const Placement& placement = after.customers.at(customer);
    if (const auto was = before.customers.find(customer); was != before.customers.end() &&
                                                          was->second.group != placement.group &&
                                                          before.findGroup(was->second.group)->pinned) {
        return Problem{
            409, "pinned",
            std::format(R"(the customer is in the pinned group "{}"; moving it needs force)", was->second.group)};
    }
    for (const GroupPolicy& group : after.groups) {
        const auto match = group.match.find(after.sticky);
        const bool isListed = match != group.match.end() && match->second.values.contains(customer);
        if (group.pinned && group.name != placement.group && (placement.overPinned || isListed)) {
            return Problem{409, "pinned",
                           std::format(R"(group "{}" is pinned; taking a customer from it needs over-pinned and force)",
                                       group.name)};
        }
    }
    return std::nullopt;
}

/// For an edit that sets something. A lift returns to the file, which is where the pin is.
std::optional<Problem> checkPinned(const OverrideKey& key, const RoutePolicy& before, const RoutePolicy& after) {
    const std::string name = routeAndRest(key.target).second;
    if (key.kind == OverrideKind::Customer) {
        return checkCustomer(name, before, after);
    }
    if (key.kind == OverrideKind::Drain) {
        return std::nullopt;
    }
    const GroupPolicy* was = before.findGroup(name);
    const auto group = std::ranges::find(after.groups, name, &GroupPolicy::name);
    if (was != nullptr && was->pinned &&
        (withoutZeros(was->weights) != withoutZeros(group->weights) || key.kind == OverrideKind::Group)) {
        return movesPinned(name);
    }
    const auto shadowed = std::find_if(group + 1, after.groups.end(), std::mem_fn(&GroupPolicy::pinned));
    return key.kind == OverrideKind::Group && shadowed != after.groups.end()
               ? std::optional{movesPinned(shadowed->name)}
               : std::nullopt;
}

/// Whether requests would go there that do not now.
bool gains(const std::string& pool, const RoutePolicy& before, const RoutePolicy& after) {
    return std::ranges::any_of(after.groups, [&](const GroupPolicy& group) {
        const GroupPolicy* was = before.findGroup(group.name);
        const bool gainsCustomer = std::ranges::any_of(after.customers, [&](const auto& entry) {
            const auto earlier = before.customers.find(entry.first);
            return entry.second.group == group.name &&
                   (earlier == before.customers.end() || earlier->second != entry.second);
        });
        const bool sameRequests = was != nullptr && was->match == group.match && !gainsCustomer;
        return weightOf(group.weights, pool).tenths > (sameRequests ? weightOf(was->weights, pool).tenths : 0);
    });
}

std::optional<Problem> checkHealth(const std::string& route, const RoutePolicy& before, const RoutePolicy& after,
                                   const Situation& situation) {
    for (const auto& [name, pool] : after.pools) {
        const std::set<std::string> healthy = situation.healthyEndpoints(route, name);
        const auto serves = [&healthy](const PoolPolicy& policy) {
            return !std::ranges::includes(policy.draining, healthy);
        };
        const bool hasShare = std::ranges::any_of(after.groups, [&poolName = name](const GroupPolicy& group) {
            return weightOf(group.weights, poolName).tenths > 0;
        });
        if (!serves(pool) && hasShare && (serves(before.pools.at(name)) || gains(name, before, after))) {
            return Problem{409, "no_healthy_endpoint",
                           std::format("pool \"{}\" would get traffic, but each of its endpoints would be drained, or "
                                       "was failing when last tried; "
                                       "that needs force",
                                       name)};
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Problem> checkRouting(const Change& change, const Situation& situation,
                                    const ByName<RoutePolicy>& after) {
    std::set<std::string> touched;
    for (const Edit& edit : change.edits) {
        const std::string route = routeAndRest(edit.key.target).first;
        if (!isOfRoute(edit.key.kind) || !after.contains(route)) {
            continue;
        }
        touched.insert(route);
        if (auto problem = edit.value && edit.value != exemptValue
                               ? checkPinned(edit.key, situation.inForce.policies.routes.at(route), after.at(route))
                               : std::nullopt) {
            return problem;
        }
    }
    for (const std::string& route : touched) {
        if (auto problem =
                checkHealth(route, situation.inForce.policies.routes.at(route), after.at(route), situation)) {
            return problem;
        }
    }
    return std::nullopt;
}

}  // namespace switchyard
