#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QWidget>

namespace switchyard::ui {

class RowsModel;
class Table;

/// The machines of a route's pools, as its callers see them.
class EndpointList : public QWidget {
    Q_OBJECT

public:
    /// It has a button for the action.
    explicit EndpointList(QAction* drain);

    void show(const fleet::RouteView& route);
    /// The URL in the selected row. Empty unless there is exactly one.
    [[nodiscard]] std::string chosen() const;

signals:
    void choiceChanged();

private:
    RowsModel* model_;
    Table* table_;
    ByName<std::string> urlOfRow_;
};

}  // namespace switchyard::ui
