#include <switchyard/protocol/resolve.h>

#include <switchyard/base/text.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/config/policy_writer.h>

#include <format>
#include <ranges>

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
            doesNotFit(std::format("it must keep a bulkhead of its own, which \"{}\" shares", name));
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
        doesNotFit(std::format("at most {} resources can have a policy", maxResources));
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

void lay(Resolution& resolution, const OverrideKey& key, const std::string& valueText) {
    Rules& rules = resolution.rules;
    const json::value value = parseJson(valueText);
    const Node tree = toNode(value);
    if (!value.is_object()) {
        doesNotFit("its value is not a JSON object");
    }
    if (!isOfRoute(key.kind)) {
        validateResourceName(key.target);
    }
    switch (key.kind) {
    case OverrideKind::Degrade:
        if (rules.policies.resources.contains(key.target) && !rules.policies.policyOf(key.target).degradable) {
            doesNotFit(std::format("\"{}\" has degradable: false in its policy", key.target));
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
    default:
        if (const GroupPolicy* group = groupOf(rules.policies.routes, key.target);
            group != nullptr && key.kind == OverrideKind::Route) {
            resolution.fileWeights.emplace(key.target, group->weights);
        }
        layOverRoutes(rules.policies.routes, key, Field{tree});
    }
}

bool tryToLay(Resolution& resolution, const OverrideKey& key, const Override& entry) {
    try {
        lay(resolution, key, entry.value);
        resolution.targetless.erase(key);
        resolution.inactive.erase(key);
        return true;
    } catch (const UnknownTarget& error) {
        resolution.targetless.insert(key);
        resolution.inactive[key] = error.what();
    } catch (const InvalidValue& error) {
        resolution.inactive[key] = error.what();
    }
    return false;
}

// Each new group goes before the last, so they end up in the order of their names, the same on every instance. One that
// is to come before another new group waits for it.
void layGroups(Resolution& resolution, const Overrides& overrides) {
    std::vector<const Overrides::value_type*> waiting;
    for (const auto& entry : std::views::reverse(overrides)) {
        if (entry.first.kind == OverrideKind::Group) {
            waiting.push_back(&entry);
        }
    }
    while (std::erase_if(waiting,
                         [&](const auto* entry) { return tryToLay(resolution, entry->first, entry->second); }) > 0) {
    }
}

}  // namespace

Resolution resolve(const Policies& file, const Overrides& overrides) {
    Resolution resolution{.rules = {.policies = file}, .inactive = {}};
    for (auto& [name, route] : resolution.rules.policies.routes) {
        route = route.withDefaultGroup();
    }
    // Policies decide what may be degraded, and groups what has weights.
    for (const auto& [key, entry] : overrides) {
        if (key.kind == OverrideKind::Policy) {
            tryToLay(resolution, key, entry);
        }
    }
    layGroups(resolution, overrides);
    for (const auto& [key, entry] : overrides) {
        if (key.kind != OverrideKind::Policy && key.kind != OverrideKind::Group) {
            tryToLay(resolution, key, entry);
        }
    }
    return resolution;
}

std::string valueInWords(const std::string& value) try {
    if (value == exemptValue) {
        return "as in the file";
    }
    const Node tree = toNode(parseJson(value));
    if (const Node* weights = tree.find("weights")) {
        const Node* match = tree.find("match");
        const Node* before = tree.find("before");
        return std::format("{}{}{}{}", describe(readWeights(Field{*weights})),
                           match == nullptr ? "" : " for " + describe(readMatches(Field{*match})),
                           before == nullptr ? "" : ", before " + before->text,
                           asksWithdrawal(value) ? ", withdrawn when worse" : "");
    }
    if (tree.find("group") != nullptr) {
        const Placement placement = readPlacement(Field{tree});
        return "group " + placement.group + (placement.overPinned ? ", even from a pinned one" : "");
    }
    if (const Node* state = tree.find("state")) {
        return state->text;
    }
    if (const Node* patch = tree.find("policy")) {
        std::vector<std::string> settings = settingsIn(*patch);
        std::ranges::sort(settings);
        return joinedBy(settings, ", ");
    }
    return "on";
} catch (const InvalidValue&) {
    return value;
}

std::string describeValue(const std::string& value) { return value == "{}" ? "" : " to " + valueInWords(value); }

std::string breakerValue(BreakerState state) { return toText(json::object{{"state", nameOf(state)}}); }

}  // namespace switchyard
