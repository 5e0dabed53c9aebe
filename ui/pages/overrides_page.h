#pragma once

#include "ui/pages/page.h"

#include <switchyard/fleet/analysis/holdings.h>

namespace switchyard::ui {

class RowsModel;
class Table;

/// All that differs from the config files.
class OverridesPage : public Page {
    Q_OBJECT

public:
    explicit OverridesPage(const Desk& desk);

    [[nodiscard]] QString filterHint() const override { return tr("Filter overrides"); }

protected:
    void refresh() override;

private:
    using Planner = fleet::ChangePlan (*)(const fleet::Snapshot&, const fleet::Holding&);

    [[nodiscard]] std::vector<const fleet::Holding*> chosen() const;
    void request(Planner plan);
    [[nodiscard]] ByName<ChangeRecord> recordsOfChosen() const;
    void enableActions();

    RowsModel* model_;
    Table* table_;
    QAction* lift_;
    QAction* extend_;
    QAction* undo_;
    /// By the key of their row.
    ByName<fleet::Holding> holdings_;
};

}  // namespace switchyard::ui
