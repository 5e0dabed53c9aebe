#include <switchyard/protocol/resolve.h>

#include <switchyard/base/text.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/config/policy_writer.h>

#include <fmt/format.h>

namespace switchyard {
namespace {

[[noreturn]] void doesNotFit(const std::string& problem) { throw InvalidValue{{}, problem}; }

void layBreaker(Rules& rules, const std::string& resource, const Field& value) {
    const auto read = [&](const Field& state) {
        if (state.text() != "open" && state.text() != "closed") {
            state.refuse(fmt::format("expected open or closed, not \"{}\"", state.text()));
        }
        rules.forcedBreakers[resource] = state.choice<BreakerState>();
    };
    value.readKeys({{"state", read, true}});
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

/// A null removes a key, so the reader would never see that it is misspelt.
void requireKnownNulls(const json::value& patch) {
    for (const auto& entry : patch.get_object()) {
        const Node tree = toNode(json::object{{entry.key(), entry.value()}});
        try {
            std::ignore = readResourcePolicy(Field{tree, {"policy"}});
        } catch (const UnknownKey&) {
            throw;
        } catch (const InvalidValue&) {  // NOLINT(bugprone-empty-catch): values are judged once the patch is applied
        }
    }
}

void layPolicy(Rules& rules, const std::string& resource, const json::value& value) {
    const json::value* patch = value.as_object().if_contains("policy");
    if (patch == nullptr || !patch->is_object()) {
        doesNotFit(R"("policy" must be an object, such as {"timeout": "500ms"})");
    }
    requireKnownNulls(*patch);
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

void listSettings(const Node& map, const std::string& prefix, std::vector<std::string>& settings) {
    for (const Node& entry : map.children) {
        if (entry.kind == Node::Kind::Map && !entry.children.empty()) {
            listSettings(entry, prefix + entry.key + ".", settings);
        } else {
            settings.push_back(prefix + entry.key + "=" +
                               (entry.kind == Node::Kind::Scalar ? entry.text : toText(toJson(entry))));
        }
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

std::string describeValue(const std::string& value) try {
    const json::value parsed = parseJson(value);
    const Node tree = toNode(parsed);
    if (const Node* weights = tree.find("weights")) {
        return " to " + describe(readWeights(Field{*weights}));
    }
    if (const Node* state = tree.find("state")) {
        return " to " + state->text;
    }
    std::vector<std::string> settings;
    if (const Node* patch = tree.find("policy")) {
        listSettings(*patch, "", settings);
    }
    return settings.empty() ? "" : fmt::format(" to {}", fmt::join(settings, ", "));
} catch (const InvalidValue&) {
    return " to " + value;
}

std::string routeValue(const Weights& weights) { return toText(json::object{{"weights", toJson(weights)}}); }

}  // namespace switchyard
