// Runs the real window, unseen, on a fleet of agents in a second process. Arguments: [agents] [resources each].

#include "support/harness.h"
#include "ui/pages/main_window.h"
#include "ui/theme/theme.h"

#include <switchyard/fleet/changes/change_run.h>

#include <fmt/format.h>
#include <QApplication>
#include <QProcess>
#include <QTimer>

#include <iostream>
#include <thread>

#include <sys/resource.h>

namespace {

using namespace switchyard;
using namespace switchyard::bench;

constexpr int instancesEach = 20;

/// Prints each agent's address. Then each line of input names a resource of the first agent to trip.
bool serveFleet(const std::filesystem::path& folder, int agents, int resources) {
    std::vector<std::unique_ptr<Service>> services;
    std::vector<Guard> guards;
    for (int agent = 0; agent < agents; ++agent) {
        const Config config =
            parseConfig(configOf(fmt::format("s{}", agent / instancesEach), fmt::format("i{}", agent), resources),
                        folder / "config");
        Service& service = *services.emplace_back(std::make_unique<Service>(config, Environment{.log = {}}));
        for (const auto& [name, policy] : config.policies.resources) {
            guards.push_back(service.guard(name));
        }
        std::cout << service.agentUrl() << '\n' << std::flush;
    }
    const std::jthread load{[&guards](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(100ms)) {
            std::ranges::for_each(guards, [](const Guard& guard) { guard.tryEnter().succeed(); });
        }
    }};
    for (std::string name; std::getline(std::cin, name);) {
        const Guard guard = services.front()->guard(name);
        for (Permit permit = guard.tryEnter(); permit; permit = guard.tryEnter()) {
            permit.fail();
        }
    }
    return true;
}

template <class Done>
double millisUntil(const Done& done) {
    const TimePoint start = std::chrono::steady_clock::now();
    while (!done()) {
        if (millisSince(start) > 60'000) {
            throw std::runtime_error{"the console did not get there in a minute\n"};
        }
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    return millisSince(start);
}

void runFor(Duration time) {
    millisUntil([end = std::chrono::steady_clock::now() + time] { return std::chrono::steady_clock::now() >= end; });
}

void measureSteadyState() {
    const std::clock_t cpuBefore = std::clock();
    runFor(15s);
    const double cpuShare = static_cast<double>(std::clock() - cpuBefore) / CLOCKS_PER_SEC / 15;

    std::vector<double> longestEachSecond(15);
    QTimer pulse;
    const TimePoint start = std::chrono::steady_clock::now();
    QObject::connect(&pulse, &QTimer::timeout, [&, last = start]() mutable {
        double& longest =
            longestEachSecond.at(std::min<std::size_t>(static_cast<std::size_t>(millisSince(start) / 1000), 14));
        longest = std::max(longest, millisSince(std::exchange(last, std::chrono::steady_clock::now())));
    });
    pulse.setTimerType(Qt::PreciseTimer);
    pulse.start(1);
    runFor(15s);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print(
        "  CPU {:.0f}% of a core; peak memory {} MiB\n  longest pause of the window in a second: median {:.0f} ms, "
        "worst {:.0f} ms\n",
        cpuShare * 100, usage.ru_maxrss / 1024, percentile(longestEachSecond, 0.5), percentile(longestEachSecond, 1));
}

void measureReactions(fleet::Fleet& fleet, QProcess& agents) {
    std::vector<double> shown;
    std::vector<double> inForce;
    for (int index = 0; index < 20; ++index) {
        const fleet::ResourceKey key{"s0", fmt::format("r{}", index)};
        runFor(330ms);
        agents.write((key.name + "\n").c_str());
        shown.push_back(millisUntil([&] { return fleet.snapshot()->find(key)->condition == fleet::Condition::Open; }));
        fleet::ChangeRun run{fleet, fleet::planDegrade(*fleet.snapshot(), *fleet.snapshot()->find(key)), {"bench"}};
        run.send();
        inForce.push_back(millisUntil([&] { return run.isDone(); }));
    }
    fmt::print(
        "  breaker trips, to shown: median {:.0f} ms, worst {:.0f} ms\n  change sent, to in force on {} instances: "
        "median {:.0f} ms, worst {:.0f} ms\n",
        percentile(shown, 0.5), percentile(shown, 1), instancesEach, percentile(inForce, 0.5), percentile(inForce, 1));
}

bool watchFleet(const std::filesystem::path& folder, int agents, int resources) {
    QProcess server;
    server.start(QCoreApplication::applicationFilePath(),
                 {QString::number(agents), QString::number(resources), "serve"});
    QStringList urls;
    while (urls.size() < agents && (server.canReadLine() || server.waitForReadyRead())) {
        urls << server.readLine().trimmed();
    }
    ui::applyTheme();
    fleet::Fleet fleet;
    fleet::AgentBook book{fleet, (folder / "agents.json").c_str()};
    ui::MainWindow window{fleet, book};
    window.show();
    for (const QString& url : urls) {
        book.watch({url, {}, benchToken});
    }
    const double connected = millisUntil([&] {
        return std::ranges::count(fleet.snapshot()->agents, fleet::Health::Live, &fleet::AgentView::health) == agents;
    });
    fmt::print("\nThe console on {} agents × {} busy resources\n  all shown after {:.0f} ms\n", agents, resources,
               connected);
    runFor(30s);
    measureSteadyState();
    measureReactions(fleet, server);
    server.closeWriteChannel();
    return server.waitForFinished();
}

}  // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    return runInScratchFolder([&](const std::filesystem::path& folder) {
        qputenv("XDG_RUNTIME_DIR", folder.c_str());
        const QApplication application{argc, argv};
        const QStringList arguments = QCoreApplication::arguments();
        const int agents = std::clamp(arguments.value(1, "200").toInt(), instancesEach, 2000);
        const int resources = std::clamp(arguments.value(2, "50").toInt(), 20, 1000);
        return arguments.value(3) == "serve" ? serveFleet(folder, agents, resources)
                                             : watchFleet(folder, agents, resources);
    });
}
