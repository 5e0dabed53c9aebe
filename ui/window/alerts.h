#pragma once

#include "ui/pages/page.h"

#include <QElapsedTimer>

class QPushButton;

namespace switchyard::ui {

class Banner;

/// What needs attention whichever page is showing: agents' alarms, drift, and the console's own troubles.
class Alerts : public QWidget {
    Q_OBJECT

public:
    explicit Alerts(const Desk& desk);

    void refresh();
    /// It stays until it is dismissed. Empty text hides it.
    void warn(const QString& text);
    [[nodiscard]] const QString& warning() const { return warned_; }

signals:
    void changeRequested(const switchyard::fleet::ChangePlan& plan);

private:
    void report(const QString& text, bool isGood);
    void showAlarms(const fleet::Snapshot& snapshot);
    void showDrift(const fleet::Snapshot& snapshot);
    void showIfAny();

    Desk desk_;
    QString warned_;
    QString historyProblem_;
    QPushButton* dismiss_;
    QPushButton* mend_;
    QPushButton* accept_;
    /// The drift as it is now, and as it was when the operator accepted it.
    QString drifted_;
    QString accepted_;
    Banner* warning_;
    Banner* alarms_;
    Banner* drift_;
    QElapsedTimer drifting_;
};

}  // namespace switchyard::ui
