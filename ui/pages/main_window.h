#pragma once

#include <switchyard/fleet/environments/agent_book.h>

#include <QMainWindow>

class QBoxLayout;
class QLabel;
class QStackedWidget;

namespace switchyard::ui {

class Page;

/// The side bar, the pages and the status line. The fleet and the book must outlive it.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow(fleet::Fleet& fleet, fleet::AgentBook& book);

    /// Stays above the pages. Empty text hides it.
    void warn(const QString& text);

private:
    /// Returns the label for its count of problems.
    QLabel* addPage(Page* page, const QString& name, QBoxLayout& sideBar);
    void confirmRemoval(const QString& url);
    void showSnapshot();
    void showAlarms(const fleet::Snapshot& snapshot);
    void showStatus(const fleet::Snapshot& snapshot);

    fleet::Fleet* fleet_;
    fleet::AgentBook* book_;
    QStackedWidget* pages_;
    QLabel* warning_;
    QLabel* alarms_;
    QLabel* liveness_;
    QLabel* status_;
    QLabel* resourceProblems_ = nullptr;
    QLabel* agentProblems_ = nullptr;
};

}  // namespace switchyard::ui
