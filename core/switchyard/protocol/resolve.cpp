#include <switchyard/protocol/resolve.h>

#include <switchyard/base/text.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/config/policy_writer.h>

#include <fmt/format.h>

namespace switchyard {
namespace {

[[noreturn]] void doesNotFit(const std::string& problem) { throw InvalidValue{{}, problem}; }

void layBreaker(Rules& rules, const std::string& resource, const Field& value) {
    value.readKeys(
        {{"state", [&](const Field& state) { rules.forcedBreakers[resource] = readForcedState(state); }, true}});
}

void requireNoSharer(const std::string& owner, const Policies& policies) {
    const auto check = [&owner](std::string_view name, const ResourcePolicy& policy) {
        if (policy.bulkhead && policy.bulkhead->shared == owner) {
            doesNotFit(fmt::format("it must keep a bulkhead of its own, which \"{}\" shares", name));
        }
    };
    check("defaults", policies.defaults);
    for (const auto& [name, policy] : policies.resources) {
        check(name, policy);
    }
}

void layPolicy(Rules& rules, const std::string& resource, const json::value& value) {
    const json::value* patch = value.as_object().if_contains("policy");
    if (patch == nullptr || !patch->is_object()) {
        doesNotFit(R"("policy" must be an object, such as {"timeout": "500ms"})");
    }
    checkPatchSpelling(Field{toNode(*patch), {"policy"}});
    if (rules.policies.resources.size() >= maxResources && !rules.policies.resources.contains(resource)) {
        doesNotFit(fmt::format("at most {} resources can have a policy", maxResources));
    }
    const ResourcePolicy& file = rules.policies.policyOf(resource);
    json::value patched = toJson(file);
    applyMergePatch(patched, *patch);
    const Node tree = toNode(patched);
    ResourcePolicy policy = readResourcePolicy(Field{tree, {"policy"}});
    validate(policy, {"policy"});
    if (policy.degradable && !file.degradable) {
        doesNotFit("only the config file can make a resource degradable");
    }
    validateLinks(resource, policy, rules.policies, {"policy"});
    if (!policy.bulkhead || !policy.bulkhead->shared.empty()) {
        requireNoSharer(resource, rules.policies);
    }
    rules.policies.resources[resource] = std::move(policy);
}

/// Returns the weights that it replaced.
Weights layWeights(Rules& rules, std::string_view target, const Field& value) {
    const std::size_t slash = target.find('/');
    const std::string_view routeName = target.substr(0, slash);
    const auto route = rules.policies.routes.find(routeName);
    if (route == rules.policies.routes.end()) {
        doesNotFit(
            fmt::format("there is no route \"{}\"; {}", routeName, suggest(routeName, keysOf(rules.policies.routes))));
    }
    const std::string_view groupName = slash == std::string_view::npos ? "" : target.substr(slash + 1);
    std::vector<GroupPolicy>& groups = route->second.groups;
    const auto group = std::ranges::find(groups, groupName, &GroupPolicy::name);
    if (group == groups.end()) {
        std::vector<std::string_view> names;
        std::ranges::transform(groups, std::back_inserter(names), &GroupPolicy::name);
        doesNotFit(fmt::format(R"(route "{}" has no group "{}"; {})", routeName, groupName, suggest(groupName, names)));
    }
    Weights weights;
    value.readKeys({{"weights", into(weights, readWeights), true}});
    validate(weights, route->second, {"weights"});
    return std::exchange(group->weights, std::move(weights));
}

void lay(Resolution& resolution, const OverrideKey& key, const std::string& valueText) {
    Rules& rules = resolution.rules;
    const json::value value = parseJson(valueText);
    const Node tree = toNode(value);
    if (!value.is_object()) {
        doesNotFit("its value is not a JSON object");
    }
    if (key.kind != OverrideKind::Route) {
        validateResourceName(key.target);
    }
    switch (key.kind) {
    case OverrideKind::Degrade:
        if (rules.policies.resources.contains(key.target) && !rules.policies.policyOf(key.target).degradable) {
            doesNotFit(fmt::format("\"{}\" has degradable: false in its policy", key.target));
        }
        rules.degradedNames.insert(key.target);
        break;
    case OverrideKind::Tier:
        rules.degradedTiers.insert(
            Field{Node{.kind = Node::Kind::Scalar, .text = key.target}, {"tier"}}.choice<Tier>());
        break;
    case OverrideKind::Breaker:
        layBreaker(rules, key.target, Field{tree});
        break;
    case OverrideKind::Policy:
        layPolicy(rules, key.target, value);
        break;
    case OverrideKind::Route:
        resolution.fileWeights.emplace(key.target, layWeights(rules, key.target, Field{tree}));
        break;
    }
}

}  // namespace

Resolution resolve(const Policies& file, const Overrides& overrides) {
    Resolution resolution{.rules = {.policies = file}, .inactive = {}};
    for (auto& [name, route] : resolution.rules.policies.routes) {
        route = route.withDefaultGroup();
    }
    // Policies first, since they decide what may be degraded.
    for (const bool policies : {true, false}) {
        for (const auto& [key, entry] : overrides) {
            try {
                if ((key.kind == OverrideKind::Policy) == policies) {
                    lay(resolution, key, entry.value);
                }
            } catch (const InvalidValue& error) {
                resolution.inactive[key] = error.what();
            }
        }
    }
    return resolution;
}

std::string valueInWords(const std::string& value) try {
    const Node tree = toNode(parseJson(value));
    if (const Node* weights = tree.find("weights")) {
        return describe(readWeights(Field{*weights}));
    }
    if (const Node* state = tree.find("state")) {
        return state->text;
    }
    if (const Node* patch = tree.find("policy")) {
        std::vector<std::string> settings = settingsIn(*patch);
        std::ranges::sort(settings);
        return fmt::format("{}", fmt::join(settings, ", "));
    }
    return "degraded";
} catch (const InvalidValue&) {
    return value;
}

std::string describeValue(const std::string& value) { return value == "{}" ? "" : " to " + valueInWords(value); }

const GroupPolicy* groupOf(const ByName<RoutePolicy>& routes, std::string_view target) {
    const std::size_t slash = target.find('/');
    const auto route = routes.find(target.substr(0, slash));
    return route == routes.end() || slash == std::string_view::npos ? nullptr
                                                                    : route->second.findGroup(target.substr(slash + 1));
}

std::string breakerValue(BreakerState state) { return toText(json::object{{"state", nameOf(state)}}); }

std::string routeValue(const Weights& weights) { return toText(json::object{{"weights", toJson(weights)}}); }

}  // namespace switchyard
