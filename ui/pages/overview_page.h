#pragma once

#include "ui/pages/page.h"

#include <switchyard/fleet/analysis/topology.h>

#include <QTimer>

class QSplitter;

namespace switchyard::ui {

class DetailPane;
class FleetFigures;
class Headline;
class OverviewDelegate;
class OverviewModel;
class ResourceActions;
class Table;
class Welcome;

/// Where the trouble is, the fleet's totals, every resource by service, and the selected one in detail.
class OverviewPage : public Page {
    Q_OBJECT

public:
    /// The offers are made while there are no agents.
    OverviewPage(const Desk& desk, const QList<QAction*>& offers);

    [[nodiscard]] QString filterHint() const override { return tr("Filter services and resources"); }
    /// Selects it, now or once it is there.
    void reveal(const fleet::ResourceKey& key);

protected:
    void refresh() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget* makeTable();
    void showSelection();
    void updateRows();
    void followTrouble(const std::vector<fleet::Origin>& origins);
    void select(const fleet::ResourceKey& key);
    void click(const QModelIndex& index);
    [[nodiscard]] const fleet::ResourceView* current() const;

    OverviewModel* model_;
    Table* table_;
    OverviewDelegate* delegate_ = nullptr;
    ResourceActions* actions_;
    Headline* headline_;
    FleetFigures* figures_;
    DetailPane* detail_;
    QSplitter* splitter_;
    Welcome* welcome_;
    /// Until the operator touches the page, the detail pane goes to where the trouble is.
    bool operatorHasChosen_ = false;
    std::optional<fleet::ResourceKey> awaited_;
    /// Rows keep their order while it runs or a button is down on them, since the pointer is on its way to one.
    QTimer hold_;
    bool pressed_ = false;
    Filter lastFilter_;
    bool updating_ = false;
};

}  // namespace switchyard::ui
