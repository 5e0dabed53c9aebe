#include "ui/pages/agents_page.h"

#include "ui/dialogs/agent_dialog.h"
#include "ui/dialogs/questions.h"
#include "ui/models/rows_model.h"
#include "ui/pages/table.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/analysis/explain.h>

namespace switchyard::ui {
namespace {

using fleet::AgentView;

bool isSkewed(const AgentView& agent) { return std::chrono::abs(agent.skew) >= std::chrono::seconds{2}; }

bool isSound(const AgentView& agent) { return agent.health == fleet::Health::Live && agent.alarms.empty(); }

RowsModel::Row rowOf(const AgentView& agent) {
    const auto ifKnown = [&agent](const QString& text) { return agent.identity.boot.empty() ? noFigure() : text; };
    const QString skew = (agent.skew.count() > 0 ? AgentsPage::tr("%1 ahead") : AgentsPage::tr("%1 behind"))
                             .arg(qt(fleet::roughly(std::chrono::abs(agent.skew))));
    const auto erredAt = std::chrono::floor<std::chrono::seconds>(agent.lastErrorAt).time_since_epoch().count();
    RowsModel::Row row{
        agent.url,
        {ifKnown(qt(agent.identity.instance)), ifKnown(qt(agent.identity.service)), qt(agent.url), describeState(agent),
         ifKnown(qt(agent.identity.version)), ifKnown(isSkewed(agent) ? skew : AgentsPage::tr("in step")),
         ifKnown(QString{"%1 (%2)"}.arg(qt(agent.tokenName), qt(nameOf(agent.role)))),
         agent.lastError.empty() ? noFigure() : formatClock(erredAt) + "  " + qt(agent.lastError)}};
    constexpr int stateColumn = 3;
    constexpr int clockColumn = 5;
    row.inks[stateColumn] = isSound(agent) ? colour::good : colour::warning;
    row.inks[stateColumn] = agent.counts() ? row.inks[stateColumn] : colour::muted;
    row.inks[clockColumn] = isSkewed(agent) ? colour::warning : colour::text;
    return row;
}

}  // namespace

AgentsPage::AgentsPage(const Desk& desk, QAction* add)
    : Page{desk},
      model_{new RowsModel{{tr("Instance"), tr("Service"), tr("Address"), tr("State"), tr("Version"), tr("Clock"),
                            tr("Token"), tr("Last error")},
                           this}},
      table_{new Table{"agents", tr("Agents"), model_, this}},
      edit_{addCommand(this, tr("Set token…"), "editAgent", Qt::CTRL | Qt::Key_E,
                       [this] { (new AgentDialog{this->desk().book, chosenEntries().value(0), this})->open(); })},
      remove_{addCommand(this, tr("Remove…"), "removeAgent", QKeySequence::Delete, [this] { confirmRemoval(); })},
      source_{makeParagraph({}, "muted", "source")} {
    table_->fitToText(330);
    auto* inner = new QVBoxLayout;
    inner->addWidget(table_, 1);
    inner->addWidget(table_->makeRowInFull());
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addLayout(makeRow({makeButton(add, "primary"), makeButton(edit_), makeButton(remove_), source_}));
    layout->addWidget(makePanel(inner, 8), 1);
    setFocusProxy(table_);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &AgentsPage::enableActions);
    connect(table_, &QTreeView::activated, edit_, &QAction::trigger);
}

void AgentsPage::refresh() {
    std::vector<const AgentView*> agents;
    for (const AgentView& agent : snapshot().agents) {
        if (!filter().problemsOnly || !isSound(agent) || isSkewed(agent)) {
            agents.push_back(&agent);
        }
    }
    std::ranges::stable_sort(agents, {},
                             [](const AgentView* agent) { return std::tie(agent->identity.service, agent->name()); });
    std::vector<RowsModel::Row> rows;
    for (const AgentView* agent : agents) {
        if (RowsModel::Row row = rowOf(*agent); filter().matches(row.cells.join(' '))) {
            rows.push_back(std::move(row));
        }
    }
    model_->setRows(std::move(rows));
    table_->setPlaceholder(snapshot().agents.empty() ? tr("There are no agents yet.")
                                                     : tr("Nothing matches the filter."));
    enableActions();
}

QStringList AgentsPage::chosenEntries() const {
    QStringList entries;
    for (const QModelIndex& row : table_->chosenRows()) {
        entries << desk().book.entryOf(qt(model_->keyAt(row.row())));
    }
    entries.removeDuplicates();
    return entries;
}

void AgentsPage::enableActions() {
    const QStringList entries = chosenEntries();
    edit_->setEnabled(entries.size() == 1 && desk().playback.isLive());
    remove_->setEnabled(!entries.isEmpty() && desk().playback.isLive());
    const bool isIndirect =
        entries.size() == 1 && entries.front() != qt(model_->keyAt(table_->chosenRows().front().row()));
    if (entries.size() == 1 && fleet::isSource(entries.front())) {
        source_->setText(tr("Listed by %1").arg(entries.front()));
    } else {
        source_->setText(isIndirect ? tr("Found in the etcd of %1").arg(entries.front()) : "");
    }
}

void AgentsPage::confirmRemoval() {
    const QStringList entries = chosenEntries();
    askToConfirm(
        this, tr("Remove agent"),
        tr("Stop watching %1 and forget the token? Overrides stay in force.").arg(shortened(entries.join(", "), 400)),
        [this, entries] {
            for (const QString& entry : entries) {
                desk().book.remove(entry);
            }
        });
}

}  // namespace switchyard::ui
