#include "apply.h"
#include "commands.h"

#include <switchyard/base/text.h>
#include <switchyard/fleet/changes/plan_edits.h>
#include <switchyard/fleet/changes/playbook.h>

#include <QFileInfo>

#include <format>

namespace switchyard::ctl {
namespace {

fleet::Playbook loadNamed(const QString& nameOrPath) {
    return fleet::loadPlaybook(fleet::findNamedFile("playbook", nameOrPath).toStdString());
}

/// By its file's name, or else by the name inside.
fleet::Playbook findPlaybook(const std::string& nameOrPath) {
    const QStringList files = fleet::namesIn("playbook");
    const QString wanted = QString::fromStdString(nameOrPath);
    const bool isFile = files.contains(wanted) || QFileInfo{wanted}.isFile();
    for (const QString& file : isFile ? QStringList{} : files) {
        try {
            if (fleet::Playbook playbook = loadNamed(file); playbook.name == nameOrPath) {
                return playbook;
            }
        } catch (const ConfigError&) {  // NOLINT(bugprone-empty-catch): another's mistake must not stop this one
        }
    }
    return loadNamed(wanted);
}

/// With force, a service or a route that no agent has counts as missed instead.
void requireTargets(const Session& session, const fleet::Playbook& playbook, bool force, fleet::ChangePlan& plan) {
    ByName<std::string> missed;
    for (const fleet::Playbook::Step& step : playbook.steps) {
        const std::string route = step.key.target.substr(0, step.key.target.find('/'));
        for (const std::string& name : step.services.empty() ? std::vector{route} : step.services) {
            try {
                step.services.empty() ? void(session.route(name)) : session.requireService(name);
            } catch (const Refusal& refusal) {
                if (!force) {
                    throw;
                }
                missed[name] = refusal.what();
            }
        }
    }
    for (const auto& [name, cause] : missed) {
        fleet::noteMissed(plan, name, cause);
    }
}

}  // namespace

Exit listPlaybooks(const Options& options) {
    const Session session{options};
    ByName<std::set<std::string>> inForce = fleet::playbooksInForce(session.answering());
    ByName<std::string> descriptions;
    for (const QString& name : fleet::namesIn("playbook")) {
        try {
            const fleet::Playbook playbook = findPlaybook(name.toStdString());
            descriptions[playbook.name] = playbook.description;
            inForce[playbook.name];
        } catch (const ConfigError& error) {
            warn(error.what());
        }
    }
    Table table{{"PLAYBOOK", "IN FORCE ON", "DESCRIPTION"}};
    json::array list;
    for (const auto& [name, instances] : inForce) {
        table.add({name,
                   instances.empty() ? "–" : listSome(std::vector<std::string>{instances.begin(), instances.end()}),
                   descriptions[name]});
        list.emplace_back(json::object{{"name", name},
                                       {"description", descriptions[name]},
                                       {"in_force_on", json::array(instances.begin(), instances.end())}});
    }
    return session.report({{"playbooks", std::move(list)}}, [&] {
        table.print(std::format("No playbook is in force, and there is none in {}/playbooks.",
                                fleet::settingsFolder().toStdString()));
    });
}

Exit applyPlaybook(const Options& options) {
    const fleet::Playbook playbook = findPlaybook(options.name);
    auto terms = termsOf(options, "playbook " + playbook.name);
    terms.ttl = terms.ttl ? terms.ttl : playbook.ttl;
    Session session{options};
    std::set<std::string> services;
    for (const fleet::Playbook::Step& step : playbook.steps) {
        services.insert(step.services.begin(), step.services.end());
    }
    const bool hasRoute = std::ranges::any_of(playbook.steps, [](const auto& step) { return step.services.empty(); });
    for (const fleet::RouteView& route : hasRoute ? session.snapshot().routes : std::vector<fleet::RouteView>{}) {
        services.insert(route.callers.begin(), route.callers.end());
    }
    session.careOnlyFor(services, hasRoute ? Session::Others::KnownOnes : Session::Others::All);
    fleet::ChangePlan plan = fleet::planPlaybook(session.snapshot(), playbook);
    if (options.instances.empty() && options.agents.empty()) {
        requireTargets(session, playbook, options.force, plan);
    }
    if (plan.targets.empty()) {
        throw Refusal{"none of its steps is for an instance that answers"};
    }
    return apply(session, options, plan, terms);
}

Exit liftPlaybook(const Options& options) {
    auto terms = termsOf(options, "playbook lifted");
    Session session{options};
    // It can be lifted by its name alone, by someone who does not have the file.
    const ByName<std::set<std::string>> inForce = fleet::playbooksInForce(session.answering());
    std::string name = options.name;
    try {
        name = inForce.contains(name) ? name : findPlaybook(name).name;
    } catch (const ConfigError& error) {
        throw Refusal{std::format("no playbook \"{}\" is in force ({}), and {}", name, suggest(name, keysOf(inForce)),
                                  error.what())};
    }
    return apply(session, options, fleet::planLiftPlaybook(session.snapshot(), name), terms);
}

}  // namespace switchyard::ctl
