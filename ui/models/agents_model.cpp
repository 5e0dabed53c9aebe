#include "ui/models/agents_model.h"

#include "ui/models/keyed_rows.h"
#include "ui/theme/format.h"
#include "ui/theme/theme.h"

#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/policy/validate.h>

namespace switchyard::ui {

using fleet::AgentView;
using fleet::Health;

void AgentsModel::setSnapshot(const fleet::Snapshot& snapshot) {
    std::vector<AgentView> wanted = snapshot.agents;
    std::ranges::sort(wanted, {}, &AgentView::url);
    reconcileRows(
        agents_, wanted, &AgentView::url, &AgentView::url,
        [this](int row) {
            beginRemoveRows({}, row, row);
            agents_.erase(agents_.begin() + row);
            endRemoveRows();
        },
        [this](int row, const AgentView& agent) {
            beginInsertRows({}, row, row);
            agents_.insert(agents_.begin() + row, agent);
            endInsertRows();
        });
    agents_ = std::move(wanted);
    if (!agents_.empty()) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, ColumnCount - 1));
    }
}

int AgentsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(agents_.size());
}

int AgentsModel::columnCount(const QModelIndex& parent) const { return parent.isValid() ? 0 : ColumnCount; }

QString AgentsModel::alarmsOf(const AgentView& agent) {
    QStringList messages;
    for (const Alarm& alarm : agent.alarms) {
        messages << qt(alarm.message);
    }
    return messages.join("; ");
}

QString AgentsModel::stateOf(const AgentView& agent) {
    switch (agent.health) {
    case Health::Live:
        return agent.alarms.empty() ? tr("Live") : tr("Live, but %1").arg(alarmsOf(agent));
    case Health::Connecting:
        return tr("connecting…");
    case Health::Failing:
        return tr("%1; no data for %2").arg(qt(agent.problem), qt(fleet::roughly(agent.failingFor)));
    default:
        return qt(agent.problem);
    }
}

QVariant AgentsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const AgentView& agent = agents_[static_cast<std::size_t>(index.row())];
    const bool skewed = std::chrono::abs(agent.skew) >= std::chrono::seconds{2};
    if (role == Qt::ForegroundRole && index.column() == State) {
        return agent.health == Health::Live && agent.alarms.empty() ? colour::good : colour::warning;
    }
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) {
        return {};
    }
    const int longest = role == Qt::DisplayRole ? 24 : static_cast<int>(maxNameBytes);
    const bool known = !agent.identity.boot.empty();
    const QString skew = (agent.skew.count() > 0 ? tr("%1 ahead") : tr("%1 behind"))
                             .arg(qt(fleet::roughly(std::chrono::abs(agent.skew))));
    const QStringList cells{qt(agent.url),
                            shortened(qt(agent.identity.service), longest),
                            shortened(qt(agent.identity.instance), longest),
                            QString{"%1 (%2)"}.arg(qt(agent.tokenName), qt(nameOf(agent.role))),
                            qt(agent.identity.version),
                            skewed ? skew : tr("in step"),
                            stateOf(agent)};
    const QString text =
        known || index.column() == Address || index.column() == State ? cells.value(index.column()) : noFigure();
    return role == Qt::DisplayRole ? text : literalTooltip(text);
}

QVariant AgentsModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    const QStringList titles{tr("Address"), tr("Service"), tr("Instance"), tr("Token"),
                             tr("Version"), tr("Clock"),   tr("State")};
    return role == Qt::DisplayRole ? titles.value(section) : QVariant{};
}

}  // namespace switchyard::ui
