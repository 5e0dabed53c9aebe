#include <switchyard/config/policy_writer.h>

#include <switchyard/base/text.h>
#include <switchyard/config/pattern_writer.h>

namespace switchyard {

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

}  // namespace switchyard
