#include "route_report.h"

#include <switchyard/base/text.h>
#include <switchyard/config/policy_writer.h>
#include <switchyard/fleet/analysis/figures.h>
#include <switchyard/fleet/analysis/routing.h>
#include <switchyard/protocol/counts_codec.h>
#include <switchyard/protocol/json_reading.h>

#include <QUrl>

#include <format>

namespace switchyard::ctl {
namespace {

using fleet::RouteView;
using fleet::Sample;
using Cells = std::vector<std::string>;

Cells withFigures(Cells cells, const Sample& recent) {
    cells.insert(cells.end(),
                 {std::to_string(recent.counts.attempts()), fleet::formatShare(recent.failedShare()).toStdString(),
                  fleet::formatLatency(recent.p50).toStdString(), fleet::formatLatency(recent.p99).toStdString()});
    return cells;
}

json::object withFigures(json::object object, const Sample& recent) {
    wire::putCounts(object, "outcomes", recent.counts, wire::Zeros::Keep);
    for (const auto& [key, latency] : {std::pair{"p50_ms", recent.p50}, {"p99_ms", recent.p99}}) {
        object[key] =
            latency ? json::value(std::chrono::duration<double, std::milli>{*latency}.count()) : json::value{};
    }
    return object;
}

class RouteTables {
public:
    /// Of one group only, unless that is empty.
    explicit RouteTables(std::string group) : group_{std::move(group)} {}

    json::object add(const RouteView& route) {
        json::object object = toJson(route.policy);
        object["name"] = route.name;
        object["callers"] = json::array(route.callers.begin(), route.callers.end());
        object["differs_on"] = addGroups(route);
        object["flows"] = addFlows(route);
        object["endpoints"] = addEndpoints(route);
        object["verdicts"] = addVerdicts(route);
        for (const auto& [name, pool] : route.pools) {
            pools_.add(withFigures(Cells{route.name, name, std::string{nameOf(pool.condition)}}, pool.activity.recent));
        }
        for (const auto& [customer, placement] : route.policy.customers) {
            if (shows(placement.group)) {
                customers_.add({route.name, customer, placement.group});
            }
        }
        return object;
    }

    void print() const {
        groups_.print("There are no routes.");
        for (const Table* table : {&customers_, &verdicts_, &flows_, &pools_, &endpoints_}) {
            if (!table->isEmpty()) {
                printLine("");
                table->print();
            }
        }
    }

private:
    [[nodiscard]] bool shows(const std::string& group) const { return group_.empty() || group_ == group; }

    json::object addGroups(const RouteView& route) {
        json::object differing;
        for (const GroupPolicy& group : route.policy.groups) {
            std::string note = group.pinned ? "pinned  " : "";
            if (const auto others = route.dissenters.find(group.name); others != route.dissenters.end()) {
                note += "differs on " + listSome(others->second);
                differing[group.name] = json::array(others->second.begin(), others->second.end());
            }
            if (shows(group.name)) {
                groups_.add({route.name, group.name, group.match.empty() ? "all others" : describe(group.match),
                             describe(group.weights), note});
            }
        }
        return differing;
    }

    json::array addFlows(const RouteView& route) {
        json::array list;
        for (const auto& [group, pools] : route.flows) {
            for (const auto& [pool, recent] : pools) {
                list.emplace_back(withFigures(json::object{{"group", group}, {"pool", pool}}, recent));
                if (shows(group) && recent.counts.attempts() > 0) {
                    flows_.add(withFigures(Cells{route.name, group, pool}, recent));
                }
            }
        }
        return list;
    }

    json::array addEndpoints(const RouteView& route) {
        json::array list;
        for (const auto& [key, endpoint] : route.endpoints) {
            const auto& [pool, url, address] = key;
            const std::string state{nameOf(endpoint.state)};
            list.emplace_back(withFigures(json::object{{"pool", pool},
                                                       {"url", url},
                                                       {"address", address},
                                                       {"state", state},
                                                       {"on", endpoint.on},
                                                       {"cause", endpoint.cause},
                                                       {"in_flight", endpoint.inFlight}},
                                          endpoint.recent));
            Cells cells =
                withFigures(Cells{route.name, pool, address.empty() ? url : std::format("{} at {}", url, address),
                                  endpoint.on == route.answering
                                      ? state
                                      : std::format("{} on {} of {}", state, endpoint.on, route.answering)},
                            endpoint.recent);
            cells.push_back(endpoint.cause);
            endpoints_.add(std::move(cells));
        }
        return list;
    }

    json::array addVerdicts(const RouteView& route) {
        json::array list;
        for (const auto& [group, verdicts] : route.verdicts) {
            for (const fleet::InstanceVerdict& one : verdicts) {
                list.emplace_back(json::object{{"group", group},
                                               {"instance", one.instance},
                                               {"verdict", nameOf(one.verdict)},
                                               {"reason", one.reason}});
            }
            if (shows(group)) {
                verdicts_.add({route.name, group,
                               std::format("{}: {}", route.policy.candidate, fleet::describeVerdicts(verdicts))});
            }
        }
        return list;
    }

    std::string group_;
    Table groups_{{"ROUTE", "GROUP", "MATCH", "WEIGHTS", ""}};
    Table customers_{{"ROUTE", "CUSTOMER", "GROUP"}};
    Table verdicts_{{"ROUTE", "GROUP", "VERDICT"}};
    Table flows_{{"ROUTE", "GROUP", "POOL", ">ATTEMPTS", ">FAILED", ">P50", ">P99"}};
    Table pools_{{"ROUTE", "POOL", "STATE", ">ATTEMPTS", ">FAILED", ">P50", ">P99"}};
    Table endpoints_{{"ROUTE", "POOL", "ENDPOINT", "STATE", ">ATTEMPTS", ">FAILED", ">P50", ">P99", ""}};
};

}  // namespace

void requireGroup(const RouteView& route, const std::string& group) {
    if (route.policy.findGroup(group) == nullptr) {
        std::vector<std::string> names;
        std::ranges::transform(route.policy.groups, std::back_inserter(names), &GroupPolicy::name);
        throw Refusal{std::format(R"(route "{}" has no group "{}"; {})", route.name, group, suggest(group, names))};
    }
}

Exit showRoutes(const Options& options) {
    Session session{options};
    if (!options.name.empty() && !options.group.empty()) {
        requireGroup(session.route(options.name), options.group);
    }
    RouteTables tables{options.group};
    json::array routes;
    for (const RouteView& route :
         options.name.empty() ? std::span{session.snapshot().routes} : std::span{&session.route(options.name), 1}) {
        routes.emplace_back(tables.add(route));
    }
    return session.report({{"routes", std::move(routes)}}, [&] { tables.print(); });
}

Exit showDecision(const Options& options, const std::vector<std::pair<std::string, std::string>>& attributes) {
    Session session{options};
    const RouteView& route = session.route(options.name);
    session.careOnlyFor(route.callers, Session::Others::KnownOnes);

    Table table{{"INSTANCE", "GROUP", "POOL"}};
    json::array decisions;
    session.readEach(
        [&](const fleet::AgentView& agent) {
            return agent.setup->routes.contains(route.name) ? fleet::decisionPath(route.name, attributes) : QString{};
        },
        [&](const fleet::AgentView& agent, const std::string& text) {
            const Decision decision = fleet::decodeDecision(text);
            table.add({agent.name(), decision.group, decision.pool});
            decisions.emplace_back(
                json::object{{"instance", agent.name()}, {"group", decision.group}, {"pool", decision.pool}});
        });
    const bool isSticky = fleet::hasStickyKey(route.policy, attributes);
    return session.report({{"decisions", std::move(decisions)}, {"sticky", isSticky}}, [&] {
        table.print();
        if (!isSticky) {
            printLine("It has no sticky key, so in a group that is split its pool is drawn at random.");
        }
    });
}

}  // namespace switchyard::ctl
