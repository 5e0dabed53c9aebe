#include <switchyard/config/policy_reader.h>
#include <switchyard/protocol/codec.h>
#include <switchyard/protocol/counts_codec.h>
#include <switchyard/protocol/json_reading.h>
#include <switchyard/protocol/records.h>
#include <switchyard/protocol/setup_codec.h>
#include <switchyard/protocol/timestamp.h>

#include <boost/json/monotonic_resource.hpp>

namespace switchyard {
namespace wire {
namespace {

GateReport gateFrom(const json::value& value) {
    GateReport gate{.inFlight = numberOf(member(value, "in_flight"))};
    readPatterns(value, gate);
    gate.meter.totals = countsAt(value, "totals");
    const json::value& ring = member(value, "ring");
    gate.meter.ring.second = numberOf(member(ring, "second"));
    std::ranges::transform(itemsOf(member(ring, "slots")), std::back_inserter(gate.meter.ring.counts), countOf);
    for (const json::value& second : itemsOf(member(value, "seconds"))) {
        gate.meter.seconds[numberOf(member(second, "seq"))] = tallyFrom(second);
    }
    return gate;
}

ResourceReport resourceFrom(const json::value& value) {
    ResourceReport resource{
        .name = textAt(value, "name"),
        .policy = {},
        .degraded = flagAt(value, "by_hand") || (flagAt(value, "degraded") && member(value, "aside_for").is_null()),
        .fallback = enumAt<FallbackUse>(value, "fallback").value_or(FallbackUse::Unknown),
        .whole = gateFrom(value),
        .route = textAt(value, "route"),
        .pools = {}};
    readPatterns(value, resource);
    if (const json::value& policy = member(value, "policy"); policy.is_object()) {
        resource.policy = std::make_shared<const ResourcePolicy>(readLeniently(policy, readResourcePolicy));
    }
    for (const auto& pool : entriesOf(member(value, "pools"))) {
        resource.pools.emplace(pool.key(), gateFrom(pool.value()));
    }
    return resource;
}

Status statusFrom(const json::value& root) {
    Status status;
    status.agent = {textAt(root, "service"), textAt(root, "instance"), textAt(root, "boot"), textAt(root, "version")};
    status.cursor = textAt(root, "cursor");
    if (status.agent.service.empty() || status.agent.boot.empty() || status.cursor.empty()) {
        throw InvalidValue{{}, "it is not an agent's status"};
    }
    status.tokenName = textAt(member(root, "token"), "name");
    status.role = enumAt<Role>(member(root, "token"), "role").value_or(Role::Viewer);
    status.clock = millisAt(root, "clock_ms");
    status.time = parseTimestamp(textAt(root, "time")).value_or(WallTime{status.clock});
    status.continuity = enumAt<Continuity>(root, "continuity").value_or(Continuity::Gap);
    for (const json::value& resource : itemsOf(member(root, "resources"))) {
        status.resources.push_back(resourceFrom(resource));
        if (!enumAt<BreakerState>(member(resource, "breaker"), "state")) {
            status.unknownStates.insert(status.resources.back().name);
        }
    }
    status.routing = routingFrom(root);
    std::ranges::transform(itemsOf(member(root, "events")), std::back_inserter(status.events), eventFrom);
    std::ranges::transform(itemsOf(member(root, "alarms")), std::back_inserter(status.alarms), alarmFrom);
    if (member(root, "overrides").is_array()) {
        status.setup = setupFrom(root);
    }
    return status;
}

}  // namespace

Setup setupFrom(const json::value& root) {
    Setup setup;
    setup.masked = overridesFrom(member(root, "masked"));
    setup.exemptions = overridesFrom(member(root, "exemptions"));
    if (const json::value& cluster = member(root, "cluster"); cluster.is_object()) {
        setup.cluster = {textAt(cluster, "id"), textAt(cluster, "revision"), flagAt(cluster, "in_sync")};
    }
    for (const json::value& route : itemsOf(member(root, "routes"))) {
        setup.routes[textAt(route, "name")] = readLeniently(route, readRoutePolicy);
    }
    for (const json::value& value : itemsOf(member(root, "overrides"))) {
        const auto kind = enumAt<OverrideKind>(value, "kind");
        if (!kind) {
            continue;
        }
        const OverrideKey key{*kind, textAt(value, "target")};
        setup.overrides[key] = overrideFrom(value);
        if (std::string reason = textAt(value, "inactive"); !reason.empty()) {
            setup.inactive[key] = std::move(reason);
        }
        if (const json::value& weights = member(value, "file_weights"); weights.is_object()) {
            setup.fileWeights[key.target] = readLeniently(weights, readWeights);
        }
        if (const json::value& policy = member(value, "file_policy"); policy.is_object()) {
            setup.filePolicies[key.target] = readLeniently(policy, readResourcePolicy);
        }
    }
    return setup;
}

}  // namespace wire

Policies decodePolicies(std::string_view text) {
    const Node tree = toNode(parseJson(text));
    Policies policies;
    Field{tree}.readKeys({{"service", [](const Field& /*knownAlready*/) {}, true},
                          {"defaults", into(policies.defaults, readResourcePolicy)},
                          {"resources", into(policies.resources, byName(readResourcePolicy))},
                          {"routes", into(policies.routes, byName(readRoutePolicy))}});
    return policies;
}

Status decodeStatus(std::string_view text) {
    json::monotonic_resource memory{text.size() * 4};
    return wire::statusFrom(parseJson(text, &memory));
}

}  // namespace switchyard
