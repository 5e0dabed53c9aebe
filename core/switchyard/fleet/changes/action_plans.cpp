#include <switchyard/fleet/changes/change_plan.h>

#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/words.h>

namespace switchyard::fleet {
namespace {

ChangePlan actionPlan(const ResourceView& resource, std::string title, std::string verb, std::string effect) {
    return {.title = std::move(title),
            .verb = std::move(verb),
            .effects = {std::move(effect)},
            .subject = resource.key.name};
}

/// An instance that is silent is listed too: it may need the same, and will not get it.
ChangePlan::Target& addTarget(ChangePlan& plan, const Snapshot& snapshot, const InstanceView& instance) {
    const AgentView& agent = *std::ranges::find(snapshot.agents, instance.url, &AgentView::url);
    ChangePlan::Target& target = plan.targets.emplace_back(agent.url, agent.name(), Words::say("not known"));
    target.noteAgent(agent);
    return target;
}

}  // namespace

ChangePlan planReset(const Snapshot& snapshot, const ResourceView& resource) {
    ChangePlan plan = actionPlan(
        resource, Words::say("Reset the breaker of {}", resource.key.describe()), Words::say("Reset"),
        Words::say(
            "All its calls will be let through at once, with no probes. If they still fail, it will open again."));
    for (const InstanceView& instance : resource.instances) {
        ChangePlan::Target& target = addTarget(plan, snapshot, instance);
        if (target.live) {
            target.before = describeBreaker(instance.breaker);
        }
        target.after = Words::say("closed");
        if (!target.live || instance.breaker.state != BreakerState::Closed) {
            target.action = {ActionKind::ResetBreaker, resource.key.name};
        }
    }
    return plan;
}

ChangePlan planReplay(const Snapshot& snapshot, const ResourceView& resource) {
    ChangePlan plan = actionPlan(
        resource, Words::say("Replay the dead letters of {}", resource.key.describe()), Words::say("Replay"),
        Words::say("Each gets its attempts again. Once it is delivered, the later messages of its key follow."));
    for (const InstanceView& instance : resource.instances) {
        ChangePlan::Target& target = addTarget(plan, snapshot, instance);
        const auto& letters = resource.patterns.deadLetters;
        const auto first = std::ranges::find(letters, instance.url, &HeldLetter::url);
        if (target.live) {
            target.before = Words::say("{} dead", first == letters.end() ? 0 : first->deadOnInstance);
            target.after = first == letters.end() ? target.before : Words::say("tried again");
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
        actionPlan(resource, Words::say("Discard a dead letter of {}", resource.key.describe()), Words::say("Discard"),
                   Words::say("Message {} for the key “{}” failed with: {}", letter.id, letter.key, letter.error));
    plan.effects.push_back(Words::say("Later messages of its key, which will then be delivered: {}.", letter.holds));
    plan.warnings = {Words::say("It will never be delivered. This cannot be undone.")};
    const auto instance = std::ranges::find(resource.instances, held.url, &InstanceView::url);
    if (instance != resource.instances.end()) {
        ChangePlan::Target& target = addTarget(plan, snapshot, *instance);
        target.before = Words::say("dead");
        target.after = Words::say("deleted");
        target.action = {ActionKind::Discard, resource.key.name, letter.id};
    }
    return plan;
}

}  // namespace switchyard::fleet
