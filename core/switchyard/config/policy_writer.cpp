#include <switchyard/config/policy_writer.h>

#include <switchyard/base/text.h>

#include <fmt/format.h>

namespace switchyard {
namespace {

std::string spell(Percent share) { return fmt::format("{}%", share.value()); }

json::object limitToJson(const LimitPolicy& limit) {
    json::object object{{"algorithm", nameOf(limit.algorithm)}, {"rate", describe(limit.rate)}};
    if (limit.burst) {
        object["burst"] = *limit.burst;
    }
    if (limit.maxWait != Duration::zero()) {
        object["max_wait"] = formatDuration(limit.maxWait);
    }
    return object;
}

json::object breakerToJson(const BreakerPolicy& breaker) {
    return {{"window", formatDuration(breaker.window)},
            {"min_calls", breaker.minCalls},
            {"failure_rate", breaker.failureRate ? spell(*breaker.failureRate) : "off"},
            {"consecutive_failures", breaker.consecutiveFailures ? json::value(*breaker.consecutiveFailures) : "off"},
            {"open_for", formatDuration(breaker.openFor)},
            {"probes", breaker.probes},
            {"probe_timeout", formatDuration(breaker.probeTimeout)}};
}

json::object groupToJson(const GroupPolicy& group) {
    json::object match;
    for (const auto& [attribute, values] : group.match) {
        match[attribute] = json::array(values.begin(), values.end());
    }
    return {{"name", group.name}, {"match", match}, {"weights", toJson(group.weights)}, {"pinned", group.pinned}};
}

}  // namespace

json::object toJson(const ResourcePolicy& policy) {
    json::object object{{"tier", nameOf(policy.tier)}, {"degradable", policy.degradable}};
    if (!policy.calls.empty()) {
        object["calls"] = policy.calls;
    }
    if (!policy.whenDegraded.empty()) {
        object["when_degraded"] = policy.whenDegraded;
    }
    if (policy.timeout) {
        object["timeout"] = formatDuration(*policy.timeout);
    }
    if (policy.limit) {
        object["limit"] = limitToJson(*policy.limit);
    }
    if (policy.bulkhead) {
        object["bulkhead"].emplace_object()["concurrency"] = policy.bulkhead->concurrency;
    }
    if (policy.breaker) {
        object["breaker"] = breakerToJson(*policy.breaker);
    }
    if (policy.retry) {
        object["retry"] = {{"attempts", policy.retry->attempts},
                           {"budget", spell(policy.retry->budget)},
                           {"backoff", formatDuration(policy.retry->backoff)},
                           {"max_backoff", formatDuration(policy.retry->maxBackoff)}};
    }
    object["ring"] = {{"slots", policy.ring.size}, {"log", policy.ring.log}};
    return object;
}

json::object toJson(const Weights& weights) {
    json::object object;
    for (const auto& [pool, share] : weights) {
        object[pool] = share.tenths % 10 == 0 ? json::value(share.tenths / 10) : json::value(share.value());
    }
    return object;
}

json::object toJson(const RoutePolicy& route) {
    json::object pools;
    for (const auto& [name, pool] : route.pools) {
        json::object& object = pools[name].emplace_object();
        object["endpoints"] = json::array(pool.endpoints.begin(), pool.endpoints.end());
        if (!pool.backup.empty()) {
            object["backup"] = pool.backup;
        }
    }
    json::array groups;
    std::ranges::transform(route.groups, std::back_inserter(groups), groupToJson);
    return {{"sticky", route.sticky},
            {"stable", route.stable},
            {"candidate", route.candidate},
            {"pools", pools},
            {"groups", groups}};
}

}  // namespace switchyard
