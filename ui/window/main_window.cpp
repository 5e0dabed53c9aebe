#include "ui/window/main_window.h"

#include "ui/theme/language.h"
#include "ui/theme/theme.h"
#include "ui/window/commands.h"
#include "ui/window/status_line.h"
#include "ui/window/workspace.h"

#include <QApplication>
#include <QFileInfo>
#include <QScreen>

namespace switchyard::ui {

MainWindow::MainWindow(const Desk& desk) : desk_{desk}, notifier_{desk.fleet, desk.preferences}, demo_{desk.book} {
    setMinimumSize(1100, 620);
    if (!restoreGeometry(desk_.preferences.get(Preferences::Key::Geometry).toByteArray())) {
        constexpr QSize usual{1440, 900};
        constexpr QSize roomForFrame{16, 48};
        resize(QApplication::platformName() == "offscreen" ? usual
                                                           : usual.boundedTo(screen()->availableSize() - roomForFrame));
    }
    build();
    connect(&desk_.book, &fleet::AgentBook::changed, this, &MainWindow::showTitle);
    connect(&desk_.playback, &fleet::Playback::changed, this, &MainWindow::showTitle);
    connect(&notifier_, &Notifier::notified, this, [this] { QApplication::alert(this); });
}

void MainWindow::build() {
    const QString warning = workspace_ == nullptr ? "" : workspace_->warning();
    delete takeCentralWidget();
    applyLanguage(desk_.preferences.choice(Preferences::Key::Language, systemLanguage()));
    applyTheme(desk_.preferences.choice(Preferences::Key::Theme, Theme::Dark));
    desk_.fleet.focusOn({});
    auto* commands = new Commands{desk_, demo_, *this};
    workspace_ = new Workspace{desk_, *commands};
    commands->setParent(workspace_);
    setCentralWidget(workspace_);
    setMenuBar(commands->makeMenuBar());
    setStatusBar(new StatusLine{desk_.playback, commands->mute()});
    connect(commands, &Commands::lookChanged, this, &MainWindow::build, Qt::QueuedConnection);
    workspace_->warn(warning);
    workspace_->show();
    workspace_->start();
    showTitle();
}

void MainWindow::showTitle() {
    const QString incident = QFileInfo{desk_.playback.incidentFile()}.fileName();
    const QString subject = incident.isEmpty() ? desk_.book.environment().name : incident;
    setWindowTitle(subject.isEmpty() ? "Switchyard" : subject + " – Switchyard");
}

void MainWindow::closeEvent(QCloseEvent* event) {
    desk_.preferences.set(Preferences::Key::Geometry, saveGeometry());
    QMainWindow::closeEvent(event);
}

}  // namespace switchyard::ui
