#include <switchyard/fleet/changes/plan_edits.h>

#include <switchyard/fleet/words.h>
#include <switchyard/protocol/resolve.h>

#include <switchyard/fleet/analysis/explain.h>

namespace switchyard::fleet {
namespace {

void addNew(std::vector<std::string>& lines, const std::vector<std::string>& more, const std::string& prefix = {}) {
    for (const std::string& line : more) {
        if (std::ranges::count(lines, prefix + line) == 0) {
            lines.push_back(prefix + line);
        }
    }
}

/// An action is a change of its own, and a change has one playbook.
void addTarget(ChangePlan& plan, ChangePlan::Target target) {
    const auto same = std::ranges::find_if(plan.targets, [&](const ChangePlan::Target& other) {
        return other.url == target.url && !other.action && !target.action && other.playbook == target.playbook &&
               other.scope == target.scope;
    });
    if (same == plan.targets.end()) {
        plan.targets.push_back(std::move(target));
        return;
    }
    same->before += "\n" + target.before;
    same->after += "\n" + target.after;
    for (const auto edits : {&ChangePlan::Target::edits, &ChangePlan::Target::beneath}) {
        for (Edit& edit : target.*edits) {
            if (std::ranges::count((*same).*edits, edit.key, &Edit::key) == 0) {
                ((*same).*edits).push_back(std::move(edit));
            }
        }
    }
}

bool switchesOff(const Edit& edit, const ResourceView& resource) {
    return degrades(edit.key, resource) || (edit.key == OverrideKey{OverrideKind::Breaker, resource.key.name} &&
                                            valueInWords(edit.value.value_or("{}")) == "open");
}

}  // namespace

ChangePlan combined(std::vector<ChangePlan> plans, const std::string& title) {
    if (plans.size() == 1) {
        return std::move(plans.front());
    }
    ChangePlan all{.title = title, .verb = plans.front().verb, .reason = plans.front().reason};
    for (ChangePlan& plan : plans) {
        const std::string prefix = plan.subject.empty() ? "" : plan.subject + ": ";
        addNew(all.effects, plan.effects, prefix);
        addNew(all.warnings, plan.warnings);
        for (ChangePlan::Target& target : plan.targets) {
            target.before.insert(0, prefix);
            addTarget(all, std::move(target));
        }
        all.leftOut = plan.leftOut.empty() ? all.leftOut : plan.leftOut;
        all.movesPinnedGroup = all.movesPinnedGroup || plan.movesPinnedGroup;
        all.narrowed = all.narrowed || plan.narrowed;
        all.canExpire = all.canExpire || plan.canExpire;
        all.reason = all.reason == plan.reason ? all.reason : "";
        all.ttl = std::max(all.ttl, plan.ttl);
    }
    std::ranges::stable_sort(all.targets, {}, &ChangePlan::Target::instance);
    return all;
}

void narrowTo(ChangePlan& plan, const std::string& url) {
    std::erase_if(plan.targets, [&](const ChangePlan::Target& target) { return target.url != url; });
    plan.narrowed = true;
    std::erase(plan.warnings, std::exchange(plan.leftOut, {}));
    if (!plan.targets.empty()) {
        plan.title = Words::say("{}, on {} only", plan.title, plan.targets.front().instance);
    }
}

void noteMissed(ChangePlan& plan, const std::string& name, const std::string& cause) {
    const std::string unknown = Words::say("not known");
    plan.targets.push_back(
        {.url = {}, .instance = name, .before = unknown, .after = unknown, .doubt = cause, .barred = true});
}

std::set<std::string> criticalIn(const ChangePlan& plan, const Snapshot& snapshot) {
    std::set<std::string> names;
    for (const ChangePlan::Target& target : plan.targets) {
        const AgentView* agent = snapshot.findAgent(target.url);
        const ServiceView* service = agent == nullptr ? nullptr : snapshot.findService(agent->identity.service);
        if (service == nullptr) {
            continue;
        }
        for (const ResourceView& resource : service->resources) {
            const auto hits = [&](const Edit& edit) {
                return edit.value && edit.value != exemptValue && switchesOff(edit, resource);
            };
            if (resource.policy->tier == Tier::Critical &&
                (std::ranges::any_of(target.edits, hits) || std::ranges::any_of(target.restored, hits) ||
                 std::ranges::any_of(target.beneath, hits))) {
                names.insert(resource.key.name);
            }
        }
    }
    return names;
}

}  // namespace switchyard::fleet
