#include "ui/pages/events_page.h"

#include "ui/dialogs/questions.h"
#include "ui/models/events_model.h"
#include "ui/pages/table.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/analysis/event_export.h>
#include <switchyard/fleet/analysis/journal.h>
#include <switchyard/fleet/environments/environment_edit.h>

#include <QGuiApplication>

namespace switchyard::ui {

EventsPage::EventsPage(const Desk& desk)
    : Page{desk},
      model_{new EventsModel{this}},
      table_{new Table{"events", tr("Events"), model_, this}},
      kinds_{makeChoice("kinds", tr("Kinds of event"))},
      report_{makeParagraph({}, "muted", "exportReport")},
      show_{addCommand(this, tr("Show on the charts"), "showMoment", {}, [this] { showMoment(); })},
      undo_{addCommand(this, tr("Undo…"), "undoEvent", QKeySequence::Undo, [this] { undo(); })} {
    QAction* csv =
        addCommand(this, tr("Export CSV…"), "exportCsv", {}, [this] { exportAs("csv", fleet::eventsAsCsv); });
    QAction* json =
        addCommand(this, tr("Export JSON…"), "exportJson", {}, [this] { exportAs("json", fleet::eventsAsJson); });
    kinds_->addItems({tr("All events"), tr("Transitions"), tr("Audit trail")});
    kinds_->setMinimumWidth(140);
    table_->fitToText(180);
    auto* inner = new QVBoxLayout;
    inner->addWidget(table_, 1);
    inner->addWidget(table_->makeRowInFull());
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addLayout(
        makeRow({kinds_, makeButton(show_), makeButton(undo_), report_, makeButton(csv), makeButton(json)}));
    layout->addWidget(makePanel(inner, 8), 1);
    setFocusProxy(table_);

    connect(kinds_, &QComboBox::currentIndexChanged, this, &EventsPage::refresh);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &EventsPage::enableActions);
    connect(table_, &QTreeView::activated, show_, &QAction::trigger);
    connect(table_, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        if (index.column() == EventsModel::Time && QGuiApplication::keyboardModifiers() == Qt::NoModifier) {
            show_->trigger();
        }
    });
}

void EventsPage::refresh() {
    // Whoever has scrolled down keeps reading the same rows while new ones arrive above.
    const QPersistentModelIndex top = table_->indexAt({0, 0});
    const int place = top.row();
    model_->show(snapshot().events, filter(), static_cast<EventsModel::Kinds>(kinds_->currentIndex()),
                 desk().playback.isLive() ? std::numeric_limits<std::int64_t>::max() : desk().playback.moment());
    if (place > 0 && top.isValid() && top.row() != place) {
        table_->scrollTo(top, QAbstractItemView::PositionAtTop);
    }
    table_->setPlaceholder(snapshot().events->empty() ? tr("Nothing has happened yet.")
                                                      : tr("Nothing matches the filter."));
    enableActions();
}

const fleet::FleetEvent* EventsPage::chosen() const {
    const QItemSelection selection = table_->selectionModel()->selection();
    const bool isOne = selection.size() == 1 && selection.front().isValid() && selection.front().height() == 1;
    return isOne ? &model_->eventAt(selection.front().top()) : nullptr;
}

void EventsPage::enableActions() {
    const fleet::FleetEvent* event = chosen();
    show_->setEnabled(event != nullptr);
    allowChange(undo_, event != nullptr && event->change && !event->change->steps.empty() &&
                           !fleet::recordsOf(snapshot(), event->change->id).empty());
}

void EventsPage::showMoment() {
    const fleet::ResourceKey key{chosen()->service, chosen()->subject};
    // The state at the end of its second has what it did.
    desk().playback.centreOn(chosen()->second() + 1);
    emit placeChosen(key);
}

void EventsPage::undo() {
    emit changeRequested(
        fleet::planUndo(snapshot(), chosen()->change->id, std::bind_front(fleet::recordsOf, std::cref(snapshot()))));
}

void EventsPage::exportAs(const QString& suffix, std::string (*encode)(const fleet::Events&)) {
    askWhereToSave(
        this, tr("Export the events that are listed"), "events", suffix, [this, encode](const QString& file) {
            const fleet::Events& events = model_->matching();
            disk_.run(
                [file, events, encode] { return fleet::writeWhole(file, QByteArray::fromStdString(encode(events))); },
                this,
                [this, file, count = events.size()](const QString& problem) {
                    setRole(report_, problem.isEmpty() ? "muted" : "bad");
                    report_->setText(problem.isEmpty() ? tr("Events saved to %1: %2.").arg(file, formatCount(count))
                                                       : problem);
                });
        });
}

}  // namespace switchyard::ui
