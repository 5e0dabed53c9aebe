#include "ui/window/environment_menu.h"

#include "ui/dialogs/environment_dialog.h"
#include "ui/dialogs/questions.h"
#include "ui/theme/widgets.h"

namespace switchyard::ui {

EnvironmentMenu::EnvironmentMenu(const Desk& desk, QWidget& window, QWidget* parent)
    : QMenu{tr("Environment"), parent},
      desk_{desk},
      afterNames_{addSeparator()},
      readOnly_{addCommand(this, tr("Read-only"), "readOnlySwitch", {}, [this] {
          fleet::AgentBook& book = desk_.book;
          book.setLook(
              {book.environment().look.colour, readOnly_->isChecked()}, &book, [&book](const QString& problem) {
                  emit book.troubled(problem.isEmpty() ? ""
                                                       : tr("It holds until the console is closed: %1.").arg(problem));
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
    const bool isListed = present.file.startsWith(fleet::settingsFolder() + "/");
    for (const QString& name : QStringList{""} + names) {
        if (QAction*& action = listed_[name]; action == nullptr) {
            action = addCommand(this, name.isEmpty() ? tr("My agents") : literalCaption(name),
                                qPrintable("environment:" + name), {}, [this, name] { open(name); });
            action->setCheckable(true);
            insertAction(afterNames_, action);
        }
    }
    for (const auto& [name, action] : listed_) {
        action->setVisible(name.isEmpty() || names.contains(name));
        action->setChecked(isListed && name == present.name);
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
