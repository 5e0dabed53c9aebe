#include "ui/window/status_line.h"

#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

namespace switchyard::ui {

StatusLine::StatusLine(const fleet::Playback& playback, QAction* mute)
    : playback_{&playback}, liveness_{makeLabel({}, "heading", "liveness")}, status_{makeLabel({}, "muted", "status")} {
    liveness_->setContentsMargins(16, 2, 8, 2);
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setSizeGripEnabled(false);
    addWidget(liveness_);
    addWidget(status_, 1);
    QPushButton* bell = makeButton({}, "plain", "bell");
    addPermanentWidget(bell);
    const auto showMuted = [bell](bool muted) {
        bell->setText(muted ? tr("Notifications muted") : tr("Notifications on"));
    };
    showMuted(mute->isChecked());
    connect(mute, &QAction::toggled, bell, showMuted);
    connect(bell, &QPushButton::clicked, mute, &QAction::trigger);
    connect(playback_, &fleet::Playback::changed, this, &StatusLine::refresh);
    refresh();
}

void StatusLine::refresh() {
    const fleet::Snapshot& snapshot = *playback_->snapshot();
    int live = 0;
    int silent = 0;
    QStringList troubles;
    std::set<std::pair<std::string_view, Role>> tokens;
    for (const fleet::AgentView& agent : snapshot.agents) {
        if (agent.health == fleet::Health::Live) {
            ++live;
            tokens.emplace(agent.tokenName, agent.role);
        } else if (agent.counts()) {
            silent += fleet::isSource(qt(agent.url)) ? 0 : 1;
            troubles << qt(agent.name()) + ": " + describeState(agent);
        }
    }
    QStringList parts = QStringList{tr("%1 of %2 agents answering").arg(live).arg(live + silent)} + troubles.mid(0, 2);
    if (tokens.size() == 1) {
        parts << tr("token “%1” (%2)").arg(qt(tokens.begin()->first), qt(nameOf(tokens.begin()->second)));
    }
    status_->setText(snapshot.agents.empty() ? tr("No agents") : parts.join(" · "));
    if (!playback_->isLive()) {
        liveness_->setText(tr("◆ Past"));
        setTextColour(liveness_, colour::warning);
    } else if (live == 0) {
        liveness_->setText(tr("○ No data"));
        setTextColour(liveness_, colour::muted);
    } else {
        liveness_->setText(troubles.isEmpty() ? tr("● Live") : tr("▲ Partly live"));
        setTextColour(liveness_, troubles.isEmpty() ? colour::good : colour::warning);
    }
}

}  // namespace switchyard::ui
