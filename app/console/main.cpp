#include "transcript.h"

#include "ui/window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QStandardPaths>
#include <QTimer>

#include <iostream>

namespace {

using namespace switchyard;

/// Also where there is no display, so that `--help` and a mistake get an answer.
void parseArguments(QCommandLineParser& parser, int argc, char** argv) {
    const QCoreApplication application{argc, argv};
    QCoreApplication::setApplicationVersion(SWITCHYARD_VERSION);
    parser.setApplicationDescription("Watches Switchyard agents, and degrades and reroutes through them.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOptions({
        {"agent",
         "Also watch this agent, for this run. Repeatable. Its token comes from SWITCHYARD_TOKEN, or else the "
         "keychain.",
         "url"},
        {"env", "Watch this environment instead of the agents added earlier.", "name or file"},
        {"ca-file", "Trust the authorities in this PEM file for those agents.", "file"},
        {"no-saved-agents", "Do not watch the agents added earlier."},
        {"incident", "Open a saved incident.", "file"},
        {"history", "Keep history in this folder.", "folder"},
        {"print", "Write each change of state to standard output, and the table at the end."},
        {"quit-after", "Close after this many seconds.", "seconds"},
        {"screenshot", "Save a picture of the window at the end.", "file"},
    });
    parser.process(application);
}

int refuse(const QString& problem) {
    std::cerr << "switchyard: " << problem.toStdString() << '\n';
    return 2;
}

int runWindow(const QCommandLineParser& parser, const std::vector<fleet::AgentAccess>& agents,
              const fleet::EnvironmentFile& environment) {
    // An unseen run must neither depend on how the window was left, nor change that.
    ui::Preferences preferences{QApplication::platformName() == "offscreen" ? ""
                                                                            : fleet::settingsFolder() + "/console.ini"};
    const QString history =
        QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/switchyard/history";
    fleet::Fleet fleet;
    fleet::AgentBook book{fleet, fleet::savedAgentsFile(), parser.isSet("history") ? parser.value("history") : history};
    fleet::Playback playback{fleet};
    ui::MainWindow window{{fleet, book, playback, preferences}};
    QObject::connect(&book, &fleet::AgentBook::troubled, &window, [](const QString& problem) {
        if (!problem.isEmpty()) {
            std::cerr << "switchyard: " << problem.toStdString() << '\n';
        }
    });
    const auto watchGiven = [&](const QString& /*problem*/ = {}) {
        for (const fleet::AgentAccess& given : agents) {
            fleet::AgentAccess access = book.accessTo(given.url);
            access.token = given.token;
            access.passage.caFile = given.passage.caFile.isEmpty() ? access.passage.caFile : given.passage.caFile;
            book.watch(access);
        }
    };
    if (parser.isSet("env")) {
        book.giveUsualVariableTo(environment.file);
        book.use(environment);
        watchGiven();
    } else if (parser.isSet("no-saved-agents")) {
        fleet::EnvironmentFile given;
        std::ranges::transform(agents, std::back_inserter(given.agents),
                               [](const auto& access) { return fleet::AgentEntry{access}; });
        book.use(given);
    } else {
        book.open(agents.empty() ? preferences.get(ui::Preferences::Key::Environment).toString() : "", watchGiven);
    }
    if (parser.isSet("incident")) {
        playback.openIncident(parser.value("incident"));
    }
    console::Transcript transcript{std::cout};
    if (parser.isSet("print")) {
        QObject::connect(&fleet, &fleet::Fleet::snapshotChanged, &window,
                         [&] { transcript.tellChanges(*fleet.snapshot()); });
    }
    if (parser.isSet("quit-after")) {
        QTimer::singleShot(std::chrono::seconds{parser.value("quit-after").toInt()}, Qt::PreciseTimer, &window,
                           [] { QApplication::exit(); });
    }

    window.show();
    QApplication::exec();

    if (parser.isSet("print")) {
        transcript.tellAll(*fleet.snapshot());
    }
    if (const QString file = parser.value("screenshot"); !file.isEmpty()) {
        if (!window.grab().save(file, "PNG")) {
            return refuse("cannot write " + file);
        }
        std::cout << "\nThe console's picture is in " << file.toStdString() << '\n';
    }
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    QCommandLineParser parser;
    parseArguments(parser, argc, argv);
    if (!parser.positionalArguments().isEmpty()) {
        return refuse("give each address with --agent");
    }
    if (parser.isSet("quit-after") && parser.value("quit-after").toUShort() == 0) {
        return refuse("--quit-after takes a number of seconds from 1 to 65535");
    }
    std::vector<fleet::AgentAccess> agents;
    for (const QString& typed : parser.values("agent")) {
        const auto url = fleet::normaliseUrl(typed);
        if (!url) {
            return refuse("--agent: " + url.error());
        }
        agents.push_back({*url, {parser.value("ca-file")}, qgetenv("SWITCHYARD_TOKEN").trimmed()});
    }
    fleet::EnvironmentFile environment;
    try {
        environment = parser.isSet("env") ? fleet::loadEnvironment(parser.value("env")) : environment;
    } catch (const ConfigError& error) {
        return refuse(error.what());
    }
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        return refuse("there is no display; to run unseen with --print or --screenshot, set QT_QPA_PLATFORM=offscreen");
    }
    const QApplication application{argc, argv};
    QApplication::setApplicationVersion(SWITCHYARD_VERSION);
    return runWindow(parser, agents, environment);
}
