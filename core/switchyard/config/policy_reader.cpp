#include <switchyard/config/policy_reader.h>

#include <switchyard/config/json.h>
#include <switchyard/config/pattern_reader.h>

namespace switchyard {
namespace {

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
                    {"observe_only", into(policy.observeOnly, &Field::boolean)},
                    {"timeout", intoUnlessOff(policy.timeout, &Field::duration)},
                    {"limit", intoUnlessOff(policy.limit, readLimit)},
                    {"bulkhead", intoUnlessOff(policy.bulkhead, readBulkhead)},
                    {"breaker", intoUnlessOff(policy.breaker, readBreaker)},
                    {"retry", intoUnlessOff(policy.retry, readRetry)},
                    {"step_aside", intoUnlessOff(policy.stepAside, readStepAside)},
                    {"cache", into(policy.cache, readCache)},
                    {"outbox", into(policy.outbox, readOutbox)},
                    {"ring", into(policy.ring, readRing)}});
    return policy;
}

Weights readWeights(const Field& field) { return byName(&Field::weight)(field); }

BreakerState readForcedState(const Field& field) {
    if (field.text() != "open" && field.text() != "closed") {
        field.refuse("expected open or closed, not \"" + field.text() + "\"");
    }
    return field.choice<BreakerState>();
}

Duration readTtl(const Field& field) {
    const Duration ttl = field.duration();
    if (ttl < std::chrono::milliseconds{1} || ttl > std::chrono::days{366}) {
        field.refuse("must be from 1ms to 366d");
    }
    return ttl;
}

void checkPatchSpelling(const Field& patch) {
    // A null removes its key, so the last reading would never see that it is misspelt.
    for (const Node& entry : patch.node().children) {
        const Node alone{.kind = Node::Kind::Map, .children = {entry}};
        try {
            std::ignore = readResourcePolicy(Field{alone, patch.path()});
        } catch (const UnknownKey&) {
            throw;
        } catch (const InvalidValue&) {  // NOLINT(bugprone-empty-catch): judged below
        }
    }
    json::value whole = parseJson(R"({"limit": {"rate": "1/s"}, "step_aside": {"for": "any"}})");
    applyMergePatch(whole, toJson(patch.node()));
    std::ignore = readResourcePolicy(Field{toNode(whole), patch.path()});
}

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
