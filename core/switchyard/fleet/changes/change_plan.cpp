#include <switchyard/fleet/changes/change_plan.h>

#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/changes/planning.h>
#include <switchyard/protocol/resolve.h>

#include <fmt/format.h>

namespace switchyard::fleet {
namespace {

using Target = ChangePlan::Target;

using planning::addTargets;
using planning::editOn;

auto ofService(const ResourceView& resource) {
    return [&resource](const AgentView& agent) { return agent.identity.service == resource.key.service; };
}

auto callersOf(const RouteView& route) {
    return [&route](const AgentView& agent) { return agent.setup->routes.contains(route.name); };
}

std::string stateOn(const AgentView& agent, const ResourceView& resource) {
    const auto instance = std::ranges::find(resource.instances, agent.url, &InstanceView::url);
    if (instance == resource.instances.end()) {
        return "not used yet";
    }
    return instance->degraded ? "degraded" : "serving";
}

std::string callersText(const RouteView& route) { return fmt::format("{}", fmt::join(route.callers, ", ")); }

std::string weightsOn(const AgentView& agent, const RouteView& route, const std::string& group) {
    const GroupPolicy* present = agent.setup->routes.at(route.name).findGroup(group);
    return present == nullptr ? "has no such group" : describe(present->weights);
}

void warnOfSickPool(ChangePlan& plan, const RouteView& route, const std::string& pool) {
    const auto found = route.pools.find(pool);
    if (found != route.pools.end() && found->second.breakersNotClosed > 0) {
        plan.warnings.push_back(fmt::format("The breaker of pool {} is not closed on {} of {} instances.", pool,
                                            found->second.breakersNotClosed, route.answering));
    }
}

}  // namespace

void ChangePlan::Target::noteDoubts(const AgentView& agent) {
    barred = agent.health == Health::Alternating;
    live = agent.health == Health::Live;
    if (!live) {
        doubt = agent.problem;
    } else if (agent.role != Role::Operator) {
        doubt = fmt::format("token “{}” can only view", agent.tokenName);
    }
}

bool ChangePlan::changesAnything() const { return std::ranges::any_of(targets, &Target::needsChange); }

void describeDegrading(ChangePlan& plan, const ResourceView& resource, const std::string& prefix) {
    const ResourcePolicy& policy = *resource.policy;
    plan.effects.push_back(
        prefix + (policy.whenDegraded.empty() ? "Its config does not say what users will see." : policy.whenDegraded));
    if (policy.tier == Tier::Critical) {
        plan.warnings.push_back(resource.key.name + " is critical.");
    }
    if (resource.patterns.outbox || resource.patterns.cache) {
        plan.effects.back() += resource.patterns.outbox ? " Its messages will wait in its outbox, while that has room."
                                                        : " Its cache will answer where it has a value.";
        return;
    }
    switch (resource.fallback) {
    case FallbackUse::Always:
        plan.effects.back() += " It has a fallback, which will answer every call.";
        break;
    case FallbackUse::Never:
        plan.warnings.push_back(resource.key.name +
                                " has no fallback that Switchyard can see: its callers will be refused.");
        break;
    case FallbackUse::Sometimes:
        plan.warnings.push_back("Only some calls to " + resource.key.name +
                                " have a fallback: the others will be refused.");
        break;
    case FallbackUse::Unknown:
        plan.warnings.push_back(resource.key.name +
                                " has not been called yet, so whether it has a fallback is not known.");
        break;
    }
}

ChangePlan planDegrade(const Snapshot& snapshot, const ResourceView& resource) {
    ChangePlan plan{.title = fmt::format("Degrade {} › {}", resource.key.service, resource.key.name),
                    .verb = "Degrade",
                    .canExpire = true};
    for (const ResourceView& other :
         std::ranges::find(snapshot.services, resource.key.service, &ServiceView::name)->resources) {
        if (isWithin(other.key.name, resource.key.name) && other.policy->degradable) {
            describeDegrading(plan, other, other.key == resource.key ? "" : "With it, " + other.key.name + ": ");
        }
    }
    addTargets(plan, snapshot, ofService(resource), [&](const AgentView& agent, Target& target) {
        target.before = stateOn(agent, resource);
        target.after = "degraded";
        if (std::ranges::count(resource.instances, agent.url, &InstanceView::url) == 0) {
            target.doubt = "it does not know this resource yet";
        }
        target.edits = {editOn(agent, {OverrideKind::Degrade, resource.key.name}, "{}")};
    });
    return plan;
}

ChangePlan planRestore(const Snapshot& snapshot, const ResourceView& resource) {
    ChangePlan plan{.title = fmt::format("Restore {} › {}", resource.key.service, resource.key.name),
                    .verb = "Restore",
                    .effects = {"Its calls will be let through again, as far as its breaker and limits allow."}};
    std::set<std::string> wider;
    addTargets(plan, snapshot, ofService(resource), [&](const AgentView& agent, Target& target) {
        target.before = stateOn(agent, resource);
        target.after = "serving";
        for (const OverrideKey& key : degradingOverrides(resource, agent)) {
            target.edits.push_back(editOn(agent, key, std::nullopt));
            if (key.kind == OverrideKind::Tier || key.target != resource.key.name) {
                wider.insert((key.kind == OverrideKind::Tier ? "the tier " : "") + key.target);
            }
        }
    });
    plan.liftsMore = !wider.empty();
    for (const std::string& name : wider) {
        plan.warnings.push_back(
            fmt::format("It is degraded as part of {0}. That override will be lifted for everything it covers.", name));
    }
    return plan;
}

ChangePlan planWeights(const Snapshot& snapshot, const RouteView& route, const std::string& group,
                       const Weights& weights, bool withdrawWhenWorse) {
    ChangePlan plan{.title = fmt::format("Reroute {} › {}", route.name, group),
                    .verb = "Reroute",
                    .effects = {fmt::format("Requests of the group {} from {} will go to {}.", group,
                                            callersText(route), describe(weights))},
                    .canExpire = true};
    for (const auto& [pool, share] : withoutZeros(weights)) {
        warnOfSickPool(plan, route, pool);
    }
    bool wasWatched = false;
    addTargets(plan, snapshot, callersOf(route), [&](const AgentView& agent, Target& target) {
        const GroupPolicy* present = agent.setup->routes.at(route.name).findGroup(group);
        plan.movesPinnedGroup = plan.movesPinnedGroup || (present != nullptr && present->pinned);
        target.before = weightsOn(agent, route, group);
        target.after = describe(weights);
        const OverrideKey key = OverrideKey::ofGroup(route.name, group);
        target.edits = {editOn(agent, key, routeValue(withoutZeros(weights), withdrawWhenWorse))};
        const auto replaced = agent.setup->overrides.find(key);
        wasWatched = wasWatched || (replaced != agent.setup->overrides.end() && asksWithdrawal(replaced->second.value));
    });
    if (wasWatched && !withdrawWhenWorse && weightOf(weights, route.policy.candidate).tenths > 0) {
        plan.warnings.push_back(
            fmt::format("{} will no longer be withdrawn by itself if it is worse.", route.policy.candidate));
    }
    if (withdrawWhenWorse) {
        plan.effects.push_back(
            fmt::format("Each instance will take {} back to 0% by itself, if it finds it worse than {}.",
                        route.policy.candidate, route.policy.stable));
    }
    return plan;
}

ChangePlan planFileWeights(const Snapshot& snapshot, const RouteView& route, const std::string& group) {
    const OverrideKey key = OverrideKey::ofGroup(route.name, group);
    ChangePlan plan{.title = fmt::format("Return {} › {} to its config file", route.name, group),
                    .verb = "Lift override",
                    .effects = {fmt::format("The group {} will follow the weights in the config file of {} again.",
                                            group, callersText(route))}};
    addTargets(plan, snapshot, callersOf(route), [&](const AgentView& agent, Target& target) {
        target.before = target.after = weightsOn(agent, route, group);
        if (agent.setup->overrides.contains(key)) {
            const auto inFile = agent.setup->fileWeights.find(key.target);
            target.after = inFile == agent.setup->fileWeights.end() ? "as in its file" : describe(inFile->second);
            target.edits = {editOn(agent, key, std::nullopt)};
        }
    });
    return plan;
}

ChangePlan planOnRoute(const Snapshot& snapshot, const RouteView& route, const OverrideKey& key,
                       const std::optional<std::string>& value) {
    ChangePlan plan{
        .title = fmt::format("{} the override “{}” on {}", value ? "Set" : "Lift", key.describe(), callersText(route)),
        .verb = value ? "Set" : "Lift",
        .canExpire = value.has_value()};
    const std::string group = routeAndRest(key.target).second;
    if (const GroupPolicy* present = route.policy.findGroup(group);
        present != nullptr && key.kind == OverrideKind::Group && value) {
        plan.warnings.push_back(fmt::format("This replaces the group {}, which now sends {} to {}.", group,
                                            describe(present->match), describe(present->weights)));
    }
    addTargets(plan, snapshot, callersOf(route), [&](const AgentView& agent, Target& target) {
        planning::addEdit(target, agent, key, value);
        if (key.kind != OverrideKind::Group || target.edits.empty()) {
            return;
        }
        if (value && agent.setup->routes.at(route.name).findGroup(group) == nullptr) {
            target.before = "has no such group";
        }
        for (const auto& [other, entry] : agent.setup->overrides) {
            const auto placed = agent.setup->routes.at(route.name).customers.find(routeAndRest(other.target).second);
            const bool isMember = other.kind == OverrideKind::Customer && other.target.starts_with(route.name + "/") &&
                                  placed != agent.setup->routes.at(route.name).customers.end() &&
                                  placed->second.group == group;
            // Its weights would hide those that are set here.
            if (other == OverrideKey::ofGroup(route.name, group) || (isMember && !value)) {
                planning::addEdit(target, agent, other, std::nullopt);
            }
        }
    });
    return plan;
}

ChangePlan planBackToStable(const Snapshot& snapshot, const RouteView& route) {
    ChangePlan plan{.title = fmt::format("Send {} back to {}", route.name, route.policy.stable),
                    .verb = "Send back",
                    .effects = {fmt::format("What {} sends to {} will go to {}. Other pools keep their share.",
                                            callersText(route), route.policy.candidate, route.policy.stable)},
                    .canExpire = true};
    warnOfSickPool(plan, route, route.policy.stable);
    addTargets(plan, snapshot, callersOf(route), [&](const AgentView& agent, Target& target) {
        const RoutePolicy& own = agent.setup->routes.at(route.name);
        std::vector<std::string> before;
        std::vector<std::string> after;
        for (const GroupPolicy& group : own.groups) {
            if (weightOf(group.weights, own.candidate).tenths > 0) {
                const Weights weights = own.withoutCandidate(group.weights);
                before.push_back(group.name + ": " + describe(group.weights));
                after.push_back(group.name + ": " + describe(weights));
                target.edits.push_back(
                    editOn(agent, OverrideKey::ofGroup(route.name, group.name), routeValue(weights)));
                plan.movesPinnedGroup = plan.movesPinnedGroup || group.pinned;
            }
        }
        target.before = before.empty() ? "nothing on " + own.candidate : fmt::format("{}", fmt::join(before, "\n"));
        target.after = after.empty() ? target.before : fmt::format("{}", fmt::join(after, "\n"));
    });
    return plan;
}

}  // namespace switchyard::fleet
