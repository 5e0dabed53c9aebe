#include <switchyard/base/text.h>
#include <switchyard/config/pattern_writer.h>
#include <switchyard/config/policy_writer.h>

#include <format>

namespace switchyard {
namespace {

std::string percentText(Percent share) { return std::format("{}%", share.value()); }

template <class Texts>
json::array textList(const Texts& texts) {
    json::array list;
    list.insert(list.end(), texts.begin(), texts.end());
    return list;
}

json::value matchToJson(const Match& match, LargeSets sets) {
    constexpr std::size_t large = 100;
    constexpr std::size_t listedOfLarge = 10;
    const std::vector<std::string>& values = match.values.values();
    const bool cuts = sets == LargeSets::Cut && values.size() > large;
    json::object object{{"in", textList(std::span{values}.first(cuts ? listedOfLarge : values.size()))}};
    if (cuts || match.count > 0) {
        object["count"] = std::max(values.size(), match.count);
        object["digest"] = cuts ? std::format("{:016x}", match.values.digest()) : match.digest;
    }
    for (const auto& [key, texts] : {std::pair{"prefix", &match.prefixes}, {"cidr", &match.ranges}}) {
        if (!texts->empty()) {
            object[key] = textList(*texts);
        }
    }
    if (object.size() == 1) {
        return object["in"];
    }
    if (values.empty()) {
        object.erase("in");
    }
    return object;
}

json::value ejectionToJson(const std::optional<EjectionPolicy>& eject) {
    if (!eject) {
        return "off";
    }
    const json::object usual = toJson(EjectionPolicy{}.breaker);
    json::object object{{"at_most", percentText(eject->atMost)}};
    for (const auto& entry : toJson(eject->breaker)) {
        if (!usual.contains(entry.key()) || usual.at(entry.key()) != entry.value()) {
            object.insert(entry);
        }
    }
    return object;
}

json::object poolToJson(const PoolPolicy& pool) {
    json::object object{{"endpoints", textList(pool.endpoints)}};
    if (!pool.backup.empty()) {
        object["backup"] = pool.backup;
    }
    if (pool.eject != PoolPolicy{}.eject) {
        object["eject"] = ejectionToJson(pool.eject);
    }
    if (const std::optional<HealthPolicy>& health = pool.health) {
        object["health"] = {{"path", health->path},
                            {"every", formatDuration(health->every)},
                            {"timeout", formatDuration(health->timeout)},
                            {"fails", health->fails},
                            {"passes", health->passes}};
    }
    if (pool.slowStart != Duration::zero()) {
        object["slow_start"] = formatDuration(pool.slowStart);
    }
    if (pool.resolveEvery) {
        object["resolve_every"] = formatDuration(*pool.resolveEvery);
    }
    if (!pool.draining.empty()) {
        object["draining"] = textList(pool.draining);
    }
    return object;
}

}  // namespace

json::object toJson(const Weights& weights) {
    json::object object;
    for (const auto& [pool, share] : weights) {
        object[pool] = share.tenths % 10 == 0 ? json::value(share.tenths / 10) : json::value(share.value());
    }
    return object;
}

json::object toJson(const ByName<Match>& matches, LargeSets sets) {
    json::object object;
    for (const auto& [attribute, match] : matches) {
        object[attribute] = matchToJson(match, sets);
    }
    return object;
}

json::object toJson(const Placement& placement) {
    json::object object{{"group", placement.group}};
    if (placement.overPinned) {
        object["over_pinned"] = true;
    }
    return object;
}

json::object toJson(const RoutePolicy& route, LargeSets sets) {
    json::object object{{"sticky", route.sticky}, {"stable", route.stable}, {"candidate", route.candidate}};
    json::object& pools = object["pools"].emplace_object();
    for (const auto& [name, pool] : route.pools) {
        pools[name] = poolToJson(pool);
    }
    json::array& groups = object["groups"].emplace_array();
    for (const GroupPolicy& group : route.groups) {
        groups.emplace_back(json::object{{"name", group.name},
                                         {"match", toJson(group.match, sets)},
                                         {"weights", toJson(group.weights)},
                                         {"pinned", group.pinned}});
    }
    for (const auto& [customer, placement] : route.customers) {
        object.emplace("customers", json::object{}).first->value().get_object()[customer] = toJson(placement);
    }
    if (route.followPool) {
        object["follow_pool"] = true;
    }
    if (const VerdictPolicy& verdict = route.verdict; verdict != VerdictPolicy{}) {
        object["verdict"] = {{"more_errors", percentText(verdict.moreErrors)},
                             {"slower_by", percentText(verdict.slowerBy)},
                             {"slower_by_at_least", formatDuration(verdict.slowerByAtLeast)}};
    }
    return object;
}

}  // namespace switchyard
