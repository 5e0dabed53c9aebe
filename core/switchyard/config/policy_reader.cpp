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

}  // namespace switchyard
