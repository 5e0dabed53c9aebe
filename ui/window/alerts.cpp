#include "ui/window/alerts.h"

#include "ui/theme/banner.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/changes/holding_plans.h>

namespace switchyard::ui {

Alerts::Alerts(const Desk& desk)
    : desk_{desk},
      dismiss_{makeButton(tr("Dismiss"), "small", "dismiss")},
      mend_{makeButton(tr("Mend…"), "small", "mend")},
      accept_{makeButton(tr("Leave it"), "small", "acceptDrift")},
      warning_{new Banner{"warning", {dismiss_}}},
      alarms_{new Banner{"alarms"}},
      drift_{new Banner{"drift", {mend_, accept_}}} {
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->setSpacing(4);
    for (Banner* banner : {alarms_, drift_, warning_}) {
        layout->addWidget(banner);
    }
    connect(dismiss_, &QPushButton::clicked, this, [this] { warn({}); });
    connect(accept_, &QPushButton::clicked, this, [this] {
        accepted_ = drifted_;
        refresh();
    });
    connect(mend_, &QPushButton::clicked, this, [this] {
        const fleet::Snapshot& snapshot = *desk_.playback.snapshot();
        if (const std::vector<fleet::Drift> drifts = fleet::driftsOf(snapshot); !drifts.empty()) {
            emit changeRequested(fleet::planMend(snapshot, drifts));
        }
    });
    connect(&desk_.fleet, &fleet::Fleet::begun, this, [this] {
        if (desk_.fleet.beginnings() > 1) {
            warn({});
        }
    });
    connect(&desk_.book, &fleet::AgentBook::troubled, this, &Alerts::warn);
    connect(&desk_.playback, &fleet::Playback::failed, this, &Alerts::warn);
    connect(&desk_.fleet, &fleet::Fleet::historyTroubled, this, [this](const QString& problem) {
        if (std::exchange(historyProblem_, problem) == warned_ || !problem.isEmpty()) {
            warn(problem);
        }
    });
    connect(&desk_.playback, &fleet::Playback::incidentSaved, this, [this](const QString& file, fleet::Stretch saved) {
        report(tr("Saved %1 to %2 in %3.").arg(formatClock(saved.first), formatClock(saved.end), file), true);
    });
}

void Alerts::warn(const QString& text) {
    report(text, false);
    warned_ = text;
}

void Alerts::report(const QString& text, bool isGood) {
    warned_.clear();
    warning_->announce(text, isGood ? Banner::Mood::Calm : Banner::Mood::Wary);
    showIfAny();
}

void Alerts::showIfAny() { setVisible(!warning_->isHidden() || !alarms_->isHidden() || !drift_->isHidden()); }

void Alerts::refresh() {
    showAlarms(*desk_.playback.snapshot());
    showDrift(*desk_.playback.snapshot());
    showIfAny();
}

void Alerts::showAlarms(const fleet::Snapshot& snapshot) {
    QStringList lines;
    for (const fleet::AgentView& agent : snapshot.agents) {
        if (agent.health == fleet::Health::Live && !agent.alarms.empty()) {
            lines << qt(agent.name()) + ": " + describeAlarms(agent);
        }
    }
    const QString more =
        lines.size() > 1
            ? tr("\nThe Agents page has alarms of %1 more.").arg(formatInstances(static_cast<int>(lines.size() - 1)))
            : "";
    alarms_->announce(shortened(lines.value(0), 400) + more, Banner::Mood::Alarm);
}

void Alerts::showDrift(const fleet::Snapshot& snapshot) {
    const std::vector<fleet::Drift> drifts =
        desk_.playback.isLive() ? fleet::driftsOf(snapshot) : std::vector<fleet::Drift>{};
    if (drifts.empty()) {
        drifting_.invalidate();
    } else if (!drifting_.isValid()) {
        drifting_.start();
    }
    // Instances do not all report a change at the same instant.
    const bool lasts = drifting_.isValid() && drifting_.hasExpired(2000);
    drifted_ = lasts ? qt(fleet::describeDrifts(drifts)) : "";
    accepted_ = drifts.empty() && desk_.playback.isLive() ? "" : accepted_;
    drift_->announce(drifted_ == accepted_ ? "" : drifted_, Banner::Mood::Alarm);
    mend_->setEnabled(desk_.whyLocked().isEmpty());
}

}  // namespace switchyard::ui
