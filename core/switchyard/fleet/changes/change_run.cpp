#include <switchyard/fleet/changes/change_run.h>

#include <switchyard/base/text.h>
#include <switchyard/fleet/words.h>

#include <QRandomGenerator>

#include <format>

namespace switchyard::fleet {
namespace {

using Kind = Delivery::Kind;

bool isApplied(const std::optional<Delivery>& result) { return result && result->kind == Kind::Applied; }

bool anyHasCode(const std::vector<std::optional<Delivery>>& results, std::string_view code) {
    return std::ranges::any_of(results, [code](const auto& result) { return result && result->code == code; });
}

/// Only the agent's own word settles a result that was unknown.
Delivery afterDoubt(Delivery delivery, bool wasUnknown) {
    delivery.kind = wasUnknown && !delivery.fromAgent ? Kind::Unknown : delivery.kind;
    return delivery;
}

}  // namespace

ChangeRun::ChangeRun(Fleet& fleet, ChangePlan plan, Terms terms, QObject* parent)
    : QObject{parent}, fleet_{&fleet}, plan_{std::move(plan)}, terms_{std::move(terms)} {
    if (terms_.id.empty()) {
        terms_.id = std::format("{:016x}", QRandomGenerator::system()->generate64());
    }
    ByName<int> parts;
    std::map<ChangePlan::Target::Audience, std::string> sharedIds;
    for (const ChangePlan::Target& target : plan_.targets) {
        const int part = parts[target.url]++;
        const std::string id = part == 0 ? terms_.id : std::format("{}.{}", terms_.id, part);
        ids_.push_back(target.scope == Scope::Service ? sharedIds.try_emplace(target.audience(), id).first->second
                                                      : id);
        if (target.barred || (terms_.dryRun && !target.live)) {
            const bool isCutOff = target.scope == Scope::Service && target.live && !target.setup->isInSync();
            results_.emplace_back(Delivery{.kind = Kind::Refused,
                                           .detail = target.doubt,
                                           .wasSent = false,
                                           .code = isCutOff ? "etcd_unavailable" : ""});
        } else if (!target.needsChange()) {
            results_.emplace_back(target.live ? Delivery{Kind::Applied, Words::say("nothing to change")}
                                              : Delivery{Kind::Unknown, target.doubt});
        } else {
            results_.emplace_back(Delivery{.kind = Kind::Refused, .worthResending = true});
        }
    }
}

void ChangeRun::send() {
    std::map<ChangePlan::Target::Audience, Commit> commits;
    for (std::size_t index = 0; index < results_.size(); ++index) {
        std::optional<Delivery>& result = results_[index];
        if (!result || !result->worthResending) {
            continue;
        }
        const bool wasUnknown = std::exchange(result, {}).value_or(Delivery{}).kind == Kind::Unknown;
        const ChangePlan::Target& target = plan_.targets[index];
        if (terms_.dryRun || (target.scope != Scope::Service && !target.waitsForService)) {
            sendTo(index, wasUnknown);
        } else if (target.waitsForService) {
            // Its service's target comes just before it.
            if (results_[index - 1]) {
                follow(index - 1);
            }
        } else {
            Commit& commit = commits[target.audience()];
            commit.members.push_back(index);
            commit.wasUnknown = commit.wasUnknown || wasUnknown;
        }
    }
    for (auto& [audience, commit] : commits) {
        std::ranges::stable_sort(commit.members, {}, [this](std::size_t index) {
            const ChangePlan::Target& target = plan_.targets[index];
            return std::tuple{!target.live, !target.setup->isInSync(), !target.doubt.empty()};
        });
        stored_.contains(audience) ? confirm(commit.members) : store(std::move(commit));
    }
    emit progressed();
}

Change ChangeRun::changeFor(std::size_t index) const {
    const ChangePlan::Target& target = plan_.targets[index];
    Change change{.id = ids_[index],
                  .reason = terms_.reason,
                  .instance = target.instance,
                  .force = terms_.force,
                  .edits = target.edits,
                  .action = target.action,
                  .undo = target.undo,
                  .playbook = target.playbook.empty() ? plan_.playbook : target.playbook,
                  .dryRun = terms_.dryRun,
                  .allowMemoryOnly = terms_.allowMemoryOnly,
                  .scope = target.setup->cluster ? target.scope : std::nullopt};
    for (Edit& edit : change.edits) {
        edit.ttl = edit.value && !edit.ttl ? terms_.ttl : edit.ttl;
    }
    return change;
}

void ChangeRun::sendTo(std::size_t index, bool wasUnknown) {
    fleet_->send(plan_.targets[index].url, changeFor(index), this, [this, index, wasUnknown](Delivery delivery) {
        settle(index, afterDoubt(std::move(delivery), wasUnknown));
    });
}

void ChangeRun::store(Commit commit) {
    const std::size_t carrier = commit.members.at(commit.tried++);
    fleet_->send(plan_.targets[carrier].url, changeFor(carrier), this,
                 [this, carrier, commit](Delivery answer) mutable {
                     if (answer.forService) {
                         stored_.insert(plan_.targets[carrier].audience());
                         std::erase(commit.members, carrier);
                         confirm(commit.members);
                         settle(carrier, std::move(answer));
                         return;
                     }
                     answer = afterDoubt(std::move(answer), commit.wasUnknown);
                     commit.wasUnknown = answer.kind == Kind::Unknown;
                     // An instance takes seconds to find that etcd is away.
                     const std::size_t mostTries = answer.code == "etcd_unavailable" ? 2 : 3;
                     if (answer.worthResending && commit.tried < std::min(commit.members.size(), mostTries)) {
                         store(std::move(commit));
                         return;
                     }
                     for (const std::size_t member : commit.members) {
                         settle(member, answer);
                     }
                 });
}

// An instance reads etcd before it answers, so one that calls the change a repeat has it in force.
void ChangeRun::confirm(const std::vector<std::size_t>& members) {
    for (const std::size_t index : members) {
        Change question = changeFor(index);
        question.dryRun = true;
        fleet_->send(plan_.targets[index].url, question, this, [this, index](Delivery answer) {
            if (!answer.repeated) {
                answer = {.detail = Words::say(
                              "it will follow etcd, but has not confirmed that: {}",
                              answer.detail.empty() ? Words::say("its etcd does not have the change") : answer.detail),
                          .worthResending = true};
            }
            settle(index, std::move(answer));
        });
    }
}

void ChangeRun::settle(std::size_t index, Delivery delivery) {
    if (delivery.code == "masked" && plan_.targets[index].hasHarmlessMasks) {
        delivery = {.kind = Kind::Applied, .fromAgent = true, .repeated = delivery.repeated, .forService = true};
    }
    results_[index] = std::move(delivery);
    if (!terms_.dryRun) {
        follow(index);
    }
    emit progressed();
}

void ChangeRun::follow(std::size_t leader) {
    const std::size_t index = leader + 1;
    if (index == results_.size() || !plan_.targets[index].waitsForService || results_[index]) {
        return;
    }
    if (const Delivery led = results_[leader].value_or(Delivery{}); led.forService) {
        sendTo(index, false);
    } else {
        results_[index] = {.kind = Kind::Refused,
                           .detail = Words::say("its own override stays until it has the service's"),
                           .worthResending = led.worthResending,
                           .wasSent = false};
    }
}

bool ChangeRun::isWaiting() const { return !std::ranges::all_of(results_, &std::optional<Delivery>::has_value); }

bool ChangeRun::isDone() const { return std::ranges::all_of(results_, isApplied); }

bool ChangeRun::canResend() const {
    return !isWaiting() &&
           std::ranges::any_of(results_, [](const auto& result) { return result && result->worthResending; });
}

bool ChangeRun::canKeepInMemory() const {
    return !isWaiting() && !terms_.allowMemoryOnly && anyHasCode(results_, "not_stored");
}

bool ChangeRun::canForce() const { return !isWaiting() && anyHasCode(results_, "no_healthy_endpoint"); }

bool ChangeRun::missedEtcd() const {
    return !isWaiting() && (anyHasCode(results_, "etcd_unavailable") || anyHasCode(results_, "outcome_unknown"));
}

void ChangeRun::force() {
    terms_.force = true;
    for (std::size_t index = 0; index < results_.size(); ++index) {
        const std::optional<Delivery>& cause = results_[plan_.targets[index].waitsForService ? index - 1 : index];
        if (std::optional<Delivery>& result = results_[index];
            result && cause && cause->code == "no_healthy_endpoint") {
            result->worthResending = true;
        }
    }
}

std::string ChangeRun::headline() const {
    std::set<std::string_view> all;
    std::set<std::string_view> missed;
    for (const auto& [target, result] : std::views::zip(plan_.targets, results_)) {
        const auto place = all.insert(target.url.empty() ? target.instance : target.url).first;
        if (!isApplied(result)) {
            missed.insert(*place);
        }
    }
    const std::string where = all.size() == 1
                                  ? Words::say("{} of 1 instance", all.size() - missed.size())
                                  : Words::say("{} of {} instances", all.size() - missed.size(), all.size());
    if (std::ranges::any_of(plan_.targets, [](const auto& target) { return target.action.has_value(); })) {
        return isDone() ? Words::say("Done on {}.", where) : Words::say("Not done: only on {}.", where);
    }
    if (isStored()) {
        const std::set services{std::from_range,
                                stored_ | std::views::transform(&ChangePlan::Target::Audience::service)};
        return isDone() ? Words::say("Done: stored for {}, and in force on {}.", joinedBy(services, ", "), where)
                        : Words::say("Stored for {}, but in force on only {}.", joinedBy(services, ", "), where);
    }
    return isDone() ? Words::say("Done: in force on {}.", where) : Words::say("Not done: in force on {}.", where);
}

std::string ChangeRun::summary() const {
    std::string text = headline();
    constexpr int mostNamed = 4;
    int named = 0;
    for (const auto& [target, result] : std::views::zip(plan_.targets, results_)) {
        if (result && !isApplied(result) && ++named <= mostNamed) {
            text += std::format("\n{}: {}{}", target.instance,
                                result->kind == Kind::Unknown ? Words::say("result unknown: ") : "", result->detail);
        }
    }
    if (named > mostNamed) {
        text += Words::say("\nand {} more", named - mostNamed);
    }
    if (const auto count =
            std::ranges::count_if(results_, [](const auto& result) { return result && result->memoryOnly; })) {
        text += Words::say("\nOn {} it is in memory only: a restart loses it, until it can be stored.", count);
    }
    return plan_.leftOut.empty() ? text : text + "\n" + plan_.leftOut;
}

}  // namespace switchyard::fleet
