#include "ui/pages/agents_page.h"

#include "ui/models/agents_model.h"
#include "ui/theme/widgets.h"

#include <QHeaderView>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace switchyard::ui {

AgentsPage::AgentsPage() : model_{new AgentsModel{this}}, table_{new QTreeView} {
    auto* sorted = new QSortFilterProxyModel{this};
    sorted->setSourceModel(model_);
    sorted->sort(AgentsModel::Instance);
    table_->setObjectName("agents");
    table_->setAccessibleName(tr("Agents"));
    table_->setModel(sorted);
    table_->setRootIsDecorated(false);
    table_->setUniformRowHeights(true);
    table_->setStyleSheet("QTreeView::item { padding: 7px 22px 7px 3px; }");
    table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);

    QPushButton* add = makeButton(tr("Add agent…"), "primary", "addAgent");
    QPushButton* edit = makeButton(tr("Set token…"), "", "editAgent");
    QPushButton* remove = makeButton(tr("Remove…"), "", "removeAgent");
    auto* inner = new QVBoxLayout;
    inner->addWidget(table_);
    auto* layout = new QVBoxLayout{this};
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addLayout(makeRow({add, edit, remove, nullptr}));
    layout->addWidget(makePanel(inner, 8), 1);
    setFocusProxy(table_);

    const auto enable = [this, edit, remove] {
        edit->setEnabled(!selectedUrl().isEmpty());
        remove->setEnabled(edit->isEnabled());
    };
    enable();
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, enable);
    connect(add, &QPushButton::clicked, this, [this] { emit agentEditRequested({}); });
    connect(edit, &QPushButton::clicked, this, [this] { emit agentEditRequested(selectedUrl()); });
    connect(table_, &QTreeView::activated, edit, &QPushButton::click);
    connect(remove, &QPushButton::clicked, this, [this] { emit removalRequested(selectedUrl()); });
}

QString AgentsPage::selectedUrl() const {
    return table_->selectionModel()->selectedRows(AgentsModel::Address).value(0).data().toString();
}

void AgentsPage::setSnapshot(const fleet::SnapshotPtr& snapshot) { model_->setSnapshot(*snapshot); }

}  // namespace switchyard::ui
