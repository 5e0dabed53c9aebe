#include <switchyard/config/pattern_reader.h>
#include <switchyard/config/policy_reader.h>

namespace switchyard {
namespace {

Match readMatch(const Field& field) {
    Match match;
    const auto values = [](const Field& list) { return ValueSet{list.texts()}; };
    if (field.node().kind != Node::Kind::Map) {
        match.values = values(field);
        return match;
    }
    std::vector<Field::Key> keys{{"in", into(match.values, values)},
                                 {"prefix", into(match.prefixes, &Field::texts)},
                                 {"cidr", into(match.ranges, &Field::texts)}};
    if (field.isOfReply()) {
        keys.push_back({"count", [&match](const Field& count) {
                            match.count = static_cast<std::size_t>(std::max(count.smallInteger(), 0));
                        }});
        keys.push_back({"digest", into(match.digest, &Field::text)});
    }
    field.readKeys(keys);
    return match;
}

EjectionPolicy readEjection(const Field& field) {
    EjectionPolicy eject;
    eject.breaker = readBreakerOver(eject.breaker, field, {{"at_most", into(eject.atMost, &Field::percent)}});
    return eject;
}

HealthPolicy readHealth(const Field& field) {
    HealthPolicy health;
    if (field.node().kind != Node::Kind::Map) {
        field.refuse("write health: {path: /healthz}, or health: {} to check only that it takes a connection");
    }
    field.readKeys({{"path", into(health.path, &Field::text)},
                    {"every", into(health.every, &Field::duration)},
                    {"timeout", into(health.timeout, &Field::duration)},
                    {"fails", into(health.fails, &Field::smallInteger)},
                    {"passes", into(health.passes, &Field::smallInteger)}});
    return health;
}

PoolPolicy readPool(const Field& field) {
    PoolPolicy pool;
    const auto draining = [&pool](const Field& list) {
        std::ranges::copy(list.texts(), std::inserter(pool.draining, pool.draining.end()));
    };
    field.readKeys({{"endpoints", into(pool.endpoints, &Field::texts), true},
                    {"backup", into(pool.backup, &Field::text)},
                    {"eject", intoUnlessOff(pool.eject, readEjection)},
                    {"health", intoUnlessOff(pool.health, readHealth)},
                    {"slow_start",
                     [&pool](const Field& value) { pool.slowStart = value.isOff() ? Duration{} : value.duration(); }},
                    {"resolve_every", intoUnlessOff(pool.resolveEvery, &Field::duration)},
                    {"draining", draining}});
    return pool;
}

std::vector<GroupPolicy> readGroups(const Field& field) {
    std::vector<GroupPolicy> groups;
    for (const Field& item : field.items()) {
        GroupPolicy& group = groups.emplace_back();
        item.readKeys({{"name", into(group.name, &Field::text), true},
                       {"match", into(group.match, readMatches)},
                       {"weights", into(group.weights, readWeights), true},
                       {"pinned", into(group.pinned, &Field::boolean)}});
    }
    return groups;
}

VerdictPolicy readVerdict(const Field& field) {
    VerdictPolicy verdict;
    field.readKeys({{"more_errors", into(verdict.moreErrors, &Field::increase)},
                    {"slower_by", into(verdict.slowerBy, &Field::increase)},
                    {"slower_by_at_least", into(verdict.slowerByAtLeast, &Field::duration)}});
    return verdict;
}

}  // namespace

Weights readWeights(const Field& field) { return byName(&Field::weight)(field); }

ByName<Match> readMatches(const Field& field) { return byName(readMatch)(field); }

Placement readPlacement(const Field& field) {
    Placement placement;
    if (field.node().kind == Node::Kind::Map) {
        field.readKeys({{"group", into(placement.group, &Field::text), true},
                        {"over_pinned", into(placement.overPinned, &Field::boolean)}});
    } else {
        placement.group = field.text();
    }
    return placement;
}

RoutePolicy readRoutePolicy(const Field& field) {
    RoutePolicy route;
    field.readKeys({{"sticky", into(route.sticky, &Field::text)},
                    {"stable", into(route.stable, &Field::text)},
                    {"candidate", into(route.candidate, &Field::text)},
                    {"pools", into(route.pools, byName(readPool)), true},
                    {"groups", into(route.groups, readGroups)},
                    {"customers", into(route.customers, byName(readPlacement))},
                    {"follow_pool", into(route.followPool, &Field::boolean)},
                    {"verdict", into(route.verdict, readVerdict)}});
    return route;
}

}  // namespace switchyard
