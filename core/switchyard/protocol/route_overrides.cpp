#include <switchyard/protocol/route_overrides.h>

#include <switchyard/base/text.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/config/policy_writer.h>

#include <format>
#include <ranges>

namespace switchyard {
namespace {

using Groups = std::vector<GroupPolicy>;

Groups::iterator groupNamed(RoutePolicy& route, const std::string& routeName, const std::string& name) {
    const auto group = std::ranges::find(route.groups, name, &GroupPolicy::name);
    if (group == route.groups.end()) {
        std::vector<std::string> names;
        std::ranges::transform(route.groups, std::back_inserter(names), &GroupPolicy::name);
        throw UnknownTarget{{},
                            std::format(R"(route "{}" has no group "{}"; {})", routeName, name, suggest(name, names))};
    }
    return group;
}

void layWeights(const RoutePolicy& route, GroupPolicy& group, const Field& value) {
    Weights weights;
    bool withdraws = false;
    value.readKeys(
        {{"weights", into(weights, readWeights), true}, {"withdraw_when_worse", into(withdraws, &Field::boolean)}});
    validate(weights, route, {"weights"});
    if (withdraws && (weightOf(weights, route.candidate).tenths == 0 || weightOf(weights, route.stable).tenths == 0)) {
        throw InvalidValue{{"withdraw_when_worse"},
                           std::format("there is nothing to compare unless both {} and {} have a share",
                                       route.candidate, route.stable)};
    }
    group.weights = std::move(weights);
}

// A new group comes as early as it can without taking requests from a pinned one.
void layGroup(RoutePolicy& route, const std::string& routeName, const std::string& name, const Field& value) {
    constexpr std::size_t mostValues = 10'000;
    GroupPolicy group{name};
    std::string before;
    value.readKeys({{"match", into(group.match, readMatches), true},
                    {"weights", into(group.weights, readWeights), true},
                    {"before", into(before, &Field::text)}});
    validate(group, route, {});
    if (group.match.empty() || name == route.groups.back().name) {
        throw InvalidValue{{}, "the last group takes every other request; any other needs a match"};
    }
    if (std::ranges::any_of(group.match,
                            [](const auto& entry) { return entry.second.values.values().size() > mostValues; })) {
        throw InvalidValue{{"match"}, "an override can list 10000 values; a larger set belongs in the config file"};
    }
    if (route.findGroup(name) == nullptr && route.groups.size() >= maxGroups) {
        throw InvalidValue{{}, std::format("a route can have {} groups", maxGroups)};
    }
    Groups& groups = route.groups;
    const auto same = std::ranges::find(groups, name, &GroupPolicy::name);
    auto place = same;
    if (!before.empty()) {
        place = groupNamed(route, routeName, before);
    } else if (same == groups.end()) {
        place =
            std::min(std::ranges::find_if(std::views::reverse(groups), &GroupPolicy::pinned).base(), groups.end() - 1);
    }
    const auto index = place - groups.begin() - (same < place ? 1 : 0);
    if (same != groups.end()) {
        group.pinned = same->pinned;
        groups.erase(same);
    }
    groups.insert(groups.begin() + index, std::move(group));
}

void layDraining(RoutePolicy& route, const std::string& routeName, const std::string& endpoint) {
    std::vector<std::string> all;
    for (auto& [name, pool] : route.pools) {
        all.insert(all.end(), pool.endpoints.begin(), pool.endpoints.end());
        if (std::ranges::count(pool.endpoints, endpoint) > 0) {
            pool.draining.insert(endpoint);
        }
    }
    // With no guess: the nearest address is another machine's.
    if (std::ranges::count(all, endpoint) == 0) {
        throw UnknownTarget{
            {}, std::format(R"(route "{}" has no endpoint "{}"; it has {})", routeName, endpoint, listSome(all))};
    }
}

}  // namespace

std::pair<std::string, std::string> routeAndRest(std::string_view target) {
    const std::size_t slash = target.find('/');
    return {std::string{target.substr(0, slash)},
            std::string{slash == std::string_view::npos ? "" : target.substr(slash + 1)}};
}

const GroupPolicy* groupOf(const ByName<RoutePolicy>& routes, std::string_view target) {
    const auto [name, group] = routeAndRest(target);
    const auto route = routes.find(name);
    return route == routes.end() ? nullptr : route->second.findGroup(group);
}

void layOverRoutes(ByName<RoutePolicy>& routes, const OverrideKey& key, const Field& value) {
    const auto [name, rest] = routeAndRest(key.target);
    const auto found = routes.find(name);
    if (found == routes.end()) {
        throw UnknownTarget{{}, std::format("there is no route \"{}\"; {}", name, suggest(name, keysOf(routes)))};
    }
    RoutePolicy& route = found->second;
    if (key.kind == OverrideKind::Route) {
        layWeights(route, *groupNamed(route, name, rest), value);
    } else if (key.kind == OverrideKind::Group) {
        layGroup(route, name, rest, value);
    } else if (key.kind == OverrideKind::Drain) {
        layDraining(route, name, rest);
    } else {
        const Placement placement = readPlacement(value);
        validatePlacement(rest, placement, route, {});
        route.customers[rest] = placement;
    }
}

std::string routeValue(const Weights& weights, bool withdrawWhenWorse) {
    json::object value{{"weights", toJson(weights)}};
    if (withdrawWhenWorse) {
        value["withdraw_when_worse"] = true;
    }
    return toText(value);
}

std::string groupValue(const ByName<Match>& match, const Weights& weights, const std::string& before) {
    json::object value{{"match", toJson(match)}, {"weights", toJson(weights)}};
    if (!before.empty()) {
        value["before"] = before;
    }
    return toText(value);
}

std::string customerValue(const Placement& placement) { return toText(toJson(placement)); }

bool asksWithdrawal(const std::string& value) try {
    const Node tree = toNode(parseJson(value));
    const Node* flag = tree.find("withdraw_when_worse");
    return flag != nullptr && Field{*flag}.boolean();
} catch (const InvalidValue&) {
    return false;
}

}  // namespace switchyard
