#include <switchyard/config/policy_writer.h>
#include <switchyard/protocol/codec.h>
#include <switchyard/protocol/counts_codec.h>
#include <switchyard/protocol/records.h>
#include <switchyard/protocol/setup_codec.h>
#include <switchyard/protocol/timestamp.h>

#include <boost/json/monotonic_resource.hpp>

namespace switchyard {
namespace {

/// A poll leaves out zeros and empty seconds, which are most of its bulk.
struct Style {
    std::int64_t wallOffset = 0;
    /// If set, everything is listed from this second on.
    std::optional<std::int64_t> denseFrom{};

    [[nodiscard]] wire::Zeros zeros() const { return denseFrom ? wire::Zeros::Keep : wire::Zeros::Omit; }
};

void putSecond(json::array& seconds, std::int64_t seq, const Tally& tally, const Style& style) {
    json::object& second = seconds.emplace_back(json::object_kind).get_object();
    second["seq"] = seq;
    second["time"] = seq + style.wallOffset;
    wire::putTally(second, tally, style.zeros());
}

void putGate(json::object& object, const GateReport& gate, const Style& style) {
    const MeterReading& meter = gate.meter;
    wire::putPatterns(object, gate, style.zeros());
    object["in_flight"] = gate.inFlight;
    wire::putCounts(object, "totals", meter.totals, style.zeros());
    json::object& ring = object["ring"].emplace_object();
    ring["second"] = meter.ring.second;
    ring["slots"] = json::array(meter.ring.counts.begin(), meter.ring.counts.end(), ring.storage());

    json::array& seconds = object["seconds"].emplace_array();
    if (!style.denseFrom) {
        for (const auto& [seq, tally] : meter.seconds) {
            putSecond(seconds, seq, tally, style);
        }
        return;
    }
    const Tally empty;
    for (std::int64_t seq = *style.denseFrom; seq < meter.ring.second; ++seq) {
        const auto found = meter.seconds.find(seq);
        putSecond(seconds, seq, found == meter.seconds.end() ? empty : found->second, style);
    }
}

void putResource(json::object& object, const ResourceReport& resource, bool withPolicy, const Style& style) {
    object["name"] = resource.name;
    if (withPolicy) {
        object["policy"] = toJson(*resource.policy);
    }
    object["degraded"] = resource.degraded || (!resource.asideFor.empty() && !resource.policy->observeOnly);
    if (resource.degraded || style.denseFrom) {
        object["by_hand"] = resource.degraded;
    }
    wire::putPatterns(object, resource, style.zeros());
    object["fallback"] = nameOf(resource.fallback);
    putGate(object, resource.whole, style);
    if (!resource.route.empty()) {
        object["route"] = resource.route;
        json::object& pools = object["pools"].emplace_object();
        for (const auto& [name, pool] : resource.pools) {
            putGate(pools[name].emplace_object(), pool, style);
        }
    }
}

/// One at a time in the same memory: a tree of them all would be many times the size of their text.
void appendResources(std::string& text, const Status& status) {
    const Style style{.wallOffset = wallOffsetOf(status.time, status.clock)};
    std::vector<unsigned char> scratch(64 << 10);
    text += '[';
    for (const ResourceReport& resource : status.resources) {
        json::monotonic_resource memory{scratch.data(), scratch.size()};
        json::value value(json::object_kind, &memory);
        putResource(value.get_object(), resource, status.setup.has_value(), style);
        text += &resource == status.resources.data() ? "" : ",";
        text += toText(value);
    }
    text += ']';
}

json::array routesToJson(const ByName<RoutePolicy>& routes) {
    json::array list;
    for (const auto& [name, route] : routes) {
        list.emplace_back(toJson(route, LargeSets::Cut)).get_object()["name"] = name;
    }
    return list;
}

json::array overridesToJson(const Setup& setup) {
    json::array list;
    for (const auto& [key, entry] : setup.overrides) {
        json::object object = wire::toJson(key, entry);
        if (const auto reason = setup.inactive.find(key); reason != setup.inactive.end()) {
            object["inactive"] = reason->second;
        }
        if (const auto file = setup.fileWeights.find(key.target);
            key.kind == OverrideKind::Route && file != setup.fileWeights.end()) {
            object["file_weights"] = toJson(file->second);
        }
        if (const auto file = setup.filePolicies.find(key.target);
            key.kind == OverrideKind::Policy && file != setup.filePolicies.end()) {
            object["file_policy"] = toJson(file->second);
        }
        list.emplace_back(std::move(object));
    }
    return list;
}

void putOverrides(json::object& root, const Setup& setup) {
    root["overrides"] = overridesToJson(setup);
    if (const std::optional<ClusterStatus>& cluster = setup.cluster) {
        root["cluster"] = {{"id", cluster->id}, {"revision", cluster->revision}, {"in_sync", cluster->inSync}};
        root["masked"] = wire::toJson(setup.masked);
    }
    if (setup.cluster || !setup.exemptions.empty()) {
        root["exemptions"] = wire::toJson(setup.exemptions);
    }
}

}  // namespace

void wire::putSetup(json::object& root, const Setup& setup) {
    root["routes"] = routesToJson(setup.routes);
    putOverrides(root, setup);
}

std::int64_t wallOffsetOf(WallTime time, Duration clock) {
    return std::chrono::round<std::chrono::seconds>(time.time_since_epoch() - clock).count();
}

std::string encodeStatus(const Status& status) {
    json::monotonic_resource memory;
    json::value document(json::object_kind, &memory);
    json::object& root = document.get_object();
    root["service"] = status.agent.service;
    root["instance"] = status.agent.instance;
    root["boot"] = status.agent.boot;
    root["version"] = status.agent.version;
    root["capabilities"] = json::array{"changes", "degrade",  "tier",  "breaker",    "policy",      "route", "ttl",
                                       "actions", "dry_run",  "undo",  "playbooks",  "memory_only", "audit", "config",
                                       "group",   "customer", "drain", "withdrawal", "scope",       "peers"};
    root["token"] = {{"name", status.tokenName}, {"role", nameOf(status.role)}};
    root["time"] = formatTimestamp(status.time);
    root["clock_ms"] = status.clock.count();
    root["cursor"] = status.cursor;
    root["continuity"] = nameOf(status.continuity);

    wire::putRouting(root, status.routing);
    root["events"] = wire::listOf(status.events);
    root["alarms"] = wire::listOf(status.alarms);
    if (status.setup) {
        wire::putSetup(root, *status.setup);
    }
    std::string text = toText(document);
    text.back() = ',';
    text += R"("resources":)";
    appendResources(text, status);
    return text += '}';
}

std::string encodeResource(const ResourceReport& resource, std::int64_t firstSecond, std::int64_t wallOffset) {
    json::value document(json::object_kind);
    putResource(document.get_object(), resource, true, {.wallOffset = wallOffset, .denseFrom = firstSecond});
    return toText(document);
}

std::string encodeRoutes(const ByName<RoutePolicy>& routes, const RouteReport& report) {
    json::object root{{"routes", routesToJson(routes)}};
    wire::putRouting(root, report);
    return toText(root);
}

std::string encodeOverrides(const Setup& setup) {
    json::object root;
    putOverrides(root, setup);
    return toText(root);
}

std::string encodePolicies(const std::string& service, const Policies& policies) {
    const auto mapOf = [](const auto& byName) {
        json::object object;
        for (const auto& [name, policy] : byName) {
            object[name] = toJson(policy);
        }
        return object;
    };
    return toText(json::object{{"service", service},
                               {"defaults", toJson(policies.defaults)},
                               {"resources", mapOf(policies.resources)},
                               {"routes", mapOf(policies.routes)}});
}

}  // namespace switchyard
