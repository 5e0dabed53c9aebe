#include "ui/window/commands.h"

#include "ui/dialogs/agent_dialog.h"
#include "ui/dialogs/questions.h"
#include "ui/theme/language.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "ui/window/demo_launcher.h"
#include "ui/window/environment_menu.h"
#include "ui/window/playbook_menu.h"

#include <QActionGroup>
#include <QMenuBar>

namespace switchyard::ui {

Commands::Commands(const Desk& desk, DemoLauncher& demo, QWidget& window)
    : desk_{desk},
      window_{&window},
      file_{new QMenu{tr("&File"), this}},
      view_{new QMenu{tr("&View"), this}},
      time_{new QMenu{tr("&Time"), this}},
      act_{new QMenu{tr("&Act"), this}},
      help_{new QMenu{tr("&Help"), this}},
      environments_{new EnvironmentMenu{desk, window, this}},
      spans_{new QMenu{tr("Time on the charts"), this}},
      playbooks_{new PlaybookMenu{desk, window, this}},
      pages_{new QActionGroup{this}} {
    hide();
    fillFileMenu(demo);
    fillViewMenu();
    fillTimeMenu();
    fillHelpMenu();
    connect(playbooks_, &PlaybookMenu::changeRequested, this, &Commands::changeRequested);
    connect(playbooks_, &PlaybookMenu::troubled, this, &Commands::troubled);
    connect(&demo, &DemoLauncher::failed, this, &Commands::troubled);
    connect(&desk_.playback, &fleet::Playback::changed, this, &Commands::followPlayback);
    followPlayback();
}

QMenu* Commands::playbooks() const { return playbooks_; }

QMenuBar* Commands::makeMenuBar() const {
    auto* bar = new QMenuBar;
    for (QMenu* menu : {file_, view_, time_, act_, help_}) {
        bar->addMenu(menu);
    }
    return bar;
}

void Commands::addPage(QAction* action) {
    action->setCheckable(true);
    view_->insertAction(afterPages_, pages_->addAction(action));
}

void Commands::setPageActions(const QList<QAction*>& actions) {
    act_->clear();
    act_->addActions(actions);
    act_->addSeparator();
    act_->addMenu(playbooks_);
}

void Commands::fillFileMenu(DemoLauncher& demo) {
    addAgent_ = addCommand(file_, tr("Add agent…"), "addAgent", QKeySequence::New,
                           [this] { (new AgentDialog{desk_.book, {}, window_})->open(); });
    file_->addMenu(environments_);
    startDemo_ = addCommand(file_, tr("Try the demo"), "startDemo", {}, [&demo] { demo.start(); });
    file_->addSeparator();
    openIncident_ = addCommand(file_, tr("Open an incident…"), "openIncident", QKeySequence::Open, [this] {
        askWhatToOpen(window_, tr("Open an incident"), "*.incident",
                      [this](const QString& file) { desk_.playback.openIncident(file); });
    });
    saveIncident_ = addCommand(file_, tr("Save incident…"), "saveIncident", QKeySequence::Save, [this] {
        askWhereToSave(
            window_, tr("Save what is on the charts, and 15 minutes each side"), "incident", "incident",
            [this](const QString& file) { desk_.playback.saveIncident(file, desk_.book.environment().name); });
    });
    file_->addSeparator();
    addCommand(file_, tr("Quit"), "quit", Qt::CTRL | Qt::Key_Q, [this] { window_->close(); });
}

void Commands::addChoices(const QString& title, Preferences::Key key, std::string_view present,
                          const std::vector<std::pair<QString, std::string_view>>& choices) {
    QMenu* menu = view_->addMenu(title);
    auto* group = new QActionGroup{menu};
    for (const auto& [text, name] : choices) {
        QAction* action =
            group->addAction(addCommand(menu, text, qPrintable(qt(name)), {}, [this, key, chosen = qt(name)] {
                desk_.preferences.set(key, chosen);
                emit lookChanged();
            }));
        action->setCheckable(true);
        action->setChecked(name == present);
    }
}

void Commands::fillViewMenu() {
    using Key = Preferences::Key;
    afterPages_ = view_->addSeparator();
    find_ = view_->addAction(tr("Filter"));
    find_->setShortcuts({Qt::Key_Slash, QKeySequence::Find});
    problemsOnly_ = view_->addAction(tr("Problems only"), Qt::CTRL | Qt::Key_G);
    problemsOnly_->setCheckable(true);
    view_->addSeparator();
    addChoices(tr("Theme"), Key::Theme, nameOf(desk_.preferences.choice(Key::Theme, Theme::Dark)),
               {{tr("Dark"), nameOf(Theme::Dark)}, {tr("Light"), nameOf(Theme::Light)}});
    // In both languages, for whoever cannot read the present one.
    addChoices(
        "Language / 语言", Key::Language, nameOf(desk_.preferences.choice(Key::Language, systemLanguage())),
        {{"English", nameOf(Language::English)}, {"简体中文（由模型翻译 / model-made）", nameOf(Language::Chinese)}});
    mute_ = addCommand(view_, tr("Mute notifications"), "mute", Qt::CTRL | Qt::Key_M,
                       [this] { desk_.preferences.set(Key::Muted, mute_->isChecked()); });
    mute_->setCheckable(true);
    mute_->setChecked(desk_.preferences.get(Key::Muted).toBool());
}

void Commands::fillTimeMenu() {
    fleet::Playback* playback = &desk_.playback;
    const auto step = [playback] { return std::max<std::int64_t>(playback->span() / 12, 1); };
    pause_ = addCommand(time_, {}, "pause", Qt::CTRL | Qt::Key_P,
                        [playback] { playback->isLive() ? playback->pause() : playback->resume(); });
    resume_ = addCommand(this, tr("Back to live"), "resume", {}, [playback] { playback->resume(); });
    earlier_ = addCommand(time_, tr("Earlier"), "earlier", Qt::ALT | Qt::Key_Left,
                          [=] { playback->goTo(playback->moment() - step()); });
    later_ = addCommand(time_, tr("Later"), "later", Qt::ALT | Qt::Key_Right,
                        [=] { playback->goTo(playback->moment() + step()); });
    addCommand(time_, tr("Zoom in"), "narrow", Qt::ALT | Qt::Key_Up, [playback] {
        const std::int64_t quarter = playback->span() / 4;
        playback->zoom({playback->moment() - quarter, playback->moment() + quarter});
    });
    widen_ = addCommand(time_, tr("Zoom out"), "widen", Qt::ALT | Qt::Key_Down,
                        [playback] { playback->setSpan(playback->span() * 2); });
    time_->addMenu(spans_);
    for (const int seconds : {60, 300, 900, 3600, 6 * 3600, 24 * 3600}) {
        addCommand(spans_, formatSpan(seconds), qPrintable(QString{"span%1"}.arg(seconds)), {},
                   [=] { playback->setSpan(seconds); });
    }
}

void Commands::fillHelpMenu() {
    addCommand(help_, tr("Keys"), "keys", Qt::Key_F1, [this] {
        tell(window_, tr("Keys"),
             tr("Every command is in the menus, with its keys. The Act menu has those of the present page.\n\n"
                "Space degrades or restores the selected resources.\nShift and Ctrl select several rows, and Ctrl+C "
                "copies them.\nOn a chart, Left and Right read out a sample, and Enter goes to that moment.\nIn the "
                "topology, the arrows go from service to service, and Enter opens one.\nEscape clears the filter."));
    });
    addCommand(help_, tr("About Switchyard"), "about", {}, [this] {
        tell(window_, tr("About Switchyard"),
             tr("Switchyard %1\n\nIt uses Qt, and Qt Charts under the GPL, version 3.\nThe Chinese translation is "
                "model-made. Messages from agents stay in English.")
                 .arg(QCoreApplication::applicationVersion()));
    });
}

void Commands::followPlayback() {
    const bool live = desk_.playback.isLive();
    const bool isIncident = !desk_.playback.incidentFile().isEmpty();
    pause_->setText(live ? tr("Pause") : tr("Resume"));
    resume_->setText(isIncident ? tr("Close incident") : tr("Back to live"));
    later_->setEnabled(!live);
    addAgent_->setEnabled(!isIncident);
}

}  // namespace switchyard::ui
