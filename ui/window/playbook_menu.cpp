#include "ui/window/playbook_menu.h"

#include "ui/dialogs/questions.h"
#include "ui/theme/widgets.h"

#include <switchyard/fleet/analysis/holdings.h>
#include <switchyard/fleet/changes/plan_edits.h>
#include <switchyard/fleet/changes/playbook.h>

namespace switchyard::ui {

PlaybookMenu::PlaybookMenu(const Desk& desk, QWidget& window, QWidget* parent)
    : QMenu{tr("Playbooks"), parent}, desk_{desk}, window_{&window} {
    connect(this, &QMenu::aboutToShow, this, [this] {
        fill();
        readNames();
    });
    readNames();
}

void PlaybookMenu::readNames() {
    disk_.run([] { return fleet::namesIn("playbook"); }, this,
              [this](const QStringList& names) {
                  if (std::exchange(names_, names) != names) {
                      fill();
                  }
              });
}

void PlaybookMenu::fill() {
    clear();
    for (const QString& name : names_) {
        addCommand(this, tr("Apply %1…").arg(literalCaption(name)), qPrintable("apply:" + name), {},
                   [this, name] { preview(name); });
    }
    addCommand(this, tr("Apply a playbook file…"), "applyFile", {}, [this] {
        askWhatToOpen(window_, tr("Apply a playbook"), "*.yaml *.yml *.json",
                      [this](const QString& file) { preview(file); });
    });
    addSeparator();
    for (const auto& entry : fleet::playbooksInForce(fleet::answeringAgents(*desk_.playback.snapshot()))) {
        addCommand(this, tr("Lift %1…").arg(literalCaption(qt(entry.first))), ("lift:" + entry.first).c_str(), {},
                   [this, name = entry.first] {
                       emit changeRequested(fleet::planLiftPlaybook(*desk_.fleet.snapshot(), name));
                   });
    }
    for (QAction* action : actions()) {
        action->setEnabled(desk_.whyLocked().isEmpty());
    }
}

void PlaybookMenu::preview(const QString& nameOrPath) {
    using Loaded = std::expected<fleet::Playbook, QString>;
    const auto load = [nameOrPath]() -> Loaded {
        try {
            return fleet::loadPlaybook(fleet::findNamedFile("playbook", nameOrPath).toStdString());
        } catch (const ConfigError& error) {
            return std::unexpected{QString{error.what()}};
        }
    };
    disk_.run(load, this, [this](const Loaded& playbook) {
        if (!playbook) {
            emit troubled(playbook.error());
            return;
        }
        const fleet::Snapshot& snapshot = *desk_.fleet.snapshot();
        fleet::ChangePlan plan = fleet::planPlaybook(snapshot, *playbook);
        for (const std::string& name : fleet::unknownTargetsOf(snapshot, *playbook)) {
            fleet::noteMissed(plan, name, tr("no agent here has that service or route").toStdString());
        }
        emit changeRequested(plan);
    });
}

}  // namespace switchyard::ui
