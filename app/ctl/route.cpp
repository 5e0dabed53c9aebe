#include "apply.h"
#include "arguments.h"
#include "commands.h"

#include <switchyard/base/text.h>
#include <switchyard/config/policy_reader.h>
#include <switchyard/config/policy_writer.h>
#include <switchyard/fleet/analysis/figures.h>

#include <fmt/format.h>

namespace switchyard::ctl {
namespace {

void requireGroup(const fleet::RouteView& route, const std::string& group) {
    if (route.policy.findGroup(group) == nullptr) {
        std::vector<std::string> names;
        std::ranges::transform(route.policy.groups, std::back_inserter(names), &GroupPolicy::name);
        throw Refusal{fmt::format(R"(route "{}" has no group "{}"; {})", route.name, group, suggest(group, names))};
    }
}

Exit showRoutes(const Options& options) {
    Session session{options};
    if (!options.name.empty() && !options.group.empty()) {
        requireGroup(session.route(options.name), options.group);
    }
    Table groups{{"ROUTE", "GROUP", "WEIGHTS", ""}};
    Table pools{{"ROUTE", "POOL", "STATE", ">CALLS/S", ">FAILED", ">P99"}};
    json::array routes;
    for (const fleet::RouteView& route :
         options.name.empty() ? session.snapshot().routes : std::vector{session.route(options.name)}) {
        json::object& object = routes.emplace_back(toJson(route.policy)).get_object();
        object["name"] = route.name;
        object["callers"] = json::array(route.callers.begin(), route.callers.end());
        json::object& differing = object["differs_on"].emplace_object();
        for (const GroupPolicy& group : route.policy.groups) {
            std::string note = group.pinned ? "pinned  " : "";
            if (const auto others = route.dissenters.find(group.name); others != route.dissenters.end()) {
                note += "differs on " + listSome(others->second);
                differing[group.name] = json::array(others->second.begin(), others->second.end());
            }
            if (options.group.empty() || options.group == group.name) {
                groups.add({route.name, group.name, describe(group.weights), note});
            }
        }
        for (const auto& [name, pool] : route.pools) {
            const fleet::Sample& recent = pool.activity.recent;
            pools.add({route.name, name, std::string{nameOf(pool.condition)},
                       fleet::formatRate(pool.activity.rate()).toStdString(),
                       fleet::formatShare(recent.failedShare()).toStdString(),
                       fleet::formatLatency(recent.p99).toStdString()});
        }
    }
    return session.report({{"routes", std::move(routes)}}, [&] {
        groups.print("There are no routes.");
        if (!pools.isEmpty()) {
            printLine("");
            pools.print();
        }
    });
}

}  // namespace

Exit route(const Options& options) {
    const std::array ways{!options.words.empty(), options.lift, options.back};
    if (options.group.find('=') != std::string::npos && options.words.size() < 2 && !options.lift) {
        throw Misuse{"name the group before its weights, as in: route ROUTE GROUP grey=20 production=80"};
    }
    if (std::ranges::count(ways, true) == 0) {
        if (options.meansToChange()) {
            throw Misuse{"there is nothing to change; give POOL=SHARE..., --lift or --back"};
        }
        return showRoutes(options);
    }
    if (std::ranges::count(ways, true) > 1 || options.name.empty() || options.group.empty() != options.back) {
        throw Misuse{"expected ROUTE GROUP POOL=SHARE..., ROUTE GROUP --lift, or ROUTE --back"};
    }
    const Weights weights = readArgument("", readSettings(options.words, false, "grey=20 production=80"), readWeights);
    const auto terms = termsOf(options, options.lift ? "back to the file" : "");
    Session session{options};
    const fleet::Snapshot& snapshot = session.snapshot();
    const OverrideKey key = OverrideKey::ofGroup(options.name, options.group);
    // The override may have outlived its group or its route.
    if (options.lift &&
        std::ranges::any_of(snapshot.agents, [&](const auto& agent) { return agent.setup->inactive.contains(key); })) {
        return apply(session, options, fleet::planOverride(snapshot, options.service, key, std::nullopt), terms);
    }
    const fleet::RouteView& route = session.route(options.name);
    session.careOnlyFor(route.callers, Session::Others::KnownOnes);
    if (options.back) {
        return apply(session, options, fleet::planBackToStable(snapshot, route), terms);
    }
    requireGroup(route, options.group);
    if (options.lift) {
        return apply(session, options, fleet::planFileWeights(snapshot, route, options.group), terms);
    }
    validate(weights, route.policy, {"weights"});
    return apply(session, options, fleet::planWeights(snapshot, route, options.group, weights), terms);
}

}  // namespace switchyard::ctl
