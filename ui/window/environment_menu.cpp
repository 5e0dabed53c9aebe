#include "ui/window/environment_menu.h"

#include "ui/dialogs/environment_dialog.h"
#include "ui/dialogs/questions.h"
#include "ui/theme/widgets.h"

#include <QFileInfo>

namespace switchyard::ui {

EnvironmentMenu::EnvironmentMenu(const Desk& desk, QWidget& window, QWidget* parent)
    : QMenu{tr("Environment"), parent},
      desk_{desk},
      afterNames_{addSeparator()},
      readOnly_{addCommand(this, tr("Read-only"), "readOnlySwitch", {}, [this] {
          fleet::AgentBook& book = desk_.book;
          book.setLook({book.environment().look.colour, readOnly_->isChecked()}, &book,
                       [&book](const QString& problem) {
                           emit book.troubled(
                               problem.isEmpty()
                                   ? ""
                                   : tr("The read-only switch is not saved, and holds until the console is closed: %1.")
                                         .arg(problem));
                       });
      })} {
    readOnly_->setCheckable(true);
    const auto ask = [this, &window](EnvironmentDialog::Use use) {
        (new EnvironmentDialog{desk_.book, use, &window})->open();
    };
    addCommand(this, tr("Colour and settings…"), "editEnvironment", {}, [ask] { ask(EnvironmentDialog::Use::Edit); });
    addSeparator();
    addCommand(this, tr("New environment…"), "newEnvironment", {}, [ask] { ask(EnvironmentDialog::Use::Create); });
    addCommand(this, tr("Open an environment file…"), "openEnvironment", {}, [this, &window] {
        askWhatToOpen(&window, tr("Open an environment"), "*.yaml *.yml *.json",
                      [this](const QString& file) { open(file); });
    });
    connect(this, &QMenu::aboutToShow, this, &EnvironmentMenu::readNames);
    connect(&desk_.book, &fleet::AgentBook::changed, this, &EnvironmentMenu::readNames);
    readNames();
}

void EnvironmentMenu::readNames() {
    readOnly_->setChecked(desk_.book.environment().look.readOnly);
    disk_.run([] { return fleet::namesIn("environment"); }, this, [this](const QStringList& names) { list(names); });
}

void EnvironmentMenu::list(const QStringList& names) {
    const fleet::EnvironmentFile& present = desk_.book.environment();
    const QString settings = fleet::settingsFolder() + "/";
    const bool isListed = present.file.startsWith(settings);
    QStringList all = QStringList{""} + names;
    std::ranges::copy_if(desk_.book.visited(), std::back_inserter(all),
                         [&](const QString& file) { return !file.startsWith(settings); });
    for (const QString& name : all) {
        if (QAction*& action = listed_[name]; action == nullptr) {
            const QFileInfo file{name};
            const QString caption =
                file.isAbsolute() ? file.completeBaseName() + "  (" + shortened(file.path(), 40) + ")" : name;
            action = addCommand(this, name.isEmpty() ? tr("My agents") : literalCaption(caption),
                                ("environment:" + name).toUtf8(), {}, [this, name] { open(name); });
            action->setCheckable(true);
            insertAction(afterNames_, action);
        }
    }
    const QString chosen =
        isListed || present.name.isEmpty() ? present.name : QFileInfo{present.file}.absoluteFilePath();
    for (const auto& [name, action] : listed_) {
        action->setVisible(all.contains(name));
        action->setChecked(name == chosen);
    }
    if (isListed && desk_.fleet.beginnings() > 0) {
        desk_.preferences.set(Preferences::Key::Environment, present.name);
    }
}

void EnvironmentMenu::open(const QString& nameOrPath) {
    desk_.playback.resume();
    desk_.book.open(nameOrPath);
}

}  // namespace switchyard::ui
