#pragma once

#include "ui/pages/page.h"

class QLabel;

namespace switchyard::ui {

/// Stands in for the overview until there is a service to show.
class Welcome : public QWidget {
    Q_OBJECT

public:
    /// Each action gets a button while there are no agents. The first is the main one.
    explicit Welcome(const QList<QAction*>& offers);

    void show(const fleet::Snapshot& snapshot, bool live);

private:
    QLabel* title_;
    QLabel* notice_;
    QWidget* offers_;
};

}  // namespace switchyard::ui
