#include <switchyard/fleet/changes/planning.h>

#include <switchyard/base/text.h>
#include <switchyard/fleet/words.h>
#include <switchyard/protocol/resolve.h>

#include <switchyard/config/json.h>

#include <switchyard/fleet/analysis/explain.h>

#include <format>

namespace switchyard::fleet::planning {

const Override* overrideOn(const AgentView& agent, const OverrideKey& key) {
    const auto found = agent.setup->overrides.find(key);
    return found == agent.setup->overrides.end() ? nullptr : &found->second;
}

bool isMasked(const Setup& setup, const OverrideKey& key) {
    return setup.cluster && setup.find(key, Scope::Instance) != nullptr;
}

Edit editOn(const AgentView& agent, OverrideKey key, std::optional<std::string> value) {
    const Override* present = overrideOn(agent, key);
    return {.key = std::move(key),
            .value = std::move(value),
            .expectedRevision = present == nullptr ? std::string{Edit::none} : present->revision};
}

void addTargets(ChangePlan& plan, const Snapshot& snapshot, const Concerns& concerns, const Fill& fill) {
    std::vector<std::string_view> strangers;
    std::set<std::string> expiring;
    for (const AgentView& agent : snapshot.agents) {
        if (!agent.counts()) {
            continue;
        }
        if (agent.identity.service.empty()) {
            strangers.emplace_back(agent.url);
        } else if (concerns(agent)) {
            ChangePlan::Target& target = plan.targets.emplace_back(agent.url, agent.name());
            fill(agent, target);
            for (const Edit& edit : target.edits) {
                const Override* replaced = overrideOn(agent, edit.key);
                if (edit.value && replaced != nullptr && replaced->expiresAt) {
                    expiring.insert(edit.key.target);
                } else if (edit.value && replaced != nullptr) {
                    plan.replacesLasting.insert(edit.key.describe());
                }
            }
            target.noteAgent(agent);
            target.before += target.live ? "" : Words::say(" (last seen)");
        }
    }
    if (!expiring.empty()) {
        plan.warnings.push_back(
            Words::say("This replaces an override on {} that would have expired. The new one lasts as set below.",
                       joinedBy(expiring, ", ")));
    }
    if (!strangers.empty()) {
        plan.leftOut = Words::say("Left out, because they have never answered and their service is not known: {}.",
                                  joinedBy(strangers, ", "));
        std::erase(plan.warnings, plan.leftOut);
        plan.warnings.push_back(plan.leftOut);
    }
}

void addLines(ChangePlan::Target& target, const OverrideKey& key, const std::optional<std::string>& before,
              const std::optional<std::string>& after) {
    for (const auto& [text, value] : {std::pair{&target.before, &before}, {&target.after, &after}}) {
        *text += std::format("{}{}: {}", text->empty() ? "" : "\n", printable(key.describe()),
                             *value ? printable(describeSetting(key, **value)) : Words::say("as in the file"));
    }
}

void addEdit(ChangePlan::Target& target, const AgentView& agent, const OverrideKey& key,
             const std::optional<std::string>& value) {
    const Override* present = overrideOn(agent, key);
    addLines(target, key, present == nullptr ? std::nullopt : std::optional{present->value}, value);
    if (value || present != nullptr || agent.setup->exemptions.contains(key)) {
        target.edits.push_back(editOn(agent, key, value));
    }
}

void addOwnLift(ChangePlan::Target& target, const AgentView& agent, const OverrideKey& key) {
    target.scope = Scope::Instance;
    if (const Override* own = agent.setup->find(key, Scope::Instance)) {
        const Override* shared = agent.setup->find(key, Scope::Service);
        addLines(target, key, own->value, shared == nullptr ? std::nullopt : std::optional{shared->value});
        target.edits.push_back({.key = key, .expectedRevision = own->revision});
    }
}

std::string titleOf(const OverrideKey& key, bool sets, const std::string& where) {
    return sets ? Words::say("Set the override “{}” on {}", key.describe(), where)
                : Words::say("Lift the override “{}” on {}", key.describe(), where);
}

bool movesPinned(const AgentView& agent, const OverrideKey& key, const std::string& value) try {
    const GroupPolicy* present = groupOf(agent.setup->routes, key.target);
    const bool isPinned = present != nullptr && present->pinned;
    if (key.kind != OverrideKind::Group) {
        return key.kind == OverrideKind::Route && isPinned;
    }
    ByName<RoutePolicy> routes = agent.setup->routes;
    layOverRoutes(routes, key, Field{toNode(parseJson(value))});
    const auto [route, name] = routeAndRest(key.target);
    const std::vector<GroupPolicy>& groups = routes.at(route).groups;
    return isPinned ||
           std::ranges::any_of(std::ranges::find(groups, name, &GroupPolicy::name), groups.end(), &GroupPolicy::pinned);
} catch (const InvalidValue&) {
    // The agent will say what is wrong with it.
    return false;
}

}  // namespace switchyard::fleet::planning
