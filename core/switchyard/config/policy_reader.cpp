#include <switchyard/config/policy_reader.h>

#include <fmt/format.h>

namespace switchyard {
namespace {

void readPatternKeys(const Field& field, const std::vector<Field::Key>& keys) {
    if (field.node().kind != Node::Kind::Map) {
        field.refuse(
            fmt::format("write {0}: {{...}} with its settings, {0}: {{}} for the defaults, or {0}: off", field.key()));
    }
    field.readKeys(keys);
}

LimitPolicy readLimit(const Field& field) {
    LimitPolicy limit;
    readPatternKeys(field, {{"algorithm", into(limit.algorithm, &Field::choice<LimitAlgorithm>)},
                            {"rate", into(limit.rate, &Field::rate), true},
                            {"burst", into(limit.burst, &Field::integer)},
                            {"max_wait", into(limit.maxWait, &Field::duration)}});
    return limit;
}

BulkheadPolicy readBulkhead(const Field& field) {
    BulkheadPolicy bulkhead;
    readPatternKeys(field, {{"concurrency", into(bulkhead.concurrency, &Field::smallInteger)}});
    return bulkhead;
}

BreakerPolicy readBreaker(const Field& field) {
    BreakerPolicy breaker;
    readPatternKeys(field, {{"window", into(breaker.window, &Field::duration)},
                            {"min_calls", into(breaker.minCalls, &Field::smallInteger)},
                            {"failure_rate", intoUnlessOff(breaker.failureRate, &Field::percent)},
                            {"consecutive_failures", intoUnlessOff(breaker.consecutiveFailures, &Field::smallInteger)},
                            {"open_for", into(breaker.openFor, &Field::duration)},
                            {"probes", into(breaker.probes, &Field::smallInteger)},
                            {"probe_timeout", into(breaker.probeTimeout, &Field::duration)}});
    return breaker;
}

RetryPolicy readRetry(const Field& field) {
    RetryPolicy retry;
    readPatternKeys(field, {{"attempts", into(retry.attempts, &Field::smallInteger)},
                            {"budget", into(retry.budget, &Field::percent)},
                            {"backoff", into(retry.backoff, &Field::duration)},
                            {"max_backoff", into(retry.maxBackoff, &Field::duration)}});
    return retry;
}

RingPolicy readRing(const Field& field) {
    RingPolicy ring;
    field.readKeys({{"slots", into(ring.size, &Field::smallInteger)}, {"log", into(ring.log, &Field::boolean)}});
    return ring;
}

PoolPolicy readPool(const Field& field) {
    PoolPolicy pool;
    field.readKeys(
        {{"endpoints", into(pool.endpoints, &Field::texts), true}, {"backup", into(pool.backup, &Field::text)}});
    return pool;
}

std::vector<GroupPolicy> readGroups(const Field& field) {
    std::vector<GroupPolicy> groups;
    for (const Field& item : field.items()) {
        GroupPolicy& group = groups.emplace_back();
        item.readKeys({{"name", into(group.name, &Field::text), true},
                       {"match", into(group.match, byName(&Field::texts))},
                       {"weights", into(group.weights, readWeights), true},
                       {"pinned", into(group.pinned, &Field::boolean)}});
    }
    return groups;
}

}  // namespace

ResourcePolicy readResourcePolicy(const Field& field) {
    ResourcePolicy policy;
    field.readKeys({{"calls", into(policy.calls, &Field::text)},
                    {"tier", into(policy.tier, &Field::choice<Tier>)},
                    {"degradable", into(policy.degradable, &Field::boolean)},
                    {"when_degraded", into(policy.whenDegraded, &Field::text)},
                    {"timeout", intoUnlessOff(policy.timeout, &Field::duration)},
                    {"limit", intoUnlessOff(policy.limit, readLimit)},
                    {"bulkhead", intoUnlessOff(policy.bulkhead, readBulkhead)},
                    {"breaker", intoUnlessOff(policy.breaker, readBreaker)},
                    {"retry", intoUnlessOff(policy.retry, readRetry)},
                    {"ring", into(policy.ring, readRing)}});
    return policy;
}

Weights readWeights(const Field& field) { return byName(&Field::weight)(field); }

RoutePolicy readRoutePolicy(const Field& field) {
    RoutePolicy route;
    field.readKeys({{"sticky", into(route.sticky, &Field::text)},
                    {"stable", into(route.stable, &Field::text)},
                    {"candidate", into(route.candidate, &Field::text)},
                    {"pools", into(route.pools, byName(readPool)), true},
                    {"groups", into(route.groups, readGroups)}});
    return route;
}

}  // namespace switchyard
