#include <switchyard/fleet/changes/change_plan.h>

#include <fmt/format.h>

namespace switchyard::fleet {
namespace {

ChangePlan actionPlan(const ResourceView& resource, std::string_view what, std::string verb, std::string effect) {
    return {.title = fmt::format("{} {} › {}", what, resource.key.service, resource.key.name),
            .verb = std::move(verb),
            .effects = {std::move(effect)}};
}

/// An instance that is silent is listed too: it may need the same, and will not get it.
ChangePlan::Target& addTarget(ChangePlan& plan, const Snapshot& snapshot, const InstanceView& instance) {
    const AgentView& agent = *std::ranges::find(snapshot.agents, instance.url, &AgentView::url);
    ChangePlan::Target& target = plan.targets.emplace_back(agent.url, agent.name(), "not known");
    target.noteDoubts(agent);
    return target;
}

}  // namespace

ChangePlan planReset(const Snapshot& snapshot, const ResourceView& resource) {
    ChangePlan plan = actionPlan(
        resource, "Reset the breaker of", "Reset",
        "All its calls will be let through at once, with no probes. If they still fail, it will open again.");
    for (const InstanceView& instance : resource.instances) {
        ChangePlan::Target& target = addTarget(plan, snapshot, instance);
        if (target.live) {
            target.before =
                fmt::format("{}{}", instance.breaker.forced ? "forced " : "", nameOf(instance.breaker.state));
        }
        target.after = "closed";
        if (!target.live || instance.breaker.state != BreakerState::Closed) {
            target.action = {ActionKind::ResetBreaker, resource.key.name};
        }
    }
    return plan;
}

ChangePlan planReplay(const Snapshot& snapshot, const ResourceView& resource) {
    ChangePlan plan =
        actionPlan(resource, "Replay the dead letters of", "Replay",
                   "Each gets its attempts again. Once it is delivered, the later messages of its key follow.");
    for (const InstanceView& instance : resource.instances) {
        ChangePlan::Target& target = addTarget(plan, snapshot, instance);
        const auto& letters = resource.patterns.deadLetters;
        const auto first = std::ranges::find(letters, instance.url, &HeldLetter::url);
        if (target.live) {
            target.before = fmt::format("{} dead", first == letters.end() ? 0 : first->deadOnInstance);
            target.after = first == letters.end() ? target.before : "tried again";
        }
        if (first != letters.end()) {
            target.action = {ActionKind::Replay, resource.key.name};
        }
    }
    return plan;
}

ChangePlan planDiscard(const Snapshot& snapshot, const ResourceView& resource, const HeldLetter& held) {
    const DeadLetter& letter = held.letter;
    ChangePlan plan =
        actionPlan(resource, "Discard a dead letter of", "Discard",
                   fmt::format("Message {} for the key “{}” failed with: {}", letter.id, letter.key, letter.error));
    plan.effects.push_back(fmt::format("Later messages of its key, which will then be delivered: {}.", letter.holds));
    plan.warnings = {"It will never be delivered. This cannot be undone."};
    const auto instance = std::ranges::find(resource.instances, held.url, &InstanceView::url);
    if (instance != resource.instances.end()) {
        ChangePlan::Target& target = addTarget(plan, snapshot, *instance);
        target.before = "dead";
        target.after = "deleted";
        target.action = {ActionKind::Discard, resource.key.name, letter.id};
    }
    return plan;
}

}  // namespace switchyard::fleet
