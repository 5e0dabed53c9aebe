#pragma once

#include "ui/pages/page.h"

class QComboBox;
class QLabel;

namespace switchyard::ui {

class EventsModel;
class Table;

/// Transitions and the audit trail, across the fleet.
class EventsPage : public Page {
    Q_OBJECT

public:
    explicit EventsPage(const Desk& desk);

    [[nodiscard]] QString filterHint() const override { return tr("Search events"); }

protected:
    void refresh() override;

private:
    /// Null unless exactly one row is selected.
    [[nodiscard]] const fleet::FleetEvent* chosen() const;
    void enableActions();
    void showMoment();
    void undo();
    void exportAs(const QString& suffix, std::string (*encode)(const fleet::Events&));

    EventsModel* model_;
    Table* table_;
    QComboBox* kinds_;
    QLabel* report_;
    QAction* show_;
    QAction* undo_;
    fleet::Background disk_;
};

}  // namespace switchyard::ui
