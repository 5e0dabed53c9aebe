#pragma once

#include <switchyard/fleet/poll/fleet.h>

#include <QWidget>

class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace switchyard::ui {

/// Asks a route's callers which group and pool a request would get. It sends nothing to the pools.
class RequestProbe : public QWidget {
    Q_OBJECT

public:
    explicit RequestProbe(fleet::Fleet& fleet);

    /// It has a field for each attribute that the route looks at. Agents can answer only for the present.
    void show(const fleet::RouteView& route, bool live);

private:
    void ask();
    void forget();

    fleet::Fleet* fleet_;
    std::string route_;
    QFormLayout* form_;
    ByName<QLineEdit*> fields_;
    QPushButton* ask_;
    QLabel* answer_;
    /// The context of the answers that are awaited.
    std::unique_ptr<QObject> question_;
};

}  // namespace switchyard::ui
