#pragma once

#include "ui/pages/page.h"

class QActionGroup;
class QMenu;
class QMenuBar;

namespace switchyard::ui {

class DemoLauncher;
class PlaybookMenu;

/// The window's menus, and the actions in them that belong to no page. It is never shown itself.
class Commands : public QWidget {
    Q_OBJECT

public:
    /// Dialogs open over the window.
    Commands(const Desk& desk, DemoLauncher& demo, QWidget& window);

    [[nodiscard]] QMenuBar* makeMenuBar() const;
    void addPage(QAction* action);
    void setPageActions(const QList<QAction*>& actions);

    [[nodiscard]] QAction* addAgent() const { return addAgent_; }
    [[nodiscard]] QList<QAction*> firstSteps() const { return {addAgent_, startDemo_, openIncident_}; }
    [[nodiscard]] QList<QAction*> inThePast() const { return {earlier_, later_, widen_, saveIncident_, resume_}; }
    [[nodiscard]] QAction* pause() const { return pause_; }
    [[nodiscard]] QAction* mute() const { return mute_; }
    [[nodiscard]] QAction* find() const { return find_; }
    [[nodiscard]] QAction* problemsOnly() const { return problemsOnly_; }
    [[nodiscard]] QMenu* environments() const { return environments_; }
    [[nodiscard]] QMenu* spans() const { return spans_; }
    [[nodiscard]] QMenu* playbooks() const;

signals:
    void changeRequested(const switchyard::fleet::ChangePlan& plan);
    void troubled(const QString& problem);
    /// The theme or the language.
    void lookChanged();

private:
    void fillFileMenu(DemoLauncher& demo);
    void fillViewMenu();
    void fillTimeMenu();
    void fillHelpMenu();
    void addChoices(const QString& title, Preferences::Key key, std::string_view present,
                    const std::vector<std::pair<QString, std::string_view>>& choices);
    void followPlayback();

    Desk desk_;
    QWidget* window_;
    QMenu* file_;
    QMenu* view_;
    QMenu* time_;
    QMenu* act_;
    QMenu* help_;
    QMenu* environments_;
    QMenu* spans_;
    PlaybookMenu* playbooks_;
    QActionGroup* pages_;
    QAction* afterPages_ = nullptr;
    QAction* addAgent_ = nullptr;
    QAction* startDemo_ = nullptr;
    QAction* openIncident_ = nullptr;
    QAction* saveIncident_ = nullptr;
    QAction* find_ = nullptr;
    QAction* problemsOnly_ = nullptr;
    QAction* mute_ = nullptr;
    QAction* pause_ = nullptr;
    QAction* resume_ = nullptr;
    QAction* earlier_ = nullptr;
    QAction* later_ = nullptr;
    QAction* widen_ = nullptr;
};

}  // namespace switchyard::ui
