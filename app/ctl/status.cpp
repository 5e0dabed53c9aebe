#include "arguments.h"
#include "commands.h"
#include "session.h"

#include <switchyard/base/text.h>
#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/analysis/figures.h>
#include <switchyard/fleet/analysis/narrator.h>
#include <switchyard/protocol/records.h>
#include <switchyard/protocol/timestamp.h>

#include <QTimer>

#include <deque>
#include <format>

#include <sys/ioctl.h>
#include <unistd.h>

namespace switchyard::ctl {
namespace {

using fleet::ResourceView;
using fleet::Snapshot;

/// `Half-open` as `half_open`.
std::string asCode(std::string_view state) {
    return QString::fromUtf8(QByteArrayView{state}).toLower().replace('-', '_').replace(' ', '_').toStdString();
}

bool isShown(const ResourceView& resource, const Options& options) {
    return !options.problems || fleet::isProblem(resource.condition);
}

json::object resourceAsJson(const ResourceView& resource, const Snapshot& snapshot) {
    json::object object{{"name", resource.key.name},
                        {"state", asCode(nameOf(resource.condition))},
                        {"explanation", fleet::explain(resource, snapshot)},
                        {"tier", nameOf(resource.policy->tier)},
                        {"answering", resource.answering},
                        {"degraded_on", resource.degradedOn}};
    if (resource.hasData()) {
        const fleet::Sample& recent = resource.activity.recent;
        const auto failed = recent.failedShare();
        object["calls_per_second"] = resource.activity.rate();
        object["failed_share"] = failed ? json::value(*failed) : nullptr;
        object["p99_ms"] =
            recent.p99 ? json::value(std::chrono::duration<double, std::milli>{*recent.p99}.count()) : nullptr;
        json::object& totals = object["totals"].emplace_object();
        for (std::size_t index = 0; index < outcomeCount; ++index) {
            totals[nameOf(static_cast<Outcome>(index))] = resource.totals.outcomes[index];
        }
    }
    for (const fleet::HeldLetter& held : resource.patterns.deadLetters) {
        object.emplace("dead_letters", json::array{})
            .first->value()
            .get_array()
            .emplace_back(json::object{{"id", held.letter.id}, {"key", held.letter.key}, {"error", held.letter.error}});
    }
    json::array& instances = object["instances"].emplace_array();
    for (const fleet::InstanceView& instance : resource.instances) {
        instances.emplace_back(
            json::object{{"instance", instance.name}, {"state", asCode(nameOf(instance.condition))}});
    }
    return object;
}

json::object statusAsJson(const Session& session, const Options& options) {
    json::array agents;
    for (const fleet::AgentView* agent : session.answering()) {
        agents.emplace_back(json::object{{"url", agent->url},
                                         {"service", agent->identity.service},
                                         {"instance", agent->identity.instance},
                                         {"version", agent->identity.version},
                                         {"alarms", wire::listOf(agent->alarms)}});
    }
    json::array services;
    for (const fleet::ServiceView& service : session.snapshot().services) {
        json::array resources;
        for (const ResourceView& resource : service.resources) {
            if (isShown(resource, options)) {
                resources.emplace_back(resourceAsJson(resource, session.snapshot()));
            }
        }
        services.emplace_back(json::object{
            {"name", service.name}, {"answering", service.answering}, {"resources", std::move(resources)}});
    }
    return {{"agents", std::move(agents)}, {"services", std::move(services)}};
}

std::vector<std::string> rowOf(const ResourceView& resource, const fleet::ServiceView& service) {
    const auto figure = [&](const QString& text) {
        return (resource.hasData() ? text : fleet::noFigure()).toStdString();
    };
    const fleet::Sample& recent = resource.activity.recent;
    const auto alike = std::ranges::count(resource.instances, resource.condition, &fleet::InstanceView::condition);
    return {service.name,
            resource.key.name,
            std::string{nameOf(resource.condition)},
            std::format("{} of {}", alike, service.instances),
            figure(fleet::formatRate(resource.activity.rate())),
            figure(fleet::formatShare(recent.failedShare())),
            figure(fleet::formatRate(static_cast<double>(recent.counts.rejected()) / fleet::recentSeconds)),
            figure(fleet::formatLatency(recent.p99))};
}

struct StatusText {
    std::vector<std::string> table;
    std::vector<std::string> notes;
};

StatusText statusAsText(const Snapshot& snapshot, const Options& options, bool worstFirst) {
    std::vector<std::pair<const ResourceView*, const fleet::ServiceView*>> shown;
    for (const fleet::ServiceView& service : snapshot.services) {
        for (const ResourceView& resource : service.resources) {
            if (isShown(resource, options)) {
                shown.emplace_back(&resource, &service);
            }
        }
    }
    if (worstFirst) {
        std::ranges::stable_partition(shown,
                                      [](const auto& entry) { return fleet::isProblem(entry.first->condition); });
    }
    StatusText text;
    Table table{{"SERVICE", "RESOURCE", "STATE", "ON", ">CALLS/S", ">FAILED", ">REFUSED/S", ">P99"}};
    for (const auto& [resource, service] : shown) {
        table.add(rowOf(*resource, *service));
        if (fleet::isProblem(resource->condition)) {
            text.notes.push_back(
                std::format("{} › {}: {}", service->name, resource->key.name, fleet::explain(*resource, snapshot)));
        }
    }
    std::vector<std::string> masking;
    for (const fleet::AgentView& agent : snapshot.agents) {
        for (const Alarm& alarm : agent.alarms) {
            text.notes.push_back(std::format("ALARM on {}: {}", agent.name(), alarm.message));
        }
        if (!agent.setup->masked.empty()) {
            masking.push_back(agent.name());
        }
    }
    if (!masking.empty()) {
        text.notes.push_back(
            std::format("Overrides of the service are masked on {}; see yardctl overrides.", listSome(masking)));
    }
    text.table = table.isEmpty()
                     ? splitLines(options.problems ? "No resource has a problem." : "There are no resources yet.")
                     : table.lines();
    return text;
}

std::string remarkAsText(const fleet::Remark& remark, WallTime now) {
    return std::format("{}  {}{}  {}  {}", localTime(now), remark.service.empty() ? "" : remark.service + " › ",
                       remark.subject, remark.state, remark.detail);
}

/// As much of the table as fits above the latest remarks.
void redraw(const Snapshot& snapshot, const Options& options, const std::deque<std::string>& remarks) {
    winsize size{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    const std::size_t height = size.ws_row == 0 ? 24 : size.ws_row;
    const std::size_t room = std::max(height, remarks.size() + 6) - remarks.size() - 3;
    std::vector<std::string> lines = statusAsText(snapshot, options, true).table;
    if (lines.size() > room) {
        lines[room - 1] = std::format("and {} more", lines.size() - room + 1);
        lines.resize(room);
    }
    lines.insert(lines.begin(),
                 std::format("{} of {} agents answering. Ctrl+C ends this.",
                             std::ranges::count(snapshot.agents, fleet::Health::Live, &fleet::AgentView::health),
                             snapshot.agents.size()));
    lines.emplace_back();
    lines.insert(lines.end(), remarks.begin(), remarks.end());
    // Home and no wrapping; each line clears what it does not cover.
    std::string screen = "\x1b[H\x1b[?7l";
    for (const std::string& line : lines) {
        screen += "\x1b[K" + printable(line) + "\n";
    }
    std::fputs((screen + "\x1b[J\x1b[?7h").c_str(), stdout);
}

}  // namespace

Exit status(const Options& options) {
    const Session session{options, Session::Need::Nothing};
    return session.report(options.json ? statusAsJson(session, options) : json::object{}, [&] {
        const StatusText text = statusAsText(session.snapshot(), options, false);
        for (const std::string& line : text.table) {
            printLine(line);
        }
        for (bool first = true; const std::string& note : text.notes) {
            std::fputs(std::exchange(first, false) ? "\n" : "", stdout);
            printLine(note);
        }
    });
}

Exit watch(const Options& options) {
    std::optional<Duration> duration;
    if (!options.duration.empty()) {
        duration =
            std::clamp<Duration>(readArgument("--for", options.duration, &Field::duration), {}, std::chrono::days{24});
    }
    Session session{options, Session::Need::Nothing};
    const bool onScreen = !options.json && isatty(STDOUT_FILENO) == 1;
    const auto clock = makeSystemClock();
    fleet::Narrator narrator;
    std::deque<std::string> latest;
    const auto show = [&] {
        const fleet::SnapshotPtr snapshot = session.fleet().snapshot();
        for (const fleet::Remark& remark : narrator.follow(*snapshot)) {
            if (options.json) {
                printJson(json::object{{"time", formatTimestamp(clock->wallNow())},
                                       {"about", nameOf(remark.about)},
                                       {"service", remark.service},
                                       {"subject", remark.subject},
                                       {"state", asCode(remark.state)},
                                       {"detail", remark.detail}});
            } else if (onScreen) {
                latest.push_back(remarkAsText(remark, clock->wallNow()));
            } else {
                printLine(remarkAsText(remark, clock->wallNow()));
            }
        }
        latest.erase(latest.begin(), latest.end() - std::min<std::ptrdiff_t>(std::ssize(latest), 6));
        if (onScreen) {
            redraw(*snapshot, options, latest);
        }
        std::fflush(stdout);
    };
    const QObject context;
    QObject::connect(&session.fleet(), &fleet::Fleet::snapshotChanged, &context, show);
    bool over = false;
    if (duration) {
        QTimer::singleShot(std::chrono::ceil<std::chrono::milliseconds>(*duration), Qt::PreciseTimer, &context,
                           [&over] { over = true; });
    }
    show();
    waitUntil([&over] { return over || std::ferror(stdout) != 0; });
    const std::vector<fleet::AgentView>& agents = session.fleet().snapshot()->agents;
    const auto failing = std::ranges::count(agents, fleet::Health::Failing, &fleet::AgentView::health);
    if (failing == 0) {
        return Exit::Done;
    }
    return failing == std::ssize(agents) ? Exit::Refused : Exit::Partly;
}

}  // namespace switchyard::ctl
