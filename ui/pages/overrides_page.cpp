#include "ui/pages/overrides_page.h"

#include "ui/models/rows_model.h"
#include "ui/pages/table.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <switchyard/base/text.h>
#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/analysis/journal.h>
#include <switchyard/fleet/changes/holding_plans.h>
#include <switchyard/fleet/changes/plan_edits.h>

#include <format>

namespace switchyard::ui {
namespace {

using fleet::Holding;

QString whereItIs(const Holding& holding) {
    QString text = OverridesPage::tr("%1 of %2").arg(holding.appliedOn()).arg(holding.peers);
    if (holding.entry->scope == Scope::Service) {
        text = OverridesPage::tr("service: %1").arg(text);
    } else if (holding.liesOverService()) {
        text = OverridesPage::tr("own: %1").arg(text);
    }
    if (!holding.maskedOn.empty()) {
        text += OverridesPage::tr(", masked on %1").arg(qt(listSome(holding.maskedOn)));
    }
    if (!holding.missing.empty()) {
        text += OverridesPage::tr(", not on %1").arg(qt(listSome(holding.missing)));
    } else if (holding.agents.size() == 1 && holding.peers > 1 && holding.maskedOn.empty()) {
        text += ": " + qt(holding.agents.front()->name());
    }
    return text + (holding.entry->memoryOnly ? OverridesPage::tr(", in memory only") : "");
}

RowsModel::Row rowOf(const Holding& holding) {
    const Override& entry = *holding.entry;
    const std::optional<Duration> left = holding.timeLeft();
    const std::string file = holding.fileValue();
    const QString playbook = entry.playbook.empty() ? "" : OverridesPage::tr(" (playbook %1)").arg(qt(entry.playbook));
    RowsModel::Row row{
        std::format("{}\n{}\n{}\n{}", holding.service, holding.key.describe(), nameOf(entry.scope),
                    holding.agents.front()->url),
        {qt(holding.service), qt(holding.key.describe()),
         holding.inactive.empty()
             ? qt(fleet::describeSetting(holding.key, entry.value))
             : OverridesPage::tr("nothing: %1 no longer fits (%2)").arg(qt(holding.value), qt(holding.inactive)),
         file.empty() ? noFigure() : qt(file), whereItIs(holding), qt(entry.author), qt(fleet::roughly(holding.age())),
         left ? OverridesPage::tr("in %1").arg(qt(fleet::roughly(*left))) : OverridesPage::tr("never"),
         qt(entry.reason) + playbook}};
    constexpr int valueColumn = 2;
    constexpr int instancesColumn = 4;
    if (!holding.inactive.empty()) {
        row.inks[valueColumn] = colour::warning;
    }
    if (!holding.missing.empty() || !holding.maskedOn.empty() || entry.memoryOnly) {
        row.inks[instancesColumn] = colour::warning;
    }
    return row;
}

}  // namespace

OverridesPage::OverridesPage(const Desk& desk)
    : Page{desk},
      model_{new RowsModel{{tr("Service"), tr("Override"), tr("In force"), tr("The file says"), tr("Instances"),
                            tr("By"), tr("Age"), tr("Expires"), tr("Reason")},
                           this}},
      table_{new Table{"overrides", tr("Overrides"), model_, this}},
      lift_{addCommand(this, tr("Lift…"), "liftOverride", QKeySequence::Delete, [this] { request(fleet::planLift); })},
      extend_{addCommand(this, tr("Extend…"), "extend", Qt::CTRL | Qt::Key_E, [this] { request(fleet::planExtend); })},
      undo_{addCommand(this, tr("Undo its change…"), "undo", QKeySequence::Undo, [this] {
          emit changeRequested(fleet::planUndo(snapshot(), chosen().front()->entry->changeId,
                                               std::bind_front(fleet::recordsOf, std::cref(snapshot()))));
      })} {
    table_->fitToText(210);

    auto* inner = new QVBoxLayout;
    inner->addWidget(table_, 1);
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addLayout(makeRow({makeButton(lift_, "primary"), makeButton(extend_), makeButton(undo_),
                               makeParagraph(tr("Lifting returns to the file, or to the service's override. Undoing "
                                                "brings back what the change replaced."),
                                             "muted")}));
    layout->addWidget(makePanel(inner, 8), 1);
    inner->addWidget(table_->makeRowInFull());
    setFocusProxy(table_);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &OverridesPage::enableActions);
    connect(table_, &QTreeView::activated, this, [this](const QModelIndex& index) {
        const Holding& holding = holdings_.at(model_->keyAt(index.row()));
        emit placeChosen({holding.service, holding.key.target});
    });
}

void OverridesPage::refresh() {
    holdings_.clear();
    std::vector<RowsModel::Row> rows;
    for (Holding& holding : fleet::holdingsOf(fleet::answeringAgents(snapshot()))) {
        if (RowsModel::Row row = rowOf(holding);
            filter().matches(row.cells.join(' ')) && (!filter().problemsOnly || !row.inks.empty())) {
            holdings_.emplace(row.key, std::move(holding));
            rows.push_back(std::move(row));
        }
    }
    model_->setRows(std::move(rows));
    table_->setPlaceholder(filter() == Filter{}
                               ? tr("No answering instance has an override: all is as its config file says.")
                               : tr("Nothing matches the filter."));
    enableActions();
}

std::vector<const Holding*> OverridesPage::chosen() const {
    std::vector<const Holding*> holdings;
    for (const QModelIndex& row : table_->chosenRows()) {
        if (const auto found = holdings_.find(model_->keyAt(row.row())); found != holdings_.end()) {
            holdings.push_back(&found->second);
        }
    }
    return holdings;
}

ByName<ChangeRecord> OverridesPage::recordsOfChosen() const {
    const std::vector<const Holding*> holdings = chosen();
    return holdings.size() == 1 ? fleet::recordsOf(snapshot(), holdings.front()->entry->changeId)
                                : ByName<ChangeRecord>{};
}

void OverridesPage::enableActions() {
    const std::vector<const Holding*> holdings = chosen();
    allowChange(lift_, !holdings.empty());
    allowChange(extend_, !holdings.empty() && std::ranges::all_of(holdings, [](const Holding* holding) {
                    return holding->timeLeft() && holding->inactive.empty();
                }));
    if (holdings.size() == 1 && !holdings.front()->timeLeft()) {
        extend_->setStatusTip(tr("It never expires."));
    }
    allowChange(undo_, !recordsOfChosen().empty());
}

void OverridesPage::request(Planner plan) {
    std::vector<fleet::ChangePlan> plans;
    for (const Holding* holding : chosen()) {
        plans.push_back(plan(snapshot(), *holding));
    }
    const QString title = tr("%1: %2 overrides").arg(qt(plans.front().verb)).arg(plans.size());
    emit changeRequested(fleet::combined(std::move(plans), title.toStdString()));
}

}  // namespace switchyard::ui
