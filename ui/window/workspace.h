#pragma once

#include "ui/pages/page.h"

class QBoxLayout;
class QLabel;
class QStackedWidget;

namespace switchyard::ui {

class Alerts;
class Commands;
class OverviewPage;
class TopBar;
class TrafficPage;

/// The side bar and the pages, between the top bar and the alerts. Every change that is asked for is reviewed here.
class Workspace : public QWidget {
    Q_OBJECT

public:
    Workspace(const Desk& desk, Commands& commands);

    /// Goes to the page that was showing last.
    void start();
    /// It stays until it is dismissed. Empty text hides it.
    void warn(const QString& text);
    [[nodiscard]] const QString& warning() const;

private:
    struct Tab {
        Page* page = nullptr;
        QAction* action = nullptr;
        QLabel* count = nullptr;
        /// Each page has its own.
        QString filter{};
    };

    void addPage(Page* page, const QString& title, const QString& name, QBoxLayout& sideBar);
    void goTo(const Page* page);
    void reveal(const fleet::ResourceKey& key);
    void review(const fleet::ChangePlan& plan, QDialog* form);
    void refresh();
    void showCounts(const fleet::Snapshot& snapshot);

    Desk desk_;
    Commands* commands_;
    TopBar* topBar_;
    QStackedWidget* pages_;
    Alerts* alerts_;
    OverviewPage* overview_;
    TrafficPage* traffic_;
    std::map<QString, Tab> tabs_;
};

}  // namespace switchyard::ui
