#pragma once

#include "ui/pages/page.h"

#include <QMenu>

namespace switchyard::ui {

/// Goes to another environment, makes one, or changes the present one.
class EnvironmentMenu : public QMenu {
    Q_OBJECT

public:
    /// Dialogs open over the window.
    EnvironmentMenu(const Desk& desk, QWidget& window, QWidget* parent);

private:
    void readNames();
    void list(const QStringList& names);
    void open(const QString& nameOrPath);

    Desk desk_;
    QAction* afterNames_;
    QAction* readOnly_;
    std::map<QString, QAction*> listed_;
    fleet::Background disk_;
};

}  // namespace switchyard::ui
