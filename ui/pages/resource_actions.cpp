#include "ui/pages/resource_actions.h"

#include "ui/dialogs/policy_dialog.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/changes/plan_edits.h>

namespace switchyard::ui {
namespace {

using fleet::InstanceView;
using fleet::ResourceView;

bool canDegrade(const ResourceView& resource, const InstanceView& instance) {
    return resource.policy->degradable && !instance.degraded;
}

bool canRestore(const ResourceView& /*resource*/, const InstanceView& instance) { return instance.degraded; }

bool canRelease(const ResourceView& /*resource*/, const InstanceView& instance) { return instance.breaker.forced; }

bool canReset(const ResourceView& /*resource*/, const InstanceView& instance) {
    return instance.breaker.state != BreakerState::Closed && !instance.breaker.forced;
}

bool canReplay(const ResourceView& resource, const InstanceView& /*instance*/) {
    return !resource.patterns.deadLetters.empty();
}

auto canHold(BreakerState state) {
    return [state](const ResourceView& resource, const InstanceView& instance) {
        return resource.policy->breaker && (!instance.breaker.forced || instance.breaker.state != state);
    };
}

auto forcing(std::optional<BreakerState> state) {
    return [state](const fleet::Snapshot& snapshot, const ResourceView& resource) {
        return fleet::planForce(snapshot, resource, state);
    };
}

}  // namespace

ResourceActions::ResourceActions(Page& page)
    : QObject{&page},
      page_{&page},
      degrade_{add(tr("Degrade…"), "degrade", Qt::CTRL | Qt::Key_D, canDegrade, fleet::planDegrade)},
      restore_{add(tr("Restore…"), "restore", Qt::CTRL | Qt::Key_R, canRestore, fleet::planRestore)},
      policy_{addCommand(&page, tr("Edit policy…"), "editPolicy", Qt::CTRL | Qt::Key_E, [this] { editPolicy(); })},
      ofBreaker_{
          add(tr("Hold breaker open…"), "holdOpen", {}, canHold(BreakerState::Open), forcing(BreakerState::Open)),
          add(tr("Hold breaker closed…"), "holdClosed", {}, canHold(BreakerState::Closed),
              forcing(BreakerState::Closed)),
          add(tr("Release breaker…"), "release", {}, canRelease, forcing(std::nullopt)),
          add(tr("Reset breaker…"), "reset", {}, canReset, fleet::planReset)},
      replay_{add(tr("Replay all…"), "replay", {}, canReplay, fleet::planReplay)} {}

QAction* ResourceActions::add(const QString& text, const char* objectName, const QKeySequence& keys,
                              const Applies& applies, const Planner& plan) {
    QAction* action = addCommand(page_, text, objectName, keys, [this, applies, plan] {
        std::vector<fleet::ChangePlan> plans;
        for (const ResourceView* resource : thoseFor(applies)) {
            plans.push_back(plan(*snapshot_, *resource));
            plans.back().subject = resource->key.describe();
        }
        if (!plans.empty()) {
            const QString title = tr("%1: %2 resources").arg(qt(plans.front().verb)).arg(plans.size());
            request(fleet::combined(std::move(plans), title.toStdString()), instance_);
        }
    });
    conditions_.emplace_back(action, applies);
    return action;
}

QLayout* ResourceActions::makeButtons() {
    auto* menu = new QMenu;
    menu->addActions(ofBreaker_);
    QHBoxLayout* row =
        makeRow({makeButton(degrade_, "degrade"), makeButton(restore_, "primary"),
                 breakerButton_ = makeMenuButton(tr("Breaker"), "breakerMenu", menu), makeButton(policy_), nullptr});
    row->setSpacing(6);
    return row;
}

std::vector<const ResourceView*> ResourceActions::thoseFor(const Applies& applies) const {
    std::vector<const ResourceView*> found;
    std::ranges::copy_if(resources_, std::back_inserter(found), [&](const ResourceView* resource) {
        return std::ranges::any_of(resource->instances, [&](const InstanceView& instance) {
            return (instance_.empty() || instance.url == instance_) && instance.condition != fleet::Condition::NoData &&
                   applies(*resource, instance);
        });
    });
    return found;
}

void ResourceActions::aimAt(fleet::SnapshotPtr snapshot, std::vector<const ResourceView*> resources,
                            std::string instance, const QString& whyLocked) {
    snapshot_ = std::move(snapshot);
    resources_ = std::move(resources);
    instance_ = std::move(instance);
    const bool restorable = !thoseFor(canRestore).empty();
    restore_->setVisible(restorable);
    degrade_->setVisible(!restorable || !thoseFor(canDegrade).empty());
    const bool barred = resources_.size() == 1 && !resources_.front()->policy->degradable;
    for (const auto& [action, applies] : conditions_) {
        action->setEnabled(whyLocked.isEmpty() && !thoseFor(applies).empty());
        action->setStatusTip(action == degrade_ && barred ? tr("Its config says degradable: false.") : whyLocked);
    }
    policy_->setEnabled(whyLocked.isEmpty() && resources_.size() == 1 &&
                        !thoseFor([](const auto&... /*any*/) { return true; }).empty());
    policy_->setStatusTip(whyLocked);
    breakerButton_->setEnabled(std::ranges::any_of(ofBreaker_, &QAction::isEnabled));
}

void ResourceActions::toggleDegraded() { (degrade_->isVisible() ? degrade_ : restore_)->trigger(); }

void ResourceActions::discard(const fleet::HeldLetter& letter) {
    if (resources_.size() == 1) {
        request(fleet::planDiscard(*snapshot_, *resources_.front(), letter), {});
    }
}

void ResourceActions::request(fleet::ChangePlan plan, const std::string& instance, QDialog* form) const {
    if (!instance.empty()) {
        const std::size_t everyone = plan.targets.size();
        fleet::narrowTo(plan, instance);
        if (everyone > 1 && plan.canExpire) {
            plan.warnings.push_back(
                tr("It will differ from its peers, which the console reports as drift.").toStdString());
        }
    }
    emit page_->changeRequested(plan, form);
}

void ResourceActions::editPolicy() {
    auto* form = new PolicyDialog{snapshot_, *resources_.front(), instance_, page_};
    connect(form, &PolicyDialog::planned, this,
            [this, form, instance = instance_](const fleet::ChangePlan& plan) { request(plan, instance, form); });
    form->open();
}

}  // namespace switchyard::ui
