#include "ui/pages/overview_page.h"

#include "ui/delegates/overview_delegate.h"
#include "ui/models/agents_model.h"
#include "ui/pages/detail_pane.h"
#include "ui/theme/format.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QShortcut>
#include <QSplitter>
#include <QTreeView>

namespace switchyard::ui {

using fleet::ResourceView;

OverviewPage::OverviewPage()
    : model_{new OverviewModel{this}},
      filter_{new QLineEdit},
      problemsOnly_{new QCheckBox{tr("Problems only")}},
      table_{new QTreeView},
      notice_{makeParagraph({}, "muted", "notice")},
      addAgent_{makeButton(tr("Add agent…"), "primary", "addFirstAgent")},
      detail_{new DetailPane} {
    filter_->setObjectName("filter");
    filter_->setPlaceholderText(tr("Filter services and resources   /"));
    filter_->setAccessibleName(tr("Filter"));
    filter_->setFixedWidth(330);
    problemsOnly_->setObjectName("problemsOnly");

    auto* left = new QWidget;
    auto* column = new QVBoxLayout{left};
    column->setContentsMargins({});
    column->setSpacing(10);
    column->addLayout(makeRow({filter_, problemsOnly_, nullptr}));
    column->addLayout(makeCards());
    column->addWidget(makeTable(), 1);
    auto* right = new QVBoxLayout;
    right->addWidget(detail_);

    auto* splitter = new QSplitter;
    splitter->addWidget(left);
    splitter->addWidget(detailPanel_ = makePanel(right, 2));
    splitter->setHandleWidth(10);
    splitter->setChildrenCollapsible(false);
    splitter->setStretchFactor(0, 1);
    splitter->setSizes({820, 430});
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->addWidget(splitter);
    setFocusProxy(table_);

    connect(filter_, &QLineEdit::textChanged, this, &OverviewPage::applyFilter);
    connect(filter_, &QLineEdit::returnPressed, table_, qOverload<>(&QWidget::setFocus));
    connect(problemsOnly_, &QCheckBox::toggled, this, &OverviewPage::applyFilter);
    connect(new QShortcut{Qt::Key_Slash, this}, &QShortcut::activated, this, [this] {
        filter_->setFocus();
        filter_->selectAll();
    });
    filter_->installEventFilter(this);
    connect(addAgent_, &QPushButton::clicked, this, [this] { emit agentEditRequested({}); });
    connect(detail_, &DetailPane::degradeClicked, this, [this] { requestForSelected(fleet::planDegrade); });
    connect(detail_, &DetailPane::restoreClicked, this, [this] { requestForSelected(fleet::planRestore); });
    connect(detail_, &DetailPane::resetClicked, this, [this] { requestForSelected(fleet::planReset); });
    connect(detail_, &DetailPane::replayClicked, this, [this] { requestForSelected(fleet::planReplay); });
    connect(detail_, &DetailPane::discardClicked, this, [this](const fleet::HeldLetter& letter) {
        requestForSelected([&](const fleet::Snapshot& snapshot, const ResourceView& resource) {
            return fleet::planDiscard(snapshot, resource, letter);
        });
    });
}

void OverviewPage::requestForSelected(const Planner& plan) {
    operatorHasChosen_ = true;
    if (const ResourceView* resource = selected()) {
        emit changeRequested(plan(*snapshot_, *resource));
    }
}

QLayout* OverviewPage::makeCards() {
    QHBoxLayout* row = makeRow({});
    const std::array<std::pair<QString, const char*>, CardCount> names{{{tr("Open breakers"), "openBreakers"},
                                                                        {tr("Degraded"), "degradedCount"},
                                                                        {tr("Calls / s"), "callRate"},
                                                                        {tr("Failed"), "failedShare"},
                                                                        {tr("Rejected"), "rejectedShare"}}};
    for (std::size_t card = 0; card < CardCount; ++card) {
        auto* layout = new QVBoxLayout;
        layout->setSpacing(0);
        layout->addWidget(makeLabel(names.at(card).first, "muted"));
        layout->addWidget(cards_.at(card) = makeLabel({}, "figure", names.at(card).second));
        row->addWidget(makePanel(layout, 10), 1);
    }
    return row;
}

QWidget* OverviewPage::makeTable() {
    table_->setObjectName("resources");
    table_->setAccessibleName(tr("Resources by service"));
    table_->setModel(model_);
    table_->setItemDelegate(new OverviewDelegate{*model_, this});
    table_->setIndentation(0);
    table_->setUniformRowHeights(true);
    table_->setExpandsOnDoubleClick(false);
    table_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    table_->installEventFilter(this);
    table_->viewport()->installEventFilter(this);

    QHeaderView* header = table_->header();
    header->setStretchLastSection(false);
    header->setSectionsMovable(false);
    header->setSectionResizeMode(OverviewModel::Name, QHeaderView::Stretch);
    using enum OverviewModel::Column;
    for (const auto& [section, size] : {std::pair{State, 112},
                                        {Instances, 72},
                                        {Spark, 132},
                                        {Rate, 60},
                                        {Failed, 62},
                                        {P99, 62},
                                        {Total, 76},
                                        {Degrade, 66}}) {
        header->resizeSection(section, size);
    }
    connect(model_, &QAbstractItemModel::rowsInserted, this, [this](const QModelIndex& parent, int row) {
        if (!parent.isValid()) {
            table_->expand(model_->index(row, 0));
        }
    });
    connect(table_, &QTreeView::clicked, this, &OverviewPage::click);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &OverviewPage::showSelection);

    notice_->setAlignment(Qt::AlignCenter);
    notice_->setMargin(24);
    auto* layout = new QVBoxLayout;
    layout->addWidget(table_, 1);
    auto* empty = new QVBoxLayout{table_->viewport()};
    empty->addStretch();
    empty->addWidget(notice_);
    empty->addWidget(addAgent_, 0, Qt::AlignHCenter);
    empty->addStretch();
    return makePanel(layout, 3);
}

bool OverviewPage::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent&>(*event).key() : 0;
    if (key == Qt::Key_Escape) {
        filter_->clear();
    }
    if (watched == filter_) {
        if (key == Qt::Key_Down || key == Qt::Key_Escape) {
            table_->setFocus();
        }
        return false;
    }
    operatorHasChosen_ =
        operatorHasChosen_ || event->type() == QEvent::KeyPress || event->type() == QEvent::MouseButtonPress;
    if (event->type() == QEvent::Resize && watched == table_) {
        // Names get their room first. A sparkline has a whole number of pixels for each second.
        const int room = table_->width();
        table_->setColumnHidden(OverviewModel::Total, room < 750);
        table_->setColumnWidth(OverviewModel::Spark, 12 + (60 * (room < 800 ? 1 : std::max(2, (room - 760) / 120))));
    }
    if (key == Qt::Key_Space) {
        toggleDegraded(selected());
        return true;
    }
    return Page::eventFilter(watched, event);
}

const ResourceView* OverviewPage::selected() const { return model_->resourceAt(table_->currentIndex()); }

void OverviewPage::click(const QModelIndex& index) {
    const ResourceView* resource = model_->resourceAt(index);
    if (resource == nullptr) {
        table_->setExpanded(index.siblingAtColumn(0), !table_->isExpanded(index.siblingAtColumn(0)));
    } else if (index.column() == OverviewModel::Degrade) {
        toggleDegraded(resource);
    }
}

void OverviewPage::toggleDegraded(const ResourceView* resource) {
    if (resource != nullptr && resource->hasData() && resource->policy->degradable) {
        emit changeRequested(resource->degradedOn == resource->answering ? fleet::planRestore(*snapshot_, *resource)
                                                                         : fleet::planDegrade(*snapshot_, *resource));
    }
}

void OverviewPage::applyFilter() {
    model_->setFilter(filter_->text(), problemsOnly_->isChecked());
    setSnapshot(snapshot_);
}

void OverviewPage::setSnapshot(const fleet::SnapshotPtr& snapshot) {
    snapshot_ = snapshot;
    model_->setSnapshot(snapshot);
    followTrouble();
    showCards();
    showSelection();

    const bool noAgents = snapshot->agents.empty();
    notice_->setVisible(model_->rowCount() == 0);
    addAgent_->setVisible(noAgents);
    detailPanel_->setVisible(!snapshot->services.empty());
    if (noAgents) {
        notice_->setText(
            tr("There are no agents yet.\nEach service that embeds Switchyard runs one, by default at "
               "http://127.0.0.1:7700."));
    } else if (snapshot->services.empty()) {
        const fleet::AgentView& first = snapshot->agents.front();
        notice_->setText(tr("No agent has answered yet.\n%1: %2\nThe Agents page lists them all, and can set a token.")
                             .arg(qt(first.url), AgentsModel::stateOf(first)));
    } else {
        notice_->setText(filter_->text().trimmed().isEmpty() ? tr("No problems.") : tr("Nothing matches the filter."));
    }
}

void OverviewPage::followTrouble() {
    const ResourceView* best = selected();
    // Nor does it move while the pointer is over the pane's buttons.
    if (best != nullptr ? operatorHasChosen_ || detail_->underMouse()
                        : operatorHasChosen_ && table_->currentIndex().isValid()) {
        return;
    }
    const auto urgency = [](const ResourceView& resource) {
        return std::min(resource.condition, fleet::Condition::HalfOpen);
    };
    for (int service = 0; service < model_->rowCount(); ++service) {
        const QModelIndex parent = model_->index(service, 0);
        for (int row = 0; row < model_->rowCount(parent); ++row) {
            const ResourceView* other = model_->resourceAt(model_->index(row, 0, parent));
            if (best == nullptr ||
                (other->condition >= fleet::Condition::HalfOpen && urgency(*other) > urgency(*best))) {
                best = other;
            }
        }
    }
    if (best != nullptr && best != selected()) {
        table_->setCurrentIndex(model_->indexOf(best->key));
    }
}

void OverviewPage::showSelection() {
    // By key, because rows still point into the last snapshot while the model takes a new one.
    const ResourceView* row = selected();
    detail_->show(row != nullptr ? snapshot_->find(row->key) : nullptr, *snapshot_);
}

void OverviewPage::showCards() {
    std::uint64_t open = 0;
    std::uint64_t degraded = 0;
    fleet::Sample recent;
    bool anyData = false;
    for (const fleet::ServiceView& service : snapshot_->services) {
        for (const ResourceView& resource : service.resources) {
            if (resource.hasData()) {
                anyData = true;
                open += resource.condition >= fleet::Condition::HalfOpen ? 1 : 0;
                degraded += resource.degradedOn > 0 || resource.condition == fleet::Condition::Aside ? 1 : 0;
                recent.counts += resource.activity.recent.counts;
            }
        }
    }
    const auto set = [&](Card card, const QString& text, bool alarming, const QColor& alarm) {
        cards_.at(card)->setText(anyData ? text : noFigure());
        setTextColour(cards_.at(card), alarming ? alarm : colour::text);
    };
    const auto attempts = static_cast<double>(recent.counts.attempts());
    const auto rejected =
        attempts > 0 ? std::optional{static_cast<double>(recent.counts.rejected()) / attempts} : std::nullopt;
    set(OpenBreakers, formatCount(open), open > 0, colour::bad);
    set(Degraded, formatCount(degraded), degraded > 0, colour::degraded);
    set(Calls, formatRate(attempts / fleet::recentSeconds), false, {});
    set(Failed, formatShare(recent.failedShare()), recent.failedShare() >= 0.01, colour::bad);
    set(Rejected, formatShare(rejected), rejected >= 0.01, colour::warning);
}

}  // namespace switchyard::ui
