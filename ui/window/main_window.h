#pragma once

#include "ui/pages/page.h"
#include "ui/window/demo_launcher.h"
#include "ui/window/notifier.h"

#include <QMainWindow>

namespace switchyard::ui {

class Workspace;

/// The window. What is in it is built anew for another theme or language.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const Desk& desk);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void build();
    void showTitle();

    Desk desk_;
    Notifier notifier_;
    DemoLauncher demo_;
    Workspace* workspace_ = nullptr;
};

}  // namespace switchyard::ui
