#include <switchyard/config/json.h>
#include <switchyard/fleet/changes/planning.h>
#include <switchyard/protocol/json_reading.h>
#include <switchyard/protocol/resolve.h>

#include <switchyard/base/text.h>
#include <switchyard/fleet/words.h>

namespace switchyard::fleet {
namespace {

planning::Concerns instancesOf(const std::string& service) {
    return [&service](const AgentView& agent) { return agent.identity.service == service; };
}

std::optional<std::string> valueIn(const std::optional<Override>& entry) {
    return entry ? std::optional{entry->value} : std::nullopt;
}

Node patched(const Override* present, const Node& patch) {
    const json::value earlier = parseJson(present == nullptr ? "{}" : present->value);
    return layered(toNode(wire::member(earlier, "policy")), patch);
}

std::string policyValue(const Node& policy) { return toText(json::object{{"policy", toJson(policy)}}); }

void addUndo(ChangePlan& plan, ChangePlan::Target& target, const AgentView& agent, const ChangeRecord& record,
             const Step& step) {
    const Override* present = agent.setup->find(step.key, record.scope);
    const bool over = step.before && step.before->expiresAt.value_or(WallTime::max()) <= agent.time;
    const std::optional<Override> back = over ? std::nullopt : step.before;
    const Override* below = record.scope == Scope::Instance ? agent.setup->find(step.key, Scope::Service) : nullptr;
    const auto orBelow = [below](std::optional<std::string> value) {
        return value || below == nullptr ? std::move(value) : below->value;
    };
    planning::addLines(target, step.key, orBelow(present == nullptr ? std::nullopt : std::optional{present->value}),
                       orBelow(valueIn(back)));
    const std::string setBy = present == nullptr ? "" : present->changeId;
    if (setBy == back.value_or(Override{}).changeId) {
        return;
    }
    target.undo = record.id;
    target.overtaken = target.overtaken || (present != nullptr && setBy != step.after.value_or(Override{}).changeId);
    target.restored.push_back(
        {step.key, valueIn(back), back.value_or(Override{}).expiresAt.transform([&](WallTime end) {
             return Duration{std::chrono::ceil<std::chrono::seconds>(end - agent.time)};
         })});
    plan.movesPinnedGroup = plan.movesPinnedGroup || (back && planning::movesPinned(agent, step.key, back->value));
}

void addUndoTargets(ChangePlan& plan, const Snapshot& snapshot, const ByName<ChangeRecord>& recordByUrl) {
    const ChangeRecord& any = recordByUrl.begin()->second;
    planning::addTargets(
        plan, snapshot,
        [&](const AgentView& agent) {
            return recordByUrl.contains(agent.url) ||
                   std::ranges::any_of(agent.setup->overrides,
                                       [&](const auto& entry) { return entry.second.changeId == any.id; });
        },
        [&](const AgentView& agent, ChangePlan::Target& target) {
            const ChangeRecord& record = recordByUrl.contains(agent.url) ? recordByUrl.at(agent.url) : any;
            target.scope = record.scope == Scope::Instance ? std::optional{record.scope} : std::nullopt;
            for (const Step& step : record.steps) {
                addUndo(plan, target, agent, record, step);
            }
        });
}

}  // namespace

ChangePlan planOverride(const Snapshot& snapshot, const std::string& service, const OverrideKey& key,
                        const std::optional<std::string>& value) {
    ChangePlan plan{
        .title = planning::titleOf(key, value.has_value(), service.empty() ? Words::say("all that have it") : service),
        .verb = value ? Words::say("Set") : Words::say("Lift"),
        .canExpire = value.has_value()};
    const planning::Concerns hasIt = [&key](const AgentView& agent) {
        return agent.setup->overrides.contains(key) || agent.setup->masked.contains(key);
    };
    planning::addTargets(
        plan, snapshot, service.empty() ? hasIt : instancesOf(service),
        [&](const AgentView& agent, ChangePlan::Target& target) { planning::addEdit(target, agent, key, value); });
    return plan;
}

ChangePlan planForce(const Snapshot& snapshot, const ResourceView& resource, std::optional<BreakerState> state) {
    ChangePlan plan = planOverride(snapshot, resource.key.service, {OverrideKind::Breaker, resource.key.name},
                                   state ? std::optional{breakerValue(*state)} : std::nullopt);
    if (!state) {
        plan.title = Words::say("Release the breaker of {}", resource.key.describe());
        plan.verb = Words::say("Release");
        plan.effects = {Words::say("It will open and close by itself again.")};
    } else if (state == BreakerState::Open) {
        plan.title = Words::say("Hold the breaker of {} open", resource.key.describe());
        plan.verb = Words::say("Hold open");
        plan.effects = {Words::say("Every call will be refused, whatever the health of the dependency.")};
    } else {
        plan.title = Words::say("Hold the breaker of {} closed", resource.key.describe());
        plan.verb = Words::say("Hold closed");
        plan.effects = {Words::say("Every call will be let through, however many fail.")};
    }
    return plan;
}

ChangePlan planPolicy(const Snapshot& snapshot, const ResourceView& resource, const Node& patch) {
    const OverrideKey key{OverrideKind::Policy, resource.key.name};
    ChangePlan plan{.title = Words::say("Change the policy of {} › {}", resource.key.service, resource.key.name),
                    .verb = Words::say("Change"),
                    .effects = {resource.policy->hasFleetLimit()
                                    ? Words::say("Its rate is for the whole service, and sizes are for each instance.")
                                    : Words::say("Limits and sizes are for each instance.")},
                    .canExpire = true};
    std::set<std::string> carried;
    planning::addTargets(
        plan, snapshot, instancesOf(resource.key.service), [&](const AgentView& agent, ChangePlan::Target& target) {
            const Override* present = planning::overrideOn(agent, key);
            const Node whole = patched(present, patch);
            const std::vector<std::string> own = settingsIn(patch);
            for (const std::string& setting : settingsIn(whole)) {
                if (present != nullptr && std::ranges::count(own, setting) == 0) {
                    carried.insert(setting);
                    plan.carriesPassing = plan.carriesPassing || present->expiresAt || !present->playbook.empty();
                }
            }
            planning::addEdit(target, agent, key, policyValue(whole));
            if (planning::isMasked(*agent.setup, key)) {
                target.beneath.push_back({key, policyValue(patched(agent.setup->find(key, Scope::Service), patch))});
            }
        });
    plan.carriesOver = !carried.empty();
    if (plan.carriesOver) {
        plan.warnings.push_back(
            Words::say("It takes over {} from the present override, which will then last as long as this one.",
                       joinedBy(carried, ", ")));
    }
    return plan;
}

ChangePlan planUndo(const Snapshot& snapshot, const std::string& changeId, const FindRecords& find) {
    const ChangeRecord named = find(changeId).begin()->second;
    const auto partCalled = [&](const std::string& id) {
        ByName<ChangeRecord> records = find(id);
        std::erase_if(records, [&](const auto& entry) {
            return entry.second.reason != named.reason || entry.second.undoes.empty() != named.undoes.empty();
        });
        return records;
    };
    const std::string stem = changeId.substr(0, changeId.rfind('.'));
    const std::string whole =
        changeId.find_first_not_of("0123456789", stem.size() + 1) == std::string::npos && !partCalled(stem).empty()
            ? stem
            : changeId;
    ChangePlan plan{.title = Words::say("Undo the change {} by {}: “{}”", whole, named.author, named.reason),
                    .verb = Words::say("Undo"),
                    .effects = {Words::say("What it replaced comes back, with its author and its expiry.")}};
    ByName<ChangeRecord> part = partCalled(whole);
    for (int next = 1; !part.empty(); ++next) {
        addUndoTargets(plan, snapshot, part);
        part = partCalled(std::format("{}.{}", whole, next));
    }
    return plan;
}

}  // namespace switchyard::fleet
