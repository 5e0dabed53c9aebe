#include <switchyard/fleet/changes/holding_plans.h>

#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/changes/plan_edits.h>
#include <switchyard/fleet/changes/planning.h>
#include <switchyard/fleet/words.h>

namespace switchyard::fleet {
namespace {

planning::Concerns among(const std::vector<const AgentView*>& agents) {
    return [&agents](const AgentView& agent) { return std::ranges::count(agents, &agent) > 0; };
}

ChangePlan planCatchUp(const Snapshot& snapshot, const Drift& drift) {
    const Override* model = drift.model == nullptr ? nullptr : uppermost(*drift.model, drift.key);
    ChangePlan plan{.title = Words::say("Mend the drift"),
                    .verb = Words::say("Mend"),
                    .effects = {model == nullptr ? Words::say("“{}” on {} was lifted, but not everywhere.",
                                                              drift.key.describe(), drift.service)
                                                 : Words::say("“{}” on {} was set {}.", drift.key.describe(),
                                                              drift.service, describeOrigin(*model, *drift.model))},
                    .reason = model == nullptr ? "" : model->reason};
    planning::addTargets(plan, snapshot, among(drift.behind), [&](const AgentView& agent, ChangePlan::Target& target) {
        if (model == nullptr || model->scope == Scope::Service) {
            planning::addOwnLift(target, agent, drift.key);
        } else {
            planning::addEdit(target, agent, drift.key, model->value);
            target.scope = Scope::Instance;
            target.playbook = model->playbook;
            plan.movesPinnedGroup = plan.movesPinnedGroup || planning::movesPinned(agent, drift.key, model->value);
            if (const std::optional<WallTime>& end = model->expiresAt) {
                target.edits.back().ttl = std::chrono::ceil<std::chrono::seconds>(*end - drift.model->time);
            }
        }
    });
    if (model == nullptr && std::ranges::any_of(drift.behind, [&](const AgentView* agent) {
            return agent->setup->masked.contains(drift.key);
        })) {
        plan.effects = {
            Words::say("The instances' own “{}” on {} was lifted, but not everywhere. The service's will apply.",
                       drift.key.describe(), drift.service)};
    }
    // Each lasts as long as its model, and an address that has never answered has no drift that is known.
    plan.warnings.clear();
    plan.leftOut.clear();
    return plan;
}

ChangePlan planOwnLifts(const Snapshot& snapshot, const std::string& service, std::string title,
                        const std::function<bool(const OverrideKey&)>& wanted) {
    ChangePlan plan{
        .title = std::move(title),
        .verb = Words::say("Lift"),
        .effects = {Words::say("What is stored for the service will apply there again, or else the config file.")}};
    const auto ownKeys = [&](const AgentView& agent) {
        return agent.setup->allOf(Scope::Instance) | std::views::keys | std::views::filter(wanted) |
               std::ranges::to<std::vector>();
    };
    planning::addTargets(
        plan, snapshot,
        [&](const AgentView& agent) {
            return agent.identity.service == service && agent.setup->cluster && !ownKeys(agent).empty();
        },
        [&](const AgentView& agent, ChangePlan::Target& target) {
            for (const OverrideKey& key : ownKeys(agent)) {
                planning::addOwnLift(target, agent, key);
            }
        });
    return plan;
}

}  // namespace

ChangePlan planUnmask(const Snapshot& snapshot, const std::string& service, const std::string& target) {
    return planOwnLifts(snapshot, service, Words::say("Lift the instances' own overrides on {}", service),
                        [&](const OverrideKey& key) { return target.empty() || key.target == target; });
}

ChangePlan planLift(const Snapshot& snapshot, const Holding& holding) {
    if (holding.liesOverService()) {
        return planOwnLifts(snapshot, holding.service, planning::titleOf(holding.key, false, holding.service),
                            [&](const OverrideKey& key) { return key == holding.key; });
    }
    const RouteView* route = snapshot.findRoute(holding.key.target.substr(0, holding.key.target.find('/')));
    if (holding.key.kind != OverrideKind::Group || route == nullptr) {
        return planOverride(snapshot, holding.service, holding.key, std::nullopt);
    }
    return planOnRoute(snapshot, *route, holding.key, std::nullopt);
}

ChangePlan planExtend(const Snapshot& snapshot, const Holding& holding) {
    ChangePlan plan{.title = Words::say("Extend the override “{}” on {}", holding.key.describe(), holding.service),
                    .verb = Words::say("Extend"),
                    .effects = {Words::say("It will last from now as set below, under your token's name.")},
                    .canExpire = true,
                    .reason = holding.entry->reason,
                    .ttl = std::max<Duration>(std::chrono::ceil<std::chrono::hours>(
                                                  holding.timeLeft().value_or(Duration{}) + std::chrono::minutes{30}),
                                              std::chrono::hours{1})};
    // A silent instance that had it must be named, since there it will end as before.
    const auto hasIt = [&](const AgentView& agent) {
        return among(holding.agents)(agent) ||
               (agent.health != Health::Live && agent.identity.service == holding.service &&
                agent.setup->find(holding.key, holding.entry->scope) != nullptr);
    };
    planning::addTargets(plan, snapshot, hasIt, [&](const AgentView& agent, ChangePlan::Target& target) {
        planning::addEdit(target, agent, holding.key, holding.entry->value);
        plan.movesPinnedGroup =
            plan.movesPinnedGroup || (holding.key.kind == OverrideKind::Group &&
                                      planning::movesPinned(agent, holding.key, holding.entry->value));
        target.playbook = agent.setup->find(holding.key, holding.entry->scope)->playbook;
        target.scope = holding.entry->scope == Scope::Instance ? std::optional{Scope::Instance} : std::nullopt;
    });
    std::erase_if(plan.warnings, [&](const std::string& warning) { return warning != plan.leftOut; });
    return plan;
}

ChangePlan planMend(const Snapshot& snapshot, const std::vector<Drift>& drifts) {
    std::vector<ChangePlan> plans;
    plans.reserve(drifts.size());
    for (const Drift& drift : drifts) {
        plans.push_back(planCatchUp(snapshot, drift));
    }
    ChangePlan plan = combined(std::move(plans), Words::say("Mend the drift"));
    plan.reason = plan.reason.empty() ? Words::say("as on its peers") : plan.reason;
    return plan;
}

}  // namespace switchyard::fleet
