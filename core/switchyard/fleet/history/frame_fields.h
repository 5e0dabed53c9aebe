#pragma once

#include <switchyard/config/policy_reader.h>
#include <switchyard/config/policy_writer.h>
#include <switchyard/fleet/snapshot.h>
#include <switchyard/protocol/counts_codec.h>
#include <switchyard/protocol/fields.h>
#include <switchyard/protocol/records.h>
#include <switchyard/protocol/setup_codec.h>

// The keys of a stored frame. They, and the names of the enums in it, are a format: add to them, and rename none.
namespace switchyard::wire {

template <>
struct Spelling<double> {
    static json::value write(double number) { return number; }
    static double read(const json::value& value) { return value.is_number() ? value.to_number<double>() : 0; }
};

template <>
struct Spelling<std::chrono::seconds> {
    static json::value write(std::chrono::seconds span) { return span.count(); }
    static std::chrono::seconds read(const json::value& value) {
        constexpr std::int64_t century = 3'200'000'000;
        return std::chrono::seconds{value.is_int64() ? std::clamp(value.get_int64(), -century, century) : 0};
    }
};

template <>
struct Spelling<WallTime> {
    static json::value write(WallTime time) { return json::object{{"ms", time.time_since_epoch().count()}}; }
    static WallTime read(const json::value& value) { return WallTime{millisAt(value, "ms")}; }
};

template <>
struct Spelling<Counts> {
    static json::value write(const Counts& counts) {
        json::object object;
        putCounts(object, "outcomes", counts, Zeros::Omit);
        return object;
    }
    static Counts read(const json::value& value) { return countsAt(value, "outcomes"); }
};

template <>
struct Spelling<Alarm> {
    static json::value write(const Alarm& alarm) { return toJson(alarm); }
    static Alarm read(const json::value& value) { return alarmFrom(value); }
};

template <>
struct Spelling<std::shared_ptr<const Setup>> {
    static json::value write(const std::shared_ptr<const Setup>& setup) {
        json::object object;
        putSetup(object, *setup);
        return object;
    }
    static auto read(const json::value& value) { return std::make_shared<const Setup>(setupFrom(value)); }
};

template <>
struct Spelling<std::shared_ptr<const ResourcePolicy>> {
    static json::value write(const std::shared_ptr<const ResourcePolicy>& policy) {
        return switchyard::toJson(*policy);
    }
    static auto read(const json::value& value) {
        return std::make_shared<const ResourcePolicy>(readLeniently(value, readResourcePolicy));
    }
};

template <>
struct Spelling<RoutePolicy> {
    static json::value write(const RoutePolicy& route) { return switchyard::toJson(route, LargeSets::Cut); }
    static RoutePolicy read(const json::value& value) { return readLeniently(value, readRoutePolicy); }
};

/// The key of an endpoint.
void fieldsOf(Is<std::array<std::string, 3>> auto& key, const auto& field) {
    field("pool", key[0]);
    field("url", key[1]);
    field("address", key[2]);
}

void fieldsOf(Is<fleet::AgentView> auto& view, const auto& field) {
    field("url", view.url);
    field("health", view.health);
    field("problem", view.problem);
    field("failing_ms", view.failingFor);
    field("last_error", view.lastError);
    field("last_error_at", view.lastErrorAt);
    field("service", view.identity.service);
    field("instance", view.identity.instance);
    field("boot", view.identity.boot);
    field("version", view.identity.version);
    field("token_name", view.tokenName);
    field("role", view.role);
    field("time", view.time);
    field("skew", view.skew);
    field("setup", view.setup);
    field("alarms", view.alarms);
}

void fieldsOf(Is<fleet::Sample> auto& view, const auto& field) {
    field("counts", view.counts);
    field("p50_us", view.p50);
    field("p99_us", view.p99);
    field("seconds", view.seconds);
}

void fieldsOf(Is<fleet::InstanceView> auto& view, const auto& field) {
    field("url", view.url);
    field("condition", view.condition);
    field("breaker", view.breaker);
    field("pool", view.pool);
    field("degraded", view.degraded);
}

void fieldsOf(Is<fleet::HeldLetter> auto& view, const auto& field) {
    field("url", view.url);
    field("letter", view.letter);
    field("dead", view.deadOnInstance);
}

void fieldsOf(Is<fleet::PatternTotals> auto& view, const auto& field) {
    field("window", view.evidence);
    field("repeats", view.repeats);
    field("recover", view.recovery);
    field("spent", view.limit.spent);
    field("capacity", view.limit.capacity);
    field("cold_permille", view.limit.cold.tenths);
    field("blocked_ms", view.limit.blockedFor);
    field("shared_by", view.sharedBy);
    field("without_lease", view.withoutLease);
    field("keys", view.keys);
    field("bulkhead", view.bulkhead);
    field("retry", view.retry);
    field("cache", view.cache);
    field("outbox", view.outbox);
    field("dead_letters", view.deadLetters);
    field("would_have_been", view.wouldReject);
    field("aside_for", view.asideFor);
    field("aside_on", view.asideOn);
}

void fieldsOf(Is<fleet::ResourceView> auto& view, const auto& field) {
    field("name", view.key.name);
    field("condition", view.condition);
    field("policy", view.policy);
    field("route", view.route);
    field("instances", view.instances);
    field("answering", view.answering);
    field("degraded_on", view.degradedOn);
    field("fallback", view.fallback);
    field("totals", view.totals);
    field("ring_second", view.ring.second);
    field("ring", view.ring.counts);
    field("in_flight", view.inFlight);
    field("patterns", view.patterns);
    field("problem", view.problem);
    field("troubled_since", view.troubledSince);
}

void fieldsOf(Is<fleet::ServiceView> auto& view, const auto& field) {
    field("name", view.name);
    field("instances", view.instances);
    field("answering", view.answering);
}

void fieldsOf(Is<fleet::PoolView> auto& view, const auto& field) {
    field("condition", view.condition);
    field("not_closed", view.breakersNotClosed);
}

void fieldsOf(Is<fleet::EndpointView> auto& view, const auto& field) {
    field("state", view.state);
    field("on", view.on);
    field("cause", view.cause);
    field("in_flight", view.inFlight);
    field("recent", view.recent);
}

void fieldsOf(Is<fleet::InstanceVerdict> auto& view, const auto& field) {
    field("instance", view.instance);
    field("verdict", view.verdict);
    field("reason", view.reason);
}

void fieldsOf(Is<fleet::RouteView> auto& view, const auto& field) {
    field("name", view.name);
    field("callers", view.callers);
    field("policy", view.policy);
    field("instances", view.instances);
    field("answering", view.answering);
    field("dissenters", view.dissenters);
    field("rates", view.rates);
    field("pools", view.pools);
    field("flows", view.flows);
    field("endpoints", view.endpoints);
    field("verdicts", view.verdicts);
}

}  // namespace switchyard::wire
