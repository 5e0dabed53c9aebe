#include <switchyard/fleet/changes/change_plan.h>

#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/changes/planning.h>
#include <switchyard/fleet/words.h>
#include <switchyard/protocol/resolve.h>

#include <switchyard/base/text.h>
#include <switchyard/config/json.h>
#include <switchyard/protocol/json_reading.h>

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
        return Words::say("not used yet");
    }
    if (instance->degraded) {
        return Words::say("degraded");
    }
    return instance->condition >= Condition::HalfOpen ? Words::say("breaker {}", describeBreaker(instance->breaker))
                                                      : Words::say("serving");
}

std::string callersText(const RouteView& route) { return joinedBy(route.callers, ", "); }

std::string weightsOn(const AgentView& agent, const RouteView& route, const std::string& group) {
    const GroupPolicy* present = agent.setup->routes.at(route.name).findGroup(group);
    return present == nullptr ? Words::say("has no such group") : describe(present->weights);
}

/// What the group would have without the instance's own override.
Weights weightsBeneath(const Setup& setup, const OverrideKey& key, const GroupPolicy& group) try {
    if (const auto shared = setup.masked.find(key); shared != setup.masked.end()) {
        ByName<RoutePolicy> routes = setup.routes;
        layOverRoutes(routes, key, Field{toNode(parseJson(shared->second.value))});
        return groupOf(routes, key.target)->weights;
    }
    const auto inFile = setup.fileWeights.find(key.target);
    return inFile == setup.fileWeights.end() ? group.weights : inFile->second;
} catch (const InvalidValue&) {
    return {};
}

void warnOfSickPool(ChangePlan& plan, const RouteView& route, const std::string& pool) {
    const auto found = route.pools.find(pool);
    if (found != route.pools.end() && found->second.breakersNotClosed > 0) {
        plan.warnings.push_back(Words::say("The breaker of pool {} is not closed on {} of {} instances.", pool,
                                           found->second.breakersNotClosed, route.answering));
    }
}

void describeDraining(ChangePlan& plan, const RouteView& route, const std::string& url, bool drains) {
    plan.title = drains ? Words::say("Drain {} on {}", url, callersText(route))
                        : Words::say("Put {} back on {}", url, callersText(route));
    plan.verb = drains ? Words::say("Drain") : Words::say("Put back");
    for (const auto& [name, pool] : route.policy.pools) {
        if (std::ranges::count(pool.endpoints, url) == 0) {
            continue;
        }
        const auto left =
            std::ranges::count_if(pool.endpoints, [&, &draining = pool.draining](const std::string& other) {
                return other == url ? !drains : !draining.contains(other);
            });
        (left > 0 ? plan.effects : plan.warnings)
            .push_back(
                Words::say("The pool {} will have {} of {} endpoints in use.", name, left, pool.endpoints.size()));
    }
}

}  // namespace

void ChangePlan::Target::noteAgent(const AgentView& agent) {
    service = agent.identity.service;
    setup = agent.setup;
    time = agent.time;
    barred = agent.health == Health::Alternating;
    live = agent.health == Health::Live;
    if (!live) {
        doubt = agent.problem;
    } else if (agent.role != Role::Operator) {
        doubt = Words::say("token “{}” can only view", agent.tokenName);
    }
}

bool ChangePlan::changesAnything() const { return std::ranges::any_of(targets, &Target::needsChange); }

void describeDegrading(ChangePlan& plan, const ResourceView& resource, const std::string& prefix) {
    const ResourcePolicy& policy = *resource.policy;
    plan.effects.push_back(prefix + (policy.whenDegraded.empty()
                                         ? Words::say("Its config does not say what users will see.")
                                         : policy.whenDegraded));
    if (policy.tier == Tier::Critical) {
        plan.warnings.push_back(Words::say("{} is critical.", resource.key.name));
    }
    if (resource.patterns.outbox || resource.patterns.cache) {
        plan.effects.back() += resource.patterns.outbox
                                   ? Words::say(" Its messages will wait in its outbox, while that has room.")
                                   : Words::say(" Its cache will answer where it has a value.");
        return;
    }
    switch (resource.fallback) {
    case FallbackUse::Always:
        plan.effects.back() += Words::say(" It has a fallback, which will answer every call.");
        break;
    case FallbackUse::Never:
        plan.warnings.push_back(
            Words::say("{} has no fallback that Switchyard can see: its callers will be refused.", resource.key.name));
        break;
    case FallbackUse::Sometimes:
        plan.warnings.push_back(
            Words::say("Only some calls to {} have a fallback: the others will be refused.", resource.key.name));
        break;
    case FallbackUse::Unknown:
        plan.warnings.push_back(
            Words::say("{} has not been called yet, so whether it has a fallback is not known.", resource.key.name));
        break;
    }
}

ChangePlan planDegrade(const Snapshot& snapshot, const ResourceView& resource) {
    ChangePlan plan{.title = Words::say("Degrade {} › {}", resource.key.service, resource.key.name),
                    .verb = Words::say("Degrade"),
                    .canExpire = true,
                    .subject = resource.key.name};
    for (const ResourceView& other :
         std::ranges::find(snapshot.services, resource.key.service, &ServiceView::name)->resources) {
        if (isWithin(other.key.name, resource.key.name) && other.policy->degradable) {
            describeDegrading(plan, other,
                              other.key == resource.key ? "" : Words::say("With it, {}: ", other.key.name));
        }
    }
    addTargets(plan, snapshot, ofService(resource), [&](const AgentView& agent, Target& target) {
        target.before = stateOn(agent, resource);
        target.after = Words::say("degraded");
        if (std::ranges::count(resource.instances, agent.url, &InstanceView::url) == 0) {
            target.doubt = Words::say("it does not know this resource yet");
        }
        target.edits = {editOn(agent, {OverrideKind::Degrade, resource.key.name}, "{}")};
    });
    return plan;
}

ChangePlan planRestore(const Snapshot& snapshot, const ResourceView& resource) {
    ChangePlan plan{
        .title = Words::say("Restore {} › {}", resource.key.service, resource.key.name),
        .verb = Words::say("Restore"),
        .effects = {Words::say("Its calls will be let through again, as far as its breaker and limits allow.")},
        .subject = resource.key.name};
    std::set<std::string> wider;
    addTargets(plan, snapshot, ofService(resource), [&](const AgentView& agent, Target& target) {
        target.before = stateOn(agent, resource);
        target.after = Words::say("serving");
        for (const OverrideKey& key : degradingOverrides(resource, agent)) {
            target.edits.push_back(editOn(agent, key, std::nullopt));
            if (key.kind == OverrideKind::Tier || key.target != resource.key.name) {
                wider.insert(describeCover(key));
            }
        }
        for (const auto& [key, entry] : agent.setup->masked) {
            if (degrades(key, resource) && agent.setup->exemptions.contains(key)) {
                target.beneath.push_back({key});
                if (key != OverrideKey{OverrideKind::Degrade, resource.key.name}) {
                    wider.insert(describeCover(key));
                }
            }
        }
    });
    plan.liftsMore = !wider.empty();
    for (const std::string& name : wider) {
        plan.warnings.push_back(
            Words::say("It is degraded as part of {0}. That override will be lifted for everything it covers.", name));
    }
    return plan;
}

ChangePlan planWeights(const Snapshot& snapshot, const RouteView& route, const std::string& group,
                       const Weights& weights, bool withdrawWhenWorse) {
    ChangePlan plan{.title = Words::say("Reroute {} › {}", route.name, group),
                    .verb = Words::say("Reroute"),
                    .effects = {Words::say("Requests of the group {} from {} will go to {}.", group, callersText(route),
                                           describe(weights))},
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
            Words::say("{} will no longer be withdrawn by itself if it is worse.", route.policy.candidate));
    }
    if (withdrawWhenWorse) {
        const RoutePolicy& policy = route.policy;
        plan.effects.push_back(
            std::ranges::any_of(plan.targets, [](const Target& target) { return target.setup->cluster.has_value(); })
                ? Words::say("An instance that finds {} worse than {} will take it back to 0%: for its whole service, "
                             "if this is stored for that.",
                             policy.candidate, policy.stable)
                : Words::say("Each instance will take {} back to 0% by itself, if it finds it worse than {}.",
                             policy.candidate, policy.stable));
    }
    return plan;
}

ChangePlan planFileWeights(const Snapshot& snapshot, const RouteView& route, const std::string& group) {
    const OverrideKey key = OverrideKey::ofGroup(route.name, group);
    ChangePlan plan{.title = Words::say("Return {} › {} to its config file", route.name, group),
                    .verb = Words::say("Lift override"),
                    .effects = {Words::say("The group {} will follow the weights in the config file of {} again.",
                                           group, callersText(route))}};
    addTargets(plan, snapshot, callersOf(route), [&](const AgentView& agent, Target& target) {
        target.before = target.after = weightsOn(agent, route, group);
        if (agent.setup->overrides.contains(key)) {
            const auto inFile = agent.setup->fileWeights.find(key.target);
            target.after =
                inFile == agent.setup->fileWeights.end() ? Words::say("as in its file") : describe(inFile->second);
            target.edits = {editOn(agent, key, std::nullopt)};
        } else if (agent.setup->masked.contains(key)) {
            target.beneath.push_back({key});
        }
    });
    return plan;
}

ChangePlan planOnRoute(const Snapshot& snapshot, const RouteView& route, const OverrideKey& key,
                       const std::optional<std::string>& value) {
    ChangePlan plan{.title = planning::titleOf(key, value.has_value(), callersText(route)),
                    .verb = value ? Words::say("Set") : Words::say("Lift"),
                    .canExpire = value.has_value()};
    const std::string group = routeAndRest(key.target).second;
    if (key.kind == OverrideKind::Drain) {
        describeDraining(plan, route, group, value.has_value());
    }
    if (const GroupPolicy* present = route.policy.findGroup(group);
        present != nullptr && key.kind == OverrideKind::Group && value) {
        plan.warnings.push_back(Words::say("This replaces the group {}, which now sends {} to {}.", group,
                                           describe(present->match), describe(present->weights)));
    }
    addTargets(plan, snapshot, callersOf(route), [&](const AgentView& agent, Target& target) {
        planning::addEdit(target, agent, key, value);
        if (key.kind != OverrideKind::Group || target.edits.empty()) {
            return;
        }
        plan.movesPinnedGroup = plan.movesPinnedGroup || (value && planning::movesPinned(agent, key, *value));
        if (value && agent.setup->routes.at(route.name).findGroup(group) == nullptr) {
            target.before = Words::say("has no such group");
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

ChangePlan planMatch(const Snapshot& snapshot, const RouteView& route, const std::string& group,
                     const ByName<Match>& match) {
    const OverrideKey key{OverrideKind::Group, route.name + "/" + group};
    ChangePlan plan{
        .title = planning::titleOf(key, true, callersText(route)), .verb = Words::say("Set"), .canExpire = true};
    addTargets(plan, snapshot, callersOf(route), [&](const AgentView& agent, Target& target) {
        const GroupPolicy* own = groupOf(agent.setup->routes, key.target);
        const auto beneath = agent.setup->fileWeights.find(key.target);
        const Weights& inForce = (own != nullptr ? own : route.policy.findGroup(group))->weights;
        const Override* present = planning::overrideOn(agent, key);
        const std::string value =
            groupValue(match, withoutZeros(beneath == agent.setup->fileWeights.end() ? inForce : beneath->second),
                       present == nullptr ? "" : wire::textAt(parseJson(present->value), "before"));
        planning::addEdit(target, agent, key, value);
        plan.movesPinnedGroup = plan.movesPinnedGroup || planning::movesPinned(agent, key, value);
    });
    return plan;
}

ChangePlan planBackToStable(const Snapshot& snapshot, const RouteView& route) {
    ChangePlan plan{.title = Words::say("Send {} back to {}", route.name, route.policy.stable),
                    .verb = Words::say("Send back"),
                    .effects = {Words::say("What {} sends to {} will go to {}. Other pools keep their share.",
                                           callersText(route), route.policy.candidate, route.policy.stable)},
                    .canExpire = true};
    warnOfSickPool(plan, route, route.policy.stable);
    addTargets(plan, snapshot, callersOf(route), [&](const AgentView& agent, Target& target) {
        const RoutePolicy& own = agent.setup->routes.at(route.name);
        std::vector<std::string> before;
        std::vector<std::string> after;
        target.mendsOwn = true;
        for (const GroupPolicy& group : own.groups) {
            const OverrideKey key = OverrideKey::ofGroup(route.name, group.name);
            if (const Weights hidden = weightsBeneath(*agent.setup, key, group);
                planning::isMasked(*agent.setup, key) && weightOf(hidden, own.candidate).tenths > 0) {
                target.beneath.push_back({key, routeValue(own.withoutCandidate(hidden))});
                plan.movesPinnedGroup = plan.movesPinnedGroup || group.pinned;
            }
            if (weightOf(group.weights, own.candidate).tenths > 0) {
                const Weights weights = own.withoutCandidate(group.weights);
                before.push_back(group.name + ": " + describe(group.weights));
                after.push_back(group.name + ": " + describe(weights));
                target.edits.push_back(editOn(agent, key, routeValue(weights)));
                plan.movesPinnedGroup = plan.movesPinnedGroup || group.pinned;
            }
        }
        target.before = before.empty() ? Words::say("nothing on {}", own.candidate) : joinedBy(before, "\n");
        target.after = after.empty() ? target.before : joinedBy(after, "\n");
    });
    return plan;
}

}  // namespace switchyard::fleet
