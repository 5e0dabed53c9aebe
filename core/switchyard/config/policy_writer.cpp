#include <switchyard/config/policy_writer.h>

#include <switchyard/base/text.h>
#include <switchyard/config/pattern_writer.h>

namespace switchyard {
namespace {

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
    if (policy.observeOnly) {
        object["observe_only"] = true;
    }
    const auto put = [&object](std::string_view key, const auto& pattern) {
        if (pattern) {
            object[key] = toJson(*pattern);
        }
    };
    put("limit", policy.limit);
    put("bulkhead", policy.bulkhead);
    put("breaker", policy.breaker);
    put("retry", policy.retry);
    put("step_aside", policy.stepAside);
    put("cache", policy.cache == CachePolicy{} ? nullptr : &policy.cache);
    put("outbox", policy.outbox == OutboxPolicy{} ? nullptr : &policy.outbox);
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
