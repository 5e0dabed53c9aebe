#pragma once

#include "ui/pages/page.h"

#include <QMenu>

namespace switchyard::ui {

/// Applies a playbook from the settings folder or from any file, and lifts those that are in force.
class PlaybookMenu : public QMenu {
    Q_OBJECT

public:
    /// Dialogs open over the window.
    PlaybookMenu(const Desk& desk, QWidget& window, QWidget* parent);

signals:
    void changeRequested(const switchyard::fleet::ChangePlan& plan);
    void troubled(const QString& problem);

private:
    void readNames();
    void fill();
    void preview(const QString& nameOrPath);

    Desk desk_;
    QWidget* window_;
    QStringList names_;
    fleet::Background disk_;
};

}  // namespace switchyard::ui
