#include <switchyard/fleet/changes/scoping.h>

#include <switchyard/base/text.h>
#include <switchyard/fleet/changes/planning.h>
#include <switchyard/fleet/words.h>
#include <switchyard/protocol/resolve.h>

namespace switchyard::fleet {
namespace {

using Target = ChangePlan::Target;

bool isUnplaced(const Target& target) { return target.setup->cluster && !target.scope && !target.action; }

bool reachesEtcd(const Target& target) { return target.live && target.setup->isInSync(); }

Edit expecting(Edit edit, const Override* present) {
    edit.expectedRevision = present == nullptr ? std::string{Edit::none} : present->revision;
    return edit;
}

/// What would lift an override of the service sets it aside instead.
void placeOnInstance(Target& target) {
    const bool overService = !std::exchange(target.scope, Scope::Instance);
    if (overService && !std::exchange(target.undo, {}).empty()) {
        target.edits = std::exchange(target.restored, {});
    }
    for (Edit& edit : std::exchange(target.edits, {})) {
        const Override* own = target.setup->find(edit.key, Scope::Instance);
        if (overService && !edit.value && target.setup->find(edit.key, Scope::Service) != nullptr) {
            edit.value = exemptValue;
        }
        if (own == nullptr ? edit.value.has_value() : (own->value != exemptValue || edit.value != exemptValue)) {
            target.edits.push_back(expecting(std::move(edit), own));
        }
    }
}

/// The one change that gives all the instances of a service what their targets ask for.
class ServiceChange {
public:
    void add(const Target& target) {
        for (const Edit& edit : target.undo.empty() ? target.edits : target.restored) {
            // An edit may build on what its instance has, so one that has the service's is the best to go by.
            const std::pair rank{target.setup->find(edit.key, Scope::Instance) == nullptr, reachesEtcd(target)};
            if (const auto [wish, isNew] = wishes_.try_emplace(edit.key, edit, rank); wish->second.rank < rank) {
                wish->second = {edit, rank};
            }
        }
        undo_ = target.undo.empty() ? undo_ : target.undo;
        if (!known_ || (reachesEtcd(target) && !std::exchange(isCurrent_, true))) {
            known_ = target.setup;
            isCurrent_ = reachesEtcd(target);
        }
    }

    /// Returns the target that lifts the instance's own overrides, which may have nothing to do.
    Target place(Target& target, bool liftsMasks, const std::set<OverrideKey>& liftedAnyway, ChangePlan& plan) const {
        Target own = target;
        own.before = own.after = own.undo = own.playbook = {};
        own.edits = own.restored = target.edits = {};
        own.scope = Scope::Instance;
        target.scope = Scope::Service;
        target.undo = undo_;
        bool isMasked = false;
        bool isHidden = false;
        for (const auto& [key, wish] : wishes_) {
            const Override* shared = known_->find(key, Scope::Service);
            const bool isStored = wish.edit.value || shared != nullptr;
            if (isStored && undo_.empty()) {
                target.edits.push_back(expecting(wish.edit, shared));
            }
            const Override* mask = target.setup->find(key, Scope::Instance);
            isMasked = isMasked || mask != nullptr;
            if (mask == nullptr || liftedAnyway.contains(key)) {
                continue;
            }
            const bool isAlike =
                valueInWords(mask->value) == valueInWords(wish.edit.value.value_or(std::string{exemptValue}));
            // With no override of the service's left, an exemption means nothing.
            if (liftsMasks || !isStored || (isAlike && !wish.edit.value)) {
                planning::addLines(own, key, mask->value, wish.edit.value);
                own.edits.push_back(expecting({key}, mask));
            } else {
                plan.masks[key.describe()].push_back(target.instance);
                isHidden = isHidden || !isAlike;
            }
        }
        target.hasHarmlessMasks = isMasked && !isHidden;
        target.after = isHidden ? Words::say("its own override wins") : target.after;
        own.waitsForService = target.needsChange();
        own.before = Words::say("its own: {}", own.before);
        return own;
    }

private:
    struct Wish {
        Edit edit;
        std::pair<bool, bool> rank;
    };

    std::map<OverrideKey, Wish> wishes_;
    std::string undo_;
    std::shared_ptr<const Setup> known_;
    bool isCurrent_ = false;
};

void placeOnServices(ChangePlan& plan, bool liftsMasks) {
    std::map<Target::Audience, ServiceChange> changes;
    ByName<std::set<OverrideKey>> ownEdits;
    for (const Target& target : plan.targets) {
        if (isUnplaced(target)) {
            changes[target.audience()].add(target);
        } else {
            ownEdits[target.url].insert_range(target.edits | std::views::transform(&Edit::key));
        }
    }
    std::set<std::string> stored;
    for (Target& target : std::exchange(plan.targets, {})) {
        if (!isUnplaced(target)) {
            plan.targets.push_back(std::move(target));
            continue;
        }
        Target own = changes.at(target.audience()).place(target, liftsMasks, ownEdits[target.url], plan);
        if (target.needsChange()) {
            stored.insert(target.service);
        }
        if (target.needsChange() || !own.needsChange()) {
            plan.targets.push_back(std::move(target));
        }
        if (own.needsChange()) {
            plan.targets.push_back(std::move(own));
        }
    }
    if (!stored.empty()) {
        plan.effects.push_back(Words::say("It is stored in etcd for all of {}, also for instances that start later.",
                                          joinedBy(stored, ", ")));
    }
    for (const auto& [key, instances] : plan.masks) {
        plan.warnings.push_back(Words::say("“{}” is masked on {}: an instance's own override wins until it is lifted.",
                                           key, listSome(instances)));
    }
}

}  // namespace

bool hasChoiceOfScope(const ChangePlan& plan) {
    return !plan.narrowed &&
           std::ranges::any_of(plan.targets, [](const Target& each) { return isUnplaced(each) && each.needsChange(); });
}

std::set<std::string> cutOffFromEtcd(const ChangePlan& plan) {
    std::set<std::string> answering;
    std::set<std::string> inSync;
    for (const Target& target : plan.targets) {
        if (isUnplaced(target) && target.live) {
            (reachesEtcd(target) ? inSync : answering).insert(target.service);
        }
    }
    std::erase_if(answering, [&](const std::string& service) { return inSync.contains(service); });
    return answering;
}

ChangePlan scoped(ChangePlan plan, Reach reach) {
    const bool forInstances = plan.narrowed || reach.scope == Scope::Instance;
    if (const std::set<std::string> cutOff = cutOffFromEtcd(plan); hasChoiceOfScope(plan) && !cutOff.empty()) {
        plan.warnings.push_back(Words::say(
            "No instance of {} reaches etcd, so a change can be made only on each instance.", joinedBy(cutOff, ", ")));
    }
    if (forInstances && hasChoiceOfScope(plan)) {
        plan.effects.push_back(
            Words::say("Each instance keeps it as its own, which wins over the service's until it is lifted. Instances "
                       "that start later do not get it."));
    }
    for (Target& target : plan.targets) {
        if (target.setup->cluster && (target.scope == Scope::Instance || (forInstances && isUnplaced(target)))) {
            placeOnInstance(target);
        }
    }
    placeOnServices(plan, reach.liftsMasks);
    return plan;
}

}  // namespace switchyard::fleet
