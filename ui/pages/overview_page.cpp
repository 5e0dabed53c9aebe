#include "ui/pages/overview_page.h"

#include "ui/delegates/overview_delegate.h"
#include "ui/pages/detail_pane.h"
#include "ui/pages/fleet_figures.h"
#include "ui/pages/headline.h"
#include "ui/pages/resource_actions.h"
#include "ui/pages/table.h"
#include "ui/pages/welcome.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QSplitter>

namespace switchyard::ui {

using fleet::ResourceView;

OverviewPage::OverviewPage(const Desk& desk, const QList<QAction*>& offers)
    : Page{desk},
      model_{new OverviewModel{this}},
      table_{new Table{"resources", tr("Resources by service"), model_, this}},
      actions_{new ResourceActions{*this}},
      headline_{new Headline{"headline"}},
      figures_{new FleetFigures},
      detail_{new DetailPane{desk.playback, actions_->makeButtons(), actions_->replay()}},
      splitter_{new QSplitter},
      welcome_{new Welcome{offers}} {
    auto* left = new QWidget;
    auto* column = new QVBoxLayout{left};
    column->setContentsMargins({});
    column->setSpacing(8);
    column->addWidget(headline_);
    column->addWidget(figures_);
    column->addWidget(makeTable(), 1);
    auto* right = new QVBoxLayout;
    right->addWidget(detail_);
    splitter_->addWidget(left);
    splitter_->addWidget(makePanel(right, 2));
    splitter_->setObjectName("overviewSplit");
    splitter_->setStretchFactor(0, 1);
    splitter_->setSizes({820, 420});
    splitter_->restoreState(desk.preferences.get(Preferences::Key::OverviewSplit).toByteArray());
    splitter_->setHandleWidth(10);
    splitter_->setChildrenCollapsible(false);
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->addWidget(splitter_);
    layout->addWidget(welcome_);

    connect(splitter_, &QSplitter::splitterMoved, this,
            [this] { this->desk().preferences.set(Preferences::Key::OverviewSplit, splitter_->saveState()); });
    hold_.setSingleShot(true);
    connect(&hold_, &QTimer::timeout, this, &OverviewPage::refresh);
    connect(&desk.fleet, &fleet::Fleet::begun, this, [this] {
        operatorHasChosen_ = false;
        awaited_.reset();
        detail_->showAllInstances();
    });
    connect(headline_, &Headline::witnessChosen, this, &Page::placeChosen);
    connect(detail_, &DetailPane::instanceChanged, this, [this] {
        operatorHasChosen_ = operatorHasChosen_ || !detail_->instance().isEmpty();
        this->desk().fleet.focusOn(detail_->instance());
        showSelection();
    });
    connect(detail_, &DetailPane::discardClicked, actions_, &ResourceActions::discard);
    connect(this, &Page::changeRequested, this, [this] { operatorHasChosen_ = true; });
}

QWidget* OverviewPage::makeTable() {
    table_->setItemDelegate(delegate_ = new OverviewDelegate{*model_, this});
    table_->setExpandsOnDoubleClick(false);
    table_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    table_->setMouseTracking(true);
    table_->installEventFilter(this);
    table_->viewport()->installEventFilter(this);
    QHeaderView* header = table_->header();
    header->setStretchLastSection(false);
    header->setSectionsClickable(true);
    header->setSectionResizeMode(QHeaderView::Fixed);
    header->setSectionResizeMode(OverviewModel::Name, QHeaderView::Stretch);
    using enum OverviewModel::Column;
    for (const auto& [section, size] : {std::pair{State, 112},
                                        {Instances, 72},
                                        {Spark, 132},
                                        {Rate, 66},
                                        {Failed, 62},
                                        {P99, 62},
                                        {Total, 76},
                                        {Degrade, 66}}) {
        header->resizeSection(section, size);
    }
    connect(header, &QHeaderView::sectionClicked, this,
            [this](int section) { model_->sortBy(static_cast<OverviewModel::Column>(section)); });
    connect(model_, &QAbstractItemModel::rowsInserted, this, [this](const QModelIndex& parent, int first, int last) {
        for (int row = first; row <= last && !parent.isValid(); ++row) {
            table_->expand(model_->index(row, 0));
        }
    });
    connect(table_, &QTreeView::clicked, this, &OverviewPage::click);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &OverviewPage::showSelection);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &OverviewPage::showSelection);
    auto* layout = new QVBoxLayout;
    layout->addWidget(table_, 1);
    return makePanel(layout, 3);
}

bool OverviewPage::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress || event->type() == QEvent::MouseButtonPress) {
        operatorHasChosen_ = true;
        awaited_.reset();
    }
    if (event->type() == QEvent::KeyPress || event->type() == QEvent::MouseButtonPress ||
        event->type() == QEvent::MouseMove) {
        hold_.start(std::chrono::seconds{2});
    }
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonRelease) {
        pressed_ = event->type() == QEvent::MouseButtonPress;
    }
    if (event->type() == QEvent::Resize && watched == table_) {
        // Names get their room first. A sparkline has a whole number of pixels for each sample.
        const int room = table_->width();
        table_->setColumnHidden(OverviewModel::Total, room < 750);
        table_->setColumnHidden(OverviewModel::P99, room < 630);
        table_->setColumnWidth(OverviewModel::Spark, 12 + (60 * (room < 800 ? 1 : std::max(2, (room - 760) / 120))));
    }
    if (event->type() == QEvent::KeyPress) {
        const auto& key = dynamic_cast<const QKeyEvent&>(*event);
        if (key.key() == Qt::Key_Space && key.modifiers() == Qt::NoModifier) {
            actions_->toggleDegraded();
            return true;
        }
    }
    return Page::eventFilter(watched, event);
}

const ResourceView* OverviewPage::current() const { return model_->resourceAt(table_->currentIndex()); }

void OverviewPage::click(const QModelIndex& index) {
    if (model_->resourceAt(index) == nullptr) {
        table_->setExpanded(index.siblingAtColumn(0), !table_->isExpanded(index.siblingAtColumn(0)));
    } else if (index.column() == OverviewModel::Degrade && QApplication::keyboardModifiers() == Qt::NoModifier) {
        actions_->toggleDegraded();
    }
}

void OverviewPage::reveal(const fleet::ResourceKey& key) {
    awaited_ = key;
    operatorHasChosen_ = true;
    table_->selectionModel()->clear();
    detail_->showCharts();
}

void OverviewPage::select(const fleet::ResourceKey& key) {
    const QModelIndex index = model_->indexOf(key);
    table_->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    table_->scrollTo(index);
}

void OverviewPage::refresh() {
    const bool isEmpty = snapshot().services.empty();
    splitter_->setVisible(!isEmpty);
    welcome_->setVisible(isEmpty);
    welcome_->show(snapshot(), desk().playback.isLive());
    if (QWidget* main = isEmpty ? static_cast<QWidget*>(welcome_) : table_; focusProxy() != main) {
        setFocusProxy(main);
        setFocus();
    }
    const std::vector<fleet::Origin> origins = fleet::originsOf(fleet::Topology{snapshot()});
    headline_->show(origins, snapshot());
    figures_->show(snapshot());
    table_->setPlaceholder(filter().text.isEmpty() ? tr("No problems.") : tr("Nothing matches the filter."));

    delegate_->setLocked(!desk().whyLocked().isEmpty());
    updating_ = true;
    const bool wasInView = table_->viewport()->rect().intersects(table_->visualRect(table_->currentIndex()));
    const QPoint place{table_->currentIndex().parent().row(), table_->currentIndex().row()};
    updateRows();
    followTrouble(origins);
    if (wasInView && place != QPoint{table_->currentIndex().parent().row(), table_->currentIndex().row()}) {
        table_->scrollTo(table_->currentIndex().parent());
        table_->scrollTo(table_->currentIndex());
    }
    updating_ = false;
    showSelection();
}

void OverviewPage::updateRows() {
    const bool refiltered = std::exchange(lastFilter_, filter()) != filter();
    const std::optional<fleet::ResourceKey> shown = current() == nullptr ? std::nullopt : std::optional{current()->key};
    model_->show(sharedSnapshot(), filter(),
                 hold_.isActive() || (pressed_ && QApplication::mouseButtons() != Qt::NoButton));
    // Qt would make its neighbour the current row, and so the target of the next key.
    if (shown && !model_->indexOf(*shown).isValid()) {
        table_->selectionModel()->clearCurrentIndex();
        awaited_ = operatorHasChosen_ && !awaited_ ? shown : awaited_;
    }
    if (awaited_ && model_->indexOf(*awaited_).isValid()) {
        select(*awaited_);
        awaited_.reset();
    } else if (const ResourceView* first = model_->resourceAt(model_->index(0, 0, model_->index(0, 0)));
               refiltered && current() == nullptr && first != nullptr) {
        awaited_.reset();
        select(first->key);
    }
}

void OverviewPage::followTrouble(const std::vector<fleet::Origin>& origins) {
    const ResourceView* shown = current();
    // Nor does it move while the pointer is over the pane's buttons, or a menu is open.
    if (operatorHasChosen_ || QApplication::activePopupWidget() != nullptr ||
        (shown != nullptr && (detail_->underMouse() || shown->failsByItself()))) {
        return;
    }
    const ResourceView* first = model_->resourceAt(model_->index(0, 0, model_->index(0, 0)));
    if (!origins.empty() && model_->indexOf(origins.front().witness).isValid()) {
        select(origins.front().witness);
    } else if (first != nullptr &&
               (shown == nullptr || (fleet::isProblem(first->condition) && !fleet::isProblem(shown->condition)))) {
        select(first->key);
    }
}

void OverviewPage::showSelection() {
    if (updating_) {
        return;
    }
    std::vector<const ResourceView*> chosen;
    for (const QModelIndex& row : table_->chosenRows()) {
        if (const ResourceView* resource = model_->resourceAt(row)) {
            chosen.push_back(resource);
        }
    }
    const bool showsCurrent = chosen.empty() || std::ranges::count(chosen, current()) > 0;
    const ResourceView* shown = showsCurrent ? current() : chosen.front();
    if (chosen.empty() && shown != nullptr) {
        chosen.push_back(shown);
    }
    detail_->show(shown, snapshot(), chosen.size());
    actions_->aimAt(sharedSnapshot(), chosen, detail_->instance().toStdString(), desk().whyLocked());
}

}  // namespace switchyard::ui
