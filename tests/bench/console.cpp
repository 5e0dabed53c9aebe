// Runs the real window, unseen, on a fleet of agents in a second process. Prometheus scrapes them first.
// Arguments: [agents] [resources each] [further minutes in which to watch the memory].

#include "support/harness.h"
#include "ui/window/main_window.h"

#include <switchyard/base/platform.h>
#include <switchyard/fleet/changes/change_run.h>

#include <QApplication>
#include <QProcess>
#include <QTimer>

#include <format>
#include <fstream>
#include <iostream>
#include <print>
#include <thread>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace {

using namespace switchyard;
using namespace switchyard::bench;

constexpr int instancesEach = 20;

/// Prints each agent's address. Then each line of input names a resource of the first agent to trip, or is `*` for all
/// of all.
bool serveFleet(const std::filesystem::path& folder, int agents, int resources) {
    // Real agents have machines of their own, and take no processor from the window.
    setpriority(PRIO_PROCESS, 0, 19);
    // Newer kernels size a process's table of futexes by its processors, and thousands of threads then spend their time
    // in it.
    constexpr int futexHash = 78;
    constexpr int setSlots = 1;
    prctl(futexHash, setSlots, 1UL << 14U, 0, 0);
    std::vector<std::unique_ptr<Service>> services;
    std::vector<Guard> guards;
    std::vector<Route> routes;
    for (int agent = 0; agent < agents; ++agent) {
        const Config config =
            parseConfig(configOf(std::format("s{}", agent / instancesEach), std::format("i{}", agent), resources),
                        folder / "config");
        Service& service = *services.emplace_back(std::make_unique<Service>(config, Environment{.log = {}}));
        for (const auto& [name, policy] : config.policies.resources) {
            guards.push_back(service.guard(name));
        }
        routes.push_back(service.route("payments"));
        std::cout << service.agentUrl() << '\n' << std::flush;
    }
    const std::jthread load{[&](const std::stop_token& stop) {
        for (; !stop.stop_requested(); std::this_thread::sleep_for(100ms)) {
            std::ranges::for_each(guards, [](const Guard& guard) { guard.tryEnter().succeed(); });
            std::ranges::for_each(routes, [](const Route& route) { route.pick({}).succeed(); });
        }
    }};
    for (std::string name; std::getline(std::cin, name);) {
        for (const Guard& guard : name == "*" ? guards : std::vector{services.front()->guard(name)}) {
            for (Permit permit = guard.tryEnter(); permit; permit = guard.tryEnter()) {
                permit.fail();
            }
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
    QEventLoop loop;
    QTimer::singleShot(std::chrono::ceil<std::chrono::milliseconds>(time), Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

/// Long enough for the console to have all the seconds that it keeps in memory.
constexpr Duration warmUp = 100s;

struct Cost {
    double cores = 0;
    double peakMebibytes = 0;
};

double mebibytesOf(qint64 process, std::string_view key) {
    std::ifstream status{std::format("/proc/{}/status", process)};
    for (std::string word; status >> word && word != key;) {
    }
    double kibibytes = 0;
    status >> kibibytes;
    return kibibytes / 1024;
}

Cost costOf(qint64 process) {
    clockid_t clock{};
    if (clock_getcpuclockid(static_cast<pid_t>(process), &clock) != 0) {
        throw std::runtime_error{"the process to measure has ended\n"};
    }
    const auto cpuSeconds = [clock] {
        timespec time{};
        clock_gettime(clock, &time);
        return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) / 1e9);
    };
    runFor(warmUp);
    const double before = cpuSeconds();
    runFor(30s);
    const Cost cost{(cpuSeconds() - before) / 30, mebibytesOf(process, "VmHWM:")};
    std::println("  CPU {:.1f}% of a core; peak memory {:.0f} MiB", cost.cores * 100, cost.peakMebibytes);
    return cost;
}

std::vector<double> longestPauses(std::size_t seconds) {
    std::vector<double> longestEachSecond(seconds);
    QTimer pulse;
    const TimePoint start = std::chrono::steady_clock::now();
    QObject::connect(&pulse, &QTimer::timeout, [&, last = start]() mutable {
        double& longest =
            longestEachSecond.at(std::min(static_cast<std::size_t>(millisSince(start) / 1000), seconds - 1));
        longest = std::max(longest, millisSince(std::exchange(last, std::chrono::steady_clock::now())));
    });
    pulse.setTimerType(Qt::PreciseTimer);
    pulse.start(1);
    runFor(std::chrono::seconds{seconds});
    return longestEachSecond;
}

void measurePauses() {
    const std::vector<double> pauses = longestPauses(100);
    std::println("  longest pause of the window in a second: median {:.0f} ms, p99 {:.0f} ms, worst {:.0f} ms",
                 percentile(pauses, 0.5), percentile(pauses, 0.985), percentile(pauses, 1));
}

void measureStorm(const QWidget& window, QProcess& agents) {
    agents.write("*\n");
    std::println("  every breaker opens at once: longest pause {:.0f} ms", percentile(longestPauses(10), 1));
    for (const char* page : {"Topology", "Traffic", "Overrides", "Events", "Agents", "Overview"}) {
        QTimer::singleShot(10ms, window.findChild<QAction*>(QString{"page"} + page), &QAction::trigger);
        const std::vector<double> pauses = longestPauses(6);
        std::println("    then {}: {:.0f} ms to open, {:.0f} ms after", page, pauses.front(),
                     percentile({pauses.begin() + 1, pauses.end()}, 1));
    }
}

void watchMemory(int minutes, const std::filesystem::path& history) {
    for (int minute = 0; minute <= minutes; ++minute) {
        std::uintmax_t bytes = 0;
        for (const auto& file : std::filesystem::directory_iterator{history}) {
            bytes += file.file_size();
        }
        if (minute % 5 == 0 || minute == minutes) {
            std::println("  {} minutes on: memory {:.0f} MiB, history on disk {} MiB", minute,
                         mebibytesOf(getpid(), "VmRSS:"), bytes >> 20U);
        }
        runFor(minute < minutes ? 60s : 0s);
    }
}

Cost measurePrometheus(const std::filesystem::path& folder, const QStringList& urls) {
    std::ofstream{folder / "prometheus.yml"} << std::format(
        "scrape_configs: [{{job_name: fleet, scrape_interval: 1s, authorization: {{credentials: {}}}, "
        "static_configs: [{{targets: ['{}']}}]}}]\n",
        benchToken, urls.join("', '").remove("http://").toStdString());
    QProcess prometheus;
    prometheus.setWorkingDirectory(folder.c_str());
    prometheus.start("prometheus", {"--config.file=prometheus.yml", "--storage.tsdb.path=tsdb",
                                    "--web.listen-address=127.0.0.1:0", "--log.level=error"});
    if (!prometheus.waitForStarted()) {
        throw std::runtime_error{"prometheus is not installed\n"};
    }
    const auto stop = qScopeGuard([&prometheus] {
        prometheus.kill();
        prometheus.waitForFinished();
    });
    return costOf(prometheus.processId());
}

void measureReactions(fleet::Fleet& fleet, QProcess& agents) {
    std::vector<double> shown;
    std::vector<double> inForce;
    for (int index = 0; index < 20; ++index) {
        const fleet::ResourceKey key{"s0", std::format("r{}", index)};
        runFor(330ms);
        agents.write((key.name + "\n").c_str());
        shown.push_back(millisUntil([&] {
            const bool isOpen = fleet.snapshot()->find(key)->condition == fleet::Condition::Open;
            QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
            return isOpen;
        }));
        fleet::ChangeRun run{fleet, fleet::planDegrade(*fleet.snapshot(), *fleet.snapshot()->find(key)), {"bench"}};
        run.send();
        inForce.push_back(millisUntil([&] { return run.isDone(); }));
    }
    std::print(
        "  breaker trips, to shown: median {:.0f} ms, worst {:.0f} ms\n  change sent, to in force on {} instances: "
        "median {:.0f} ms, worst {:.0f} ms\n",
        percentile(shown, 0.5), percentile(shown, 1), instancesEach, percentile(inForce, 0.5), percentile(inForce, 1));
}

Cost measureConsole(const std::filesystem::path& folder, const QStringList& urls, QProcess& server, int minutes) {
    ui::Preferences preferences{{}};
    preferences.set(ui::Preferences::Key::Muted, true);
    fleet::Fleet fleet;
    fleet::AgentBook book{fleet, (folder / "agents.json").c_str(), (folder / "history").c_str()};
    fleet::Playback playback{fleet};
    ui::MainWindow window{{fleet, book, playback, preferences}};
    window.show();
    book.use({});
    for (const QString& url : urls) {
        book.watch({url, {}, benchToken});
    }
    std::println("  all shown after {:.0f} ms", millisUntil([&] {
                     return std::ranges::count(fleet.snapshot()->agents, fleet::Health::Live,
                                               &fleet::AgentView::health) == urls.size();
                 }));
    const Cost cost = costOf(getpid());
    measurePauses();
    measureReactions(fleet, server);
    watchMemory(minutes, folder / "history");
    measureStorm(window, server);
    const fleet::SnapshotPtr live = playback.snapshot();
    playback.goTo(live->second - 120);
    std::println("  going back two minutes: {:.0f} ms", millisUntil([&] { return playback.snapshot() != live; }));
    return cost;
}

bool watchFleet(const std::filesystem::path& folder, int agents, int resources, int minutes) {
    QProcess server;
    server.start(QCoreApplication::applicationFilePath(),
                 {QString::number(agents), QString::number(resources), "serve"});
    QStringList urls;
    while (urls.size() < agents && (server.canReadLine() || server.waitForReadyRead())) {
        urls << server.readLine().trimmed();
    }
    std::println("\nPrometheus, scraping {} agents × {} busy resources each second", agents, resources);
    const Cost prometheus = measurePrometheus(folder, urls);
    std::println("The console on the same");
    const Cost console = measureConsole(folder, urls, server, minutes);
    std::println("The console takes {:.2f} of its CPU and {:.2f} of its memory", console.cores / prometheus.cores,
                 console.peakMebibytes / prometheus.peakMebibytes);
    server.closeWriteChannel();
    return server.waitForFinished();
}

}  // namespace

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    switchyard::allowAllFiles();
    return runInScratchFolder([&](const std::filesystem::path& folder) {
        qputenv("XDG_RUNTIME_DIR", folder.c_str());
        const QApplication application{argc, argv};
        const QStringList arguments = QCoreApplication::arguments();
        const int agents = std::clamp(arguments.value(1, "200").toInt(), instancesEach, 2000);
        const int resources = std::clamp(arguments.value(2, "50").toInt(), 20, 1000);
        return arguments.value(3) == "serve" ? serveFleet(folder, agents, resources)
                                             : watchFleet(folder, agents, resources, arguments.value(3).toInt());
    });
}
