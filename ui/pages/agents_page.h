#pragma once

#include "ui/pages/page.h"

class QLabel;

namespace switchyard::ui {

class RowsModel;
class Table;

/// Every address that the console polls, and how that is going.
class AgentsPage : public Page {
    Q_OBJECT

public:
    /// `add` is the window's action for a new agent.
    AgentsPage(const Desk& desk, QAction* add);

    [[nodiscard]] QString filterHint() const override { return tr("Filter agents"); }

protected:
    void refresh() override;

private:
    /// What the environment lists for the selected rows: their addresses, or the sources that gave them.
    [[nodiscard]] QStringList chosenEntries() const;
    void enableActions();
    void confirmRemoval();

    RowsModel* model_;
    Table* table_;
    QAction* edit_;
    QAction* remove_;
    QLabel* source_;
};

}  // namespace switchyard::ui
