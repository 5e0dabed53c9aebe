#include "apply.h"
#include "commands.h"

#include <switchyard/base/text.h>
#include <switchyard/fleet/analysis/journal.h>
#include <switchyard/protocol/codec.h>
#include <switchyard/protocol/records.h>
#include <switchyard/protocol/resolve.h>

#include <QUrl>

#include <format>
#include <ranges>

// Events, the audit trail, and undo.

namespace switchyard::ctl {
namespace {

using fleet::AgentView;

/// One change, as each instance recorded it.
struct FleetChange {
    ByName<ChangeRecord> byUrl{};
    std::vector<std::string> instances{};
    std::set<std::string> services{};

    [[nodiscard]] const ChangeRecord& any() const { return byUrl.begin()->second; }
};

using IsEnough = std::function<bool(const std::vector<ChangeRecord>&)>;

/// By service, the address of the instance that is asked for what etcd has. Empty where none reaches it.
ByName<std::string> readersIn(const Session& session) {
    ByName<std::string> readers;
    for (const AgentView* agent : session.answering()) {
        if (agent->setup->cluster) {
            std::string& url = readers[agent->identity.service];
            url = agent->setup->isInSync() ? agent->url : url;
        }
    }
    return readers;
}

/// Empty if every service's trail can be read.
std::string whyIncomplete(const Session& session) {
    std::vector<std::string> services;
    for (const auto& [service, url] : readersIn(session)) {
        if (url.empty()) {
            services.push_back(service);
        }
    }
    return services.empty() ? ""
                            : std::format("the trail of {} is in etcd, which no instance reaches", listSome(services));
}

/// Reads page by page, until a trail ends or `isEnough`. By the address that was asked.
ByName<std::vector<ChangeRecord>> readScope(Session& session, Scope scope, int pageSize, const IsEnough& isEnough) {
    ByName<std::vector<ChangeRecord>> trails;
    std::set<std::string> finished;
    ByName<std::string> readers = readersIn(session);
    for (const AgentView* agent : session.answering()) {
        if (scope == Scope::Service && readers[agent->identity.service] != agent->url) {
            finished.insert(agent->url);
        }
    }
    const auto path = [&](const AgentView& agent) {
        const std::vector<ChangeRecord>& trail = trails[agent.url];
        const QString before =
            trail.empty() ? "" : QUrl::toPercentEncoding(QString::fromStdString(trail.back().revision));
        return finished.contains(agent.url) ? ""
                                            : QString::fromStdString(std::format(
                                                  "/v1/audit?scope={}&limit={}&before=", nameOf(scope), pageSize)) +
                                                  before;
    };
    for (bool more = true; std::exchange(more, false);) {
        session.readEach(path, [&](const AgentView& agent, const std::string& text) {
            std::vector<ChangeRecord> page = decodeAudit(text);
            std::vector<ChangeRecord>& trail = trails[agent.url];
            const bool ended = page.empty() || (!trail.empty() && page.back().revision == trail.back().revision);
            std::ranges::move(page, std::back_inserter(trail));
            if (ended || isEnough(trail)) {
                finished.insert(agent.url);
            } else {
                more = true;
            }
        });
    }
    return trails;
}

/// The oldest first. A change to a service counts for each of its instances.
std::vector<FleetChange> readTrails(Session& session, int pageSize, const IsEnough& isEnough) {
    ByName<std::string> readers = readersIn(session);
    auto shared = readScope(session, Scope::Service, pageSize, isEnough);
    auto trails = readScope(session, Scope::Instance, pageSize, isEnough);
    // Of two in one millisecond, the one further down its trail is the older.
    ByName<FleetChange> byId;
    std::map<std::string, std::pair<WallTime, std::ptrdiff_t>> order;
    for (const AgentView* agent : session.answering()) {
        if (agent->setup->cluster) {
            trails[agent->url].append_range(shared[readers[agent->identity.service]]);
        }
        for (std::ptrdiff_t depth = 0; const ChangeRecord& record : trails[agent->url]) {
            FleetChange& change = byId[record.id];
            change.byUrl.emplace(agent->url, record);
            change.instances.push_back(agent->name());
            change.services.insert(agent->identity.service);
            order.try_emplace(record.id, record.time - agent->skew, --depth);
        }
    }
    std::vector<FleetChange> changes;
    changes.reserve(byId.size());
    for (auto& [id, change] : byId) {
        changes.push_back(std::move(change));
    }
    std::ranges::sort(changes, {}, [&](const FleetChange& change) { return order.at(change.any().id); });
    return changes;
}

std::vector<std::string> whatWasDone(const FleetChange& change) {
    std::vector<std::string> lines;
    for (const auto& [url, record] : change.byUrl) {
        std::ranges::copy_if(fleet::whatWasDone(record), std::back_inserter(lines),
                             [&lines](const std::string& line) { return std::ranges::count(lines, line) == 0; });
    }
    return lines;
}

template <class Item>
std::span<const Item> latestOf(const std::vector<Item>& items, int most) {
    return std::span{items}.last(std::min(items.size(), static_cast<std::size_t>(most)));
}

Exit showAudit(Session& session, int limit) {
    const std::vector<FleetChange> changes =
        readTrails(session, std::min(limit, 1000),
                   [limit](const std::vector<ChangeRecord>& trail) { return std::ssize(trail) >= limit; });
    Table table{{"TIME", "ID", "SERVICE", ">ON", "BY", "CHANGE", "REASON"}};
    json::array list;
    for (const FleetChange& change : latestOf(changes, limit)) {
        const ChangeRecord& record = change.any();
        table.addLines({{localTime(record.time)},
                        {record.id},
                        {change.services.begin(), change.services.end()},
                        {std::to_string(change.instances.size())},
                        {record.author},
                        whatWasDone(change),
                        {record.reason + (record.undoes.empty() ? "" : " [undoes " + record.undoes + "]")}});
        for (const AgentView* agent : session.answering()) {
            if (const auto own = change.byUrl.find(agent->url); own != change.byUrl.end()) {
                json::object& object = list.emplace_back(wire::toJson(own->second)).get_object();
                object["service"] = agent->identity.service;
                object["instance"] = agent->name();
            }
        }
    }
    const Exit code = session.report({{"changes", std::move(list)}}, [&] { table.print("The audit trail is empty."); });
    if (const std::string gap = whyIncomplete(session); !gap.empty()) {
        warn(gap);
        return Exit::Partly;
    }
    return code;
}

/// The newest change of this token's that is no undo, and that has not been undone everywhere.
const FleetChange& lastOwnChange(const Session& session, const std::vector<FleetChange>& changes) {
    std::set<std::pair<std::string, std::string>> undone;
    ByName<std::string> tokenNames;
    for (const AgentView* agent : session.answering()) {
        tokenNames[agent->url] = agent->tokenName;
    }
    for (const FleetChange& change : std::views::reverse(changes)) {
        for (const auto& [url, record] : change.byUrl) {
            undone.emplace(url, record.undoes);
            if (record.author == tokenNames[url] && record.undoes.empty() && !record.action &&
                !undone.contains({url, record.id})) {
                return change;
            }
        }
    }
    throw Refusal{
        "your token has made no recent change that is left to undo; yardctl events --audit lists all with their ids"};
}

const FleetChange& changeNamed(const std::string& id, const std::vector<FleetChange>& changes) {
    const auto found = std::ranges::find(changes, id, [](const FleetChange& change) { return change.any().id; });
    if (found == changes.end()) {
        throw Refusal{std::format("no agent that answers has a change \"{}\"; yardctl events --audit lists them", id)};
    }
    return *found;
}

}  // namespace

Exit events(const Options& options) {
    Session session{options};
    if (options.audit) {
        return showAudit(session, options.limit);
    }
    std::vector<std::pair<Event, const AgentView*>> all;
    session.readEach([](const AgentView& /*agent*/) { return "/v1/events"; },
                     [&all](const AgentView& agent, const std::string& text) {
                         for (Event& event : decodeEvents(text)) {
                             all.emplace_back(std::move(event), &agent);
                         }
                     });
    std::ranges::stable_sort(all, {}, [](const auto& entry) { return entry.first.time - entry.second->skew; });
    Table table{{"TIME", "INSTANCE", "SUBJECT", "EVENT"}};
    json::array list;
    for (const auto& [event, agent] : latestOf(all, options.limit)) {
        const std::string subject = event.subject.empty() ? event.topic : event.subject;
        table.add({localTime(event.time), agent->name(),
                   event.pool.empty() ? subject : std::format("{} ({})", subject, event.pool), event.message});
        json::object& object = list.emplace_back(wire::toJson(event)).get_object();
        object["service"] = agent->identity.service;
        object["instance"] = agent->name();
    }
    return session.report({{"events", std::move(list)}},
                          [&] { table.print("Nothing has happened since the agents started."); });
}

Exit undo(const Options& options) {
    const auto terms = termsOf(options, "undone");
    Session session{options};
    const std::string& id = options.name;
    const std::vector<FleetChange> changes = readTrails(session, 200, [&id](const std::vector<ChangeRecord>& trail) {
        return id.empty() || std::ranges::count(trail, id, &ChangeRecord::id) > 0;
    });
    // When an earlier try is being finished, the last change is no longer the one that it was about.
    const auto begun =
        std::ranges::find(changes, options.id, [](const FleetChange& change) { return change.any().id; });
    const std::string wanted = id.empty() && begun != changes.end() ? begun->any().undoes : id;
    if (wanted.empty() && !session.silent().empty()) {
        const Session::Silent& agent = session.silent().front();
        throw Refusal{
            std::format("your last change may be on {} ({}); name the change, which yardctl events --audit lists",
                        agent.name, agent.problem)};
    }
    if (const std::string gap = whyIncomplete(session);
        !gap.empty() &&
        std::ranges::count(changes, wanted, [](const FleetChange& change) { return change.any().id; }) == 0) {
        throw Refusal{
            gap + "; only an instance's own change can be undone now, by its id, which yardctl events --audit lists"};
    }
    const FleetChange& change = wanted.empty() ? lastOwnChange(session, changes) : changeNamed(wanted, changes);
    const ChangeRecord& record = change.any();
    if (record.action) {
        throw Refusal{"that was an action, which cannot be undone"};
    }
    const bool mayBeWider = !record.playbook.empty() || std::ranges::any_of(record.steps, [](const Step& step) {
        return isOfRoute(step.key.kind) || (step.before && !step.before->playbook.empty());
    });
    if (!mayBeWider) {
        session.careOnlyFor(change.services);
    }
    const fleet::ChangePlan plan = fleet::planUndo(session.snapshot(), record.id, [&changes](const std::string& part) {
        const auto found = std::ranges::find(changes, part, [](const FleetChange& each) { return each.any().id; });
        return found == changes.end() ? ByName<ChangeRecord>{} : found->byUrl;
    });
    if (wanted.empty() && !plan.changesAnything()) {
        throw Refusal{std::format("your last change, {} (“{}”), is over already; to undo an earlier one, name it",
                                  record.id, record.reason)};
    }
    return apply(session, options, plan, terms);
}

}  // namespace switchyard::ctl
