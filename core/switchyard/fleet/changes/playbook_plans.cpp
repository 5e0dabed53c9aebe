#include <switchyard/fleet/changes/planning.h>
#include <switchyard/fleet/changes/playbook.h>
#include <switchyard/protocol/resolve.h>

#include <fmt/format.h>

namespace switchyard::fleet {
namespace {

bool isFor(const Playbook::Step& step, const AgentView& agent) {
    if (step.services.empty()) {
        return agent.setup->routes.contains(step.key.target.substr(0, step.key.target.find('/')));
    }
    return std::ranges::count(step.services, agent.identity.service) > 0;
}

}  // namespace

ChangePlan planPlaybook(const Snapshot& snapshot, const Playbook& playbook) {
    ChangePlan plan{.title = fmt::format("Apply the playbook “{}”", playbook.name),
                    .verb = "Apply",
                    .canExpire = true,
                    .playbook = playbook.name};
    if (!playbook.description.empty()) {
        plan.effects.push_back(playbook.description);
    }
    std::set<std::string> warnings;
    const auto addStep = [&](const Playbook::Step& step, const AgentView& agent, ChangePlan::Target& target) {
        const Override* present = planning::overrideOn(agent, step.key);
        if (present != nullptr && present->playbook != playbook.name) {
            const bool stays = !present->expiresAt && present->playbook.empty() &&
                               valueInWords(present->value) == valueInWords(step.value);
            warnings.insert(fmt::format("“{}” on {} was set by {} (“{}”). {}", step.key.describe(),
                                        agent.identity.service, present->author, present->reason,
                                        stays ? "It stays theirs, and lifting the playbook will leave it."
                                              : "This replaces it; only an undo brings it back."));
            if (stays) {
                planning::addLines(target, step.key, step.value, step.value);
                return;
            }
        }
        plan.movesPinnedGroup = plan.movesPinnedGroup || planning::isPinnedOn(agent, step.key);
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

ChangePlan planLiftPlaybook(const Snapshot& snapshot, const std::string& name) {
    ChangePlan plan{.title = fmt::format("Lift the playbook “{}”", name),
                    .verb = "Lift",
                    .effects = {"What it still owns returns to the config file. What others have set since stays."}};
    const auto isOwned = [&name](const auto& entry) { return entry.second.playbook == name; };
    planning::addTargets(
        plan, snapshot, [&](const AgentView& agent) { return std::ranges::any_of(agent.setup->overrides, isOwned); },
        [&](const AgentView& agent, ChangePlan::Target& target) {
            for (const auto& entry : agent.setup->overrides) {
                if (isOwned(entry)) {
                    planning::addEdit(target, agent, entry.first, std::nullopt);
                }
            }
        });
    return plan;
}

}  // namespace switchyard::fleet
