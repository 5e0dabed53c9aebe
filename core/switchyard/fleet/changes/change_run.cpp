#include <switchyard/fleet/changes/change_run.h>

#include <switchyard/fleet/words.h>
#include <QRandomGenerator>

#include <format>

namespace switchyard::fleet {
namespace {

bool isApplied(const std::optional<Delivery>& result) { return result && result->kind == Delivery::Kind::Applied; }

}  // namespace

ChangeRun::ChangeRun(Fleet& fleet, ChangePlan plan, Terms terms, QObject* parent)
    : QObject{parent}, fleet_{&fleet}, plan_{std::move(plan)}, terms_{std::move(terms)} {
    if (terms_.id.empty()) {
        terms_.id = std::format("{:016x}", QRandomGenerator::system()->generate64());
    }
    for (const ChangePlan::Target& target : plan_.targets) {
        if (target.barred || (terms_.dryRun && !target.live)) {
            results_.emplace_back(Delivery{.kind = Delivery::Kind::Refused, .detail = target.doubt, .wasSent = false});
        } else if (!target.needsChange()) {
            results_.emplace_back(target.live ? Delivery{Delivery::Kind::Applied, Words::say("nothing to change")}
                                              : Delivery{Delivery::Kind::Unknown, target.doubt});
        } else {
            results_.emplace_back(Delivery{.kind = Delivery::Kind::Refused, .worthResending = true});
        }
    }
}

void ChangeRun::send() {
    for (std::size_t index = 0; index < results_.size(); ++index) {
        std::optional<Delivery>& result = results_[index];
        if (!result || !result->worthResending) {
            continue;
        }
        const bool wasUnknown = result->kind == Delivery::Kind::Unknown;
        result.reset();
        const ChangePlan::Target& target = plan_.targets[index];
        const auto part =
            std::ranges::count(std::span{plan_.targets}.first(index), target.url, &ChangePlan::Target::url);
        Change change{.id = part == 0 ? terms_.id : std::format("{}.{}", terms_.id, part),
                      .reason = terms_.reason,
                      .instance = target.instance,
                      .force = terms_.force,
                      .edits = target.edits,
                      .action = target.action,
                      .undo = target.undo,
                      .playbook = target.playbook.empty() ? plan_.playbook : target.playbook,
                      .dryRun = terms_.dryRun,
                      .allowMemoryOnly = terms_.allowMemoryOnly};
        for (Edit& edit : change.edits) {
            edit.ttl = edit.value && !edit.ttl ? terms_.ttl : edit.ttl;
        }
        fleet_->send(target.url, change, this, [this, index, wasUnknown](Delivery delivery) {
            delivery.kind = wasUnknown && !delivery.fromAgent ? Delivery::Kind::Unknown : delivery.kind;
            results_[index] = std::move(delivery);
            emit progressed();
        });
    }
    emit progressed();
}

bool ChangeRun::isWaiting() const { return !std::ranges::all_of(results_, &std::optional<Delivery>::has_value); }

bool ChangeRun::isDone() const { return std::ranges::all_of(results_, isApplied); }

bool ChangeRun::canResend() const {
    return !isWaiting() &&
           std::ranges::any_of(results_, [](const auto& result) { return result && result->worthResending; });
}

bool ChangeRun::canKeepInMemory() const {
    return !isWaiting() && !terms_.allowMemoryOnly &&
           std::ranges::any_of(results_, [](const auto& result) { return result && result->code == "not_stored"; });
}

bool ChangeRun::canForce() const {
    return !isWaiting() && std::ranges::any_of(results_, [](const auto& result) {
        return result && result->code == "no_healthy_endpoint";
    });
}

void ChangeRun::force() {
    terms_.force = true;
    for (std::optional<Delivery>& result : results_) {
        if (result && result->code == "no_healthy_endpoint") {
            result->worthResending = true;
        }
    }
}

std::string ChangeRun::summary() const {
    const bool acts = std::ranges::any_of(plan_.targets, [](const auto& target) { return target.action.has_value(); });
    std::set<std::string_view> all;
    std::set<std::string_view> missed;
    for (std::size_t index = 0; index < results_.size(); ++index) {
        const ChangePlan::Target& target = plan_.targets[index];
        const auto place = all.insert(target.url.empty() ? target.instance : target.url).first;
        if (!isApplied(results_[index])) {
            missed.insert(*place);
        }
    }
    const std::string where = all.size() == 1
                                  ? Words::say("{} of 1 instance", all.size() - missed.size())
                                  : Words::say("{} of {} instances", all.size() - missed.size(), all.size());
    std::string text =
        isDone() ? Words::say("Done: in force on {}.", where) : Words::say("Not done: in force on {}.", where);
    if (acts) {
        text = isDone() ? Words::say("Done on {}.", where) : Words::say("Not done: only on {}.", where);
    }
    constexpr int mostNamed = 4;
    int named = 0;
    for (std::size_t index = 0; index < results_.size(); ++index) {
        const std::optional<Delivery>& result = results_[index];
        if (result && !isApplied(result) && ++named <= mostNamed) {
            text += std::format("\n{}: {}{}", plan_.targets[index].instance,
                                result->kind == Delivery::Kind::Unknown ? Words::say("result unknown: ") : "",
                                result->detail);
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
