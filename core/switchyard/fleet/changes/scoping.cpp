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
        if (target.overtaken) {
            target.barred = true;
            target.doubt = Words::say("another change has followed the one to be undone");
        }
    }
    for (Edit& edit : std::exchange(target.edits, {})) {
        const Override* own = target.setup->find(edit.key, Scope::Instance);
        if (const Override* shared = target.setup->find(edit.key, Scope::Service);
            overService && !edit.value && shared != nullptr) {
            edit.value = exemptValue;
            // It must not outlast what it sets aside, or it would mask the next.
            edit.ttl = shared->expiresAt.transform([&](WallTime end) {
                return Duration{
                    std::chrono::ceil<std::chrono::minutes>(std::max(end - target.time, WallTime::duration{1}))};
            });
        }
        if (own == nullptr ? edit.value.has_value() : (own->value != exemptValue || edit.value != exemptValue)) {
            target.edits.push_back(expecting(std::move(edit), own));
        }
    }
}

/// Empties the target's edits, and returns a target in its instance's scope with those that are to stay there.
Target splitOffOwn(Target& target) {
    Target own = target;
    own.before = own.after = own.undo = own.playbook = {};
    own.edits = own.restored = {};
    own.scope = Scope::Instance;
    for (const Edit& edit : std::exchange(target.edits, {})) {
        if (const Override* mask = target.setup->find(edit.key, Scope::Instance); mask != nullptr && target.mendsOwn) {
            planning::addLines(own, edit.key, mask->value, edit.value);
            own.edits.push_back(expecting(edit, mask));
        }
    }
    return own;
}

/// The one change that gives all the instances of a service what their targets ask for.
class ServiceChange {
public:
    void add(const Target& target) {
        // What an instance last heard says nothing where another knows the present.
        if (isCurrent_ && !reachesEtcd(target)) {
            return;
        }
        if (!known_ || (reachesEtcd(target) && !isCurrent_)) {
            *this = {};
            known_ = target.setup;
            isCurrent_ = reachesEtcd(target);
        }
        undo_ = target.undo.empty() ? undo_ : target.undo;
        for (const Edit& edit : target.beneath) {
            wishes_.try_emplace(edit.key, edit);
        }
        for (const Edit& edit : target.undo.empty() ? target.edits : target.restored) {
            // An edit may build on what its instance has, so one that has the service's is the best to go by.
            if (!planning::isMasked(*target.setup, edit.key)) {
                wishes_.insert_or_assign(edit.key, edit);
            } else if (!target.mendsOwn) {
                wishes_.try_emplace(edit.key, edit);
            }
        }
    }

    [[nodiscard]] bool isCurrent() const { return isCurrent_; }

    /// Returns the target that lifts the instance's own overrides, which may have nothing to do.
    Target place(Target& target, bool liftsMasks, std::set<OverrideKey> settled, ChangePlan& plan) const {
        Target own = splitOffOwn(target);
        settled.insert_range(own.edits | std::views::transform(&Edit::key));
        target.scope = Scope::Service;
        target.undo = undo_;
        bool isMasked = false;
        bool isHidden = false;
        for (const auto& [key, wish] : wishes_) {
            const Override* shared = known_->find(key, Scope::Service);
            const bool isStored = wish.value || shared != nullptr;
            if (isStored && undo_.empty()) {
                target.edits.push_back(expecting(wish, shared));
            }
            const Override* mask = target.setup->find(key, Scope::Instance);
            isMasked = isMasked || mask != nullptr || settled.contains(key);
            if (mask != nullptr && target.before.empty()) {
                planning::addLines(target, key, shared == nullptr ? std::nullopt : std::optional{shared->value},
                                   wish.value);
            }
            if (mask == nullptr || settled.contains(key)) {
                continue;
            }
            const bool isAlike =
                valueInWords(mask->value) == valueInWords(wish.value.value_or(std::string{exemptValue}));
            // With no override of the service's left, an exemption means nothing.
            if (liftsMasks || !isStored || (isAlike && !wish.value)) {
                planning::addLines(own, key, mask->value, wish.value);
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
    std::map<OverrideKey, Edit> wishes_;
    std::string undo_;
    std::shared_ptr<const Setup> known_;
    bool isCurrent_ = false;
};

void placeOnServices(ChangePlan& plan, bool liftsMasks) {
    std::map<Target::Audience, ServiceChange> changes;
    ByName<std::set<OverrideKey>> ownLifts;
    for (const Target& target : plan.targets) {
        if (isUnplaced(target)) {
            changes[target.audience()].add(target);
        } else {
            ownLifts[target.url].insert_range(target.edits |
                                              std::views::filter([](const Edit& edit) { return !edit.value; }) |
                                              std::views::transform(&Edit::key));
            ownLifts[target.url].insert_range(target.restored | std::views::transform(&Edit::key));
        }
    }
    std::set<std::string> stored;
    for (Target& target : std::exchange(plan.targets, {})) {
        if (!isUnplaced(target)) {
            plan.targets.push_back(std::move(target));
            continue;
        }
        const ServiceChange& change = changes.at(target.audience());
        Target own = change.place(target, liftsMasks, ownLifts[target.url], plan);
        if (!change.isCurrent() && target.live && !target.needsChange() && !own.needsChange()) {
            target.barred = true;
            target.doubt = Words::say("it is cut off from etcd, so what is stored for the service is not known");
        }
        if (target.needsChange() && change.isCurrent()) {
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

void placeOnInstances(ChangePlan& plan, bool all) {
    std::set<std::pair<std::string, OverrideKey>> setAside;
    for (const Target& target : plan.targets) {
        if (all && isUnplaced(target)) {
            for (const Edit& edit : target.edits) {
                setAside.emplace(target.url, edit.key);
            }
        }
    }
    for (Target& target : plan.targets) {
        const bool isOwn = target.setup->cluster && target.scope == Scope::Instance;
        // An exemption replaces the instance's own override, which then needs no lift.
        std::erase_if(target.edits,
                      [&](const Edit& edit) { return isOwn && setAside.contains({target.url, edit.key}); });
        if (isOwn || (all && isUnplaced(target))) {
            placeOnInstance(target);
        }
    }
}

/// The services that it could be stored for, but of which no answering instance reaches etcd.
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

}  // namespace

bool hasChoiceOfScope(const ChangePlan& plan) {
    return !plan.narrowed && std::ranges::any_of(plan.targets, [](const Target& each) {
        return isUnplaced(each) && (each.needsChange() || !each.beneath.empty());
    });
}

Scope likelyScope(const ChangePlan& plan) {
    const bool anyInSync =
        std::ranges::any_of(plan.targets, [](const Target& each) { return isUnplaced(each) && reachesEtcd(each); });
    return anyInSync || cutOffFromEtcd(plan).empty() ? Scope::Service : Scope::Instance;
}

ChangePlan scoped(ChangePlan plan, Reach reach) {
    const bool forInstances = plan.narrowed || reach.scope == Scope::Instance;
    if (const std::set<std::string> cutOff = cutOffFromEtcd(plan); !plan.narrowed && !cutOff.empty()) {
        plan.warnings.push_back(Words::say(
            "No instance of {} reaches etcd, so a change can be made only on each instance.", joinedBy(cutOff, ", ")));
    }
    if (forInstances && hasChoiceOfScope(plan)) {
        plan.effects.push_back(
            Words::say("Each instance keeps it as its own, which wins over the service's until it is lifted. Instances "
                       "that start later do not get it."));
    }
    placeOnInstances(plan, forInstances);
    placeOnServices(plan, reach.liftsMasks);
    return plan;
}

}  // namespace switchyard::fleet
