#include <switchyard/fleet/changes/planning.h>
#include <switchyard/fleet/changes/playbook.h>
#include <switchyard/protocol/resolve.h>

#include <switchyard/fleet/words.h>

#include <switchyard/fleet/analysis/explain.h>

namespace switchyard::fleet {
namespace {

bool isFor(const Playbook::Step& step, const AgentView& agent) {
    if (step.services.empty()) {
        return agent.setup->routes.contains(step.key.target.substr(0, step.key.target.find('/')));
    }
    return std::ranges::count(step.services, agent.identity.service) > 0;
}

void describeEffects(ChangePlan& plan, const Snapshot& snapshot, const Playbook& playbook) {
    if (!playbook.description.empty()) {
        plan.effects.push_back(playbook.description);
    }
    for (const ServiceView& service : snapshot.services) {
        for (const ResourceView& resource : service.resources) {
            if (std::ranges::any_of(playbook.steps, [&](const Playbook::Step& step) {
                    return std::ranges::count(step.services, service.name) > 0 && degrades(step.key, resource);
                })) {
                describeDegrading(plan, resource, resource.key.describe() + ": ");
            }
        }
    }
}

void addLift(ChangePlan::Target& target, const AgentView& agent, const OverrideKey& key, const Override& entry) {
    const Override* own = agent.setup->find(key, Scope::Instance);
    if (entry.scope == Scope::Instance) {
        planning::addOwnLift(target, agent, key);
    } else if (own != nullptr && own->playbook != entry.playbook) {
        target.beneath.push_back({key});
    } else {
        planning::addEdit(target, agent, key, std::nullopt);
    }
}

}  // namespace

ChangePlan planPlaybook(const Snapshot& snapshot, const Playbook& playbook) {
    ChangePlan plan{.title = Words::say("Apply the playbook “{}”", playbook.name),
                    .verb = Words::say("Apply"),
                    .canExpire = true,
                    .playbook = playbook.name,
                    .reason = Words::say("playbook {}", playbook.name),
                    .ttl = playbook.ttl};
    describeEffects(plan, snapshot, playbook);
    std::set<std::string> warnings;
    const auto addStep = [&](const Playbook::Step& step, const AgentView& agent, ChangePlan::Target& target) {
        if ((step.key.kind == OverrideKind::Policy || step.key.kind == OverrideKind::Breaker) &&
            snapshot.find({agent.identity.service, step.key.target}) == nullptr) {
            target.doubt = Words::say("it has no resource {}", step.key.target);
        }
        const Override* present = planning::overrideOn(agent, step.key);
        if (present != nullptr && present->playbook != playbook.name) {
            const bool stays = !present->expiresAt && present->playbook.empty() &&
                               valueInWords(present->value) == valueInWords(step.value);
            warnings.insert(Words::say("“{}” on {} was set by {} (“{}”). {}", step.key.describe(),
                                       agent.identity.service, present->author, present->reason,
                                       stays ? Words::say("It stays theirs, and lifting the playbook will leave it.")
                                             : Words::say("This replaces it; only an undo brings it back.")));
            if (stays) {
                planning::addLines(target, step.key, step.value, step.value);
                if (planning::isMasked(*agent.setup, step.key) && !agent.setup->masked.contains(step.key)) {
                    target.beneath.push_back({step.key, step.value});
                }
                return;
            }
        }
        plan.movesPinnedGroup = plan.movesPinnedGroup || planning::movesPinned(agent, step.key, step.value);
        planning::addEdit(target, agent, step.key, step.value);
    };
    planning::addTargets(
        plan, snapshot,
        [&](const AgentView& agent) {
            return std::ranges::any_of(playbook.steps, [&](const auto& step) { return isFor(step, agent); });
        },
        [&](const AgentView& agent, ChangePlan::Target& target) {
            for (const Playbook::Step& step : playbook.steps) {
                if (isFor(step, agent)) {
                    addStep(step, agent, target);
                }
            }
        });
    plan.warnings.insert(plan.warnings.end(), warnings.begin(), warnings.end());
    return plan;
}

std::set<std::string> unknownTargetsOf(const Snapshot& snapshot, const Playbook& playbook) {
    std::set<std::string> unknown;
    for (const Playbook::Step& step : playbook.steps) {
        if (const std::string route = routeAndRest(step.key.target).first;
            step.services.empty() && snapshot.findRoute(route) == nullptr) {
            unknown.insert(route);
        }
        std::ranges::copy_if(step.services, std::inserter(unknown, unknown.end()),
                             [&](const std::string& service) { return snapshot.findService(service) == nullptr; });
    }
    return unknown;
}

ByName<std::set<std::string>> playbooksInForce(const std::vector<const AgentView*>& agents) {
    ByName<std::set<std::string>> inForce;
    for (const AgentView* agent : agents) {
        for (const auto& [key, entry] : agent->setup->everyEntry()) {
            if (!entry.playbook.empty()) {
                inForce[entry.playbook].insert(agent->name());
            }
        }
    }
    return inForce;
}

ChangePlan planLiftPlaybook(const Snapshot& snapshot, const std::string& name) {
    ChangePlan plan{
        .title = Words::say("Lift the playbook “{}”", name),
        .verb = Words::say("Lift"),
        .effects = {Words::say("What it still owns returns to the config file. What others have set since stays.")}};
    const auto isOwned = [&name](const auto& entry) { return entry.second.playbook == name; };
    for (const Scope scope : {Scope::Service, Scope::Instance}) {
        planning::addTargets(
            plan, snapshot,
            [&](const AgentView& agent) { return std::ranges::any_of(agent.setup->allOf(scope), isOwned); },
            [&](const AgentView& agent, ChangePlan::Target& target) {
                for (const auto& entry : agent.setup->allOf(scope)) {
                    if (isOwned(entry)) {
                        addLift(target, agent, entry.first, entry.second);
                    }
                }
            });
    }
    return plan;
}

}  // namespace switchyard::fleet
