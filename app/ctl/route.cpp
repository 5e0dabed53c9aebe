#include "apply.h"
#include "arguments.h"
#include "commands.h"
#include "route_report.h"

#include <switchyard/config/policy_reader.h>
#include <switchyard/protocol/route_overrides.h>

#include <format>

namespace switchyard::ctl {
namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

Pairs pairsOf(std::string_view option, const std::vector<std::string>& words) {
    Pairs pairs;
    for (const std::string& word : words) {
        const std::size_t sign = word.find('=');
        if (sign == std::string::npos || sign == 0 || sign + 1 == word.size()) {
            throw Misuse{std::format(R"({} expects ATTRIBUTE=VALUE, not "{}")", option, word)};
        }
        pairs.emplace_back(word.substr(0, sign), word.substr(sign + 1));
    }
    return pairs;
}

ByName<Match> matchOf(const RouteOptions& options) {
    ByName<std::vector<std::string>> values;
    for (const auto& [attribute, value] : pairsOf("--match", options.match)) {
        values[attribute].push_back(value);
    }
    ByName<Match> match;
    for (const auto& [attribute, all] : values) {
        match[attribute].values = all;
    }
    for (const auto& [attribute, prefix] : pairsOf("--prefix", options.prefix)) {
        match[attribute].prefixes.push_back(prefix);
    }
    for (const auto& [attribute, range] : pairsOf("--cidr", options.cidr)) {
        match[attribute].ranges.push_back(range);
    }
    return match;
}

/// What the words ask to set or lift. Empty for `--back`. Throws `Misuse` unless they make one whole request.
std::optional<OverrideKey> keyOf(const Options& options, bool hasMatch) {
    const RouteOptions& given = options.route;
    const bool hasGroup = !options.group.empty();
    const bool hasWeights = !options.words.empty();
    const auto require = [&](bool holds, std::string_view form) {
        if (!holds || options.name.empty()) {
            throw Misuse{std::format("expected {}", form)};
        }
    };
    require(hasWeights || !(hasMatch || given.withdrawWhenWorse), "ROUTE GROUP POOL=SHARE... with that option");
    require(hasMatch || given.before.empty(), "--match, --prefix or --cidr with --before");
    require(!hasMatch || !given.withdrawWhenWorse, "the group first, and then its weights with --withdraw-when-worse");
    const auto key = [&](OverrideKind kind, const std::string& rest) {
        return OverrideKey{kind, options.name + "/" + rest};
    };
    if (!given.drain.empty()) {
        require(!hasGroup, "ROUTE --drain URL, with or without --lift");
        return key(OverrideKind::Drain, given.drain);
    }
    if (!given.customer.empty()) {
        require(!hasWeights && hasGroup != options.lift, "ROUTE GROUP --customer KEY, or ROUTE --customer KEY --lift");
        return key(OverrideKind::Customer, given.customer);
    }
    require(std::ranges::count(std::array{hasWeights, options.lift, given.back}, true) == 1 && hasGroup != given.back,
            "ROUTE GROUP POOL=SHARE..., ROUTE GROUP --lift, or ROUTE --back");
    return given.back ? std::nullopt
                      : std::optional{key(hasMatch ? OverrideKind::Group : OverrideKind::Route, options.group)};
}

fleet::ChangePlan planLift(Session& session, const Options& options, const OverrideKey& key) {
    const fleet::Snapshot& snapshot = session.snapshot();
    const OverrideKey asGroup{key.kind == OverrideKind::Route ? OverrideKind::Group : key.kind, key.target};
    // The override may have outlived its group or its route.
    for (const OverrideKey& orphan : {key, asGroup}) {
        if (std::ranges::any_of(snapshot.agents,
                                [&](const auto& agent) { return agent.setup->inactive.contains(orphan); })) {
            return fleet::planOverride(snapshot, options.service, orphan, std::nullopt);
        }
    }
    const fleet::RouteView& route = session.route(options.name);
    session.careOnlyFor(route.callers, Session::Others::KnownOnes);
    if (key.kind != OverrideKind::Route || std::ranges::any_of(snapshot.agents, [&](const auto& agent) {
            return agent.setup->overrides.contains(asGroup);
        })) {
        return fleet::planOnRoute(snapshot, route, asGroup, std::nullopt);
    }
    requireGroup(route, options.group);
    return fleet::planFileWeights(snapshot, route, options.group);
}

fleet::ChangePlan planSet(Session& session, const Options& options, const std::optional<OverrideKey>& key,
                          const GroupPolicy& typed) {
    const fleet::Snapshot& snapshot = session.snapshot();
    const fleet::RouteView& route = session.route(options.name);
    session.careOnlyFor(route.callers, Session::Others::KnownOnes);
    if (!key) {
        return fleet::planBackToStable(snapshot, route);
    }
    if (key->kind == OverrideKind::Drain) {
        return fleet::planOnRoute(snapshot, route, *key, "{}");
    }
    if (key->kind == OverrideKind::Group) {
        validate(typed, route.policy, {});
        return fleet::planOnRoute(snapshot, route, *key,
                                  groupValue(typed.match, withoutZeros(typed.weights), options.route.before));
    }
    requireGroup(route, options.group);
    if (key->kind == OverrideKind::Customer) {
        return fleet::planOnRoute(snapshot, route, *key, customerValue({options.group, options.route.overPinned}));
    }
    validate(typed.weights, route.policy, {"weights"});
    return fleet::planWeights(snapshot, route, options.group, typed.weights, options.route.withdrawWhenWorse);
}

}  // namespace

Exit route(const Options& options) {
    const RouteOptions& given = options.route;
    if (options.group.contains('=') && options.words.size() < 2 && !options.lift && given.customer.empty()) {
        throw Misuse{given.tried.empty()
                         ? "name the group before its weights, as in: route ROUTE GROUP grey=20 production=80"
                         : "repeat --try for each attribute"};
    }
    GroupPolicy typed{options.group, matchOf(given)};
    const bool changes = !options.words.empty() || options.lift || given.back || !given.drain.empty() ||
                         !given.customer.empty() || !typed.match.empty() || given.withdrawWhenWorse ||
                         !given.before.empty();
    if (!given.tried.empty()) {
        if (changes || options.meansToChange() || options.name.empty() || !options.group.empty()) {
            throw Misuse{"expected ROUTE --try ATTRIBUTE=VALUE, which changes nothing"};
        }
        return showDecision(options, pairsOf("--try", given.tried));
    }
    if (!changes) {
        if (options.meansToChange()) {
            throw Misuse{"there is nothing to change; give POOL=SHARE..., --customer, --drain, --lift or --back"};
        }
        return showRoutes(options);
    }
    const std::optional<OverrideKey> key = keyOf(options, !typed.match.empty());
    typed.weights = readArgument("", readSettings(options.words, false, "grey=20 production=80"), readWeights);
    const auto terms = termsOf(options, options.lift ? "back to the file" : "");
    Session session{options};
    return apply(session, options,
                 key && options.lift ? planLift(session, options, *key) : planSet(session, options, key, typed), terms);
}

}  // namespace switchyard::ctl
