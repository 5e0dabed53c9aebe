#include <switchyard/base/text.h>
#include <switchyard/policy/require.h>

#include <algorithm>
#include <format>

namespace switchyard {

using namespace std::chrono_literals;
using namespace checks;

namespace {

void requirePool(std::string_view pool, const RoutePolicy& route, const KeyPath& at) {
    if (!route.pools.contains(pool)) {
        throw InvalidValue{at, std::format("there is no pool \"{}\"; {}", pool, suggest(pool, keysOf(route.pools)))};
    }
}

bool isPlainWord(const std::string& text) { return isUtf8(text) && !text.contains(' ') && printable(text) == text; }

std::string authorityOf(const std::string& endpoint) {
    const auto scheme = endpoint.find("://");
    return scheme == std::string::npos ? "" : endpoint.substr(scheme + 3, endpoint.find('/', scheme + 3) - scheme - 3);
}

void validateMember(const std::string& endpoint, const PoolPolicy& pool, const KeyPath& at) {
    validateEndpoint(endpoint, at);
    require(std::ranges::count(pool.endpoints, endpoint) == 1, at, "it is listed twice");
    if (!endpoint.starts_with("http://") && !endpoint.starts_with("https://")) {
        require(!pool.health || pool.health->path.empty(), at, "a health check with a path needs http or https");
        require((!pool.health && !pool.resolveEvery) || authorityOf(endpoint).contains(':'), at,
                "health and resolve_every need its port");
    }
}

void validateHealth(const HealthPolicy& health, const KeyPath& at) {
    require(health.path.empty() || (health.path.starts_with('/') && isPlainWord(health.path)), {at, "path"},
            "expected a path such as /healthz");
    requireBetween(health.every, 100ms, 1h, {at, "every"});
    requireBetween(health.timeout, 1ms, 1min, {at, "timeout"});
    requireBetween(health.fails, 1, 100, {at, "fails"});
    requireBetween(health.passes, 1, 100, {at, "passes"});
}

void validatePool(const std::string& name, const PoolPolicy& pool, const RoutePolicy& route, const KeyPath& at) {
    requireFlatName(name, at);
    require(!pool.endpoints.empty() && pool.endpoints.size() <= 1000, at / "endpoints",
            "a pool needs at least one endpoint, and can have 1000");
    for (std::size_t index = 0; index < pool.endpoints.size(); ++index) {
        validateMember(pool.endpoints[index], pool, at / "endpoints" / std::to_string(index));
    }
    if (!pool.backup.empty()) {
        requirePool(pool.backup, route, at / "backup");
        require(pool.backup != name, at / "backup", "a pool cannot be its own backup");
    }
    if (pool.eject) {
        validate(pool.eject->breaker, at / "eject");
        require(pool.eject->breaker.recover == Recovery::Trial, at / "eject" / "recover",
                "an ejected machine comes back by trial");
        requireShare(pool.eject->atMost, Percent{0}, at / "eject" / "at_most");
    }
    if (pool.health) {
        validateHealth(*pool.health, at / "health");
    }
    requireBetween(pool.slowStart, 0s, 1h, {at, "slow_start"});
    requireBetween(pool.resolveEvery.value_or(1s), 100ms, 24h, {at, "resolve_every"});
    for (const std::string& endpoint : pool.draining) {
        require(std::ranges::count(pool.endpoints, endpoint) > 0, at / "draining",
                std::format("\"{}\" is not one of the pool's endpoints", endpoint));
    }
}

void validateMatch(const Match& match, const KeyPath& at) {
    require(!match.values.values().empty() || !match.prefixes.empty() || !match.ranges.empty(), at,
            "needs at least one value");
    require(match.values.isUtf8() && std::ranges::all_of(match.prefixes, isUtf8), at, "values must be UTF-8");
    require(std::ranges::none_of(match.prefixes, &std::string::empty), at / "prefix",
            "an empty prefix would match anything");
    require(match.prefixes.size() + match.ranges.size() <= 1000, at, "it can have at most 1000 prefixes and ranges");
    for (const std::string& range : match.ranges) {
        require(AddressRange::parse(range).has_value(), at / "cidr",
                std::format("\"{}\" is not a range such as 10.0.0.0/8 or 2001:db8::/32", range));
    }
}

void validateGroups(const RoutePolicy& route, const KeyPath& at) {
    require(route.groups.size() <= maxGroups, at, std::format("at most {} are allowed", maxGroups));
    std::set<std::string_view> names;
    for (std::size_t index = 0; index < route.groups.size(); ++index) {
        const GroupPolicy& group = route.groups[index];
        const KeyPath here = at / std::to_string(index);
        validate(group, route, here);
        require(names.insert(group.name).second, here / "name", "an earlier group has the same name");
        require(index == 0 || !route.groups[index - 1].match.empty(), here,
                "no request can reach this group, because the one before it has no match and takes them all");
    }
}

}  // namespace

void validateEndpoint(const std::string& endpoint, const KeyPath& at) {
    const auto scheme = endpoint.find("://");
    const std::string authority = authorityOf(endpoint);
    require(!authority.contains('@') || authority.find(':') > authority.rfind('@'), at,
            "an endpoint cannot hold a password, since every viewer can read it");
    require(scheme != std::string::npos && scheme > 0 && scheme + 3 < endpoint.size() && isPlainWord(endpoint), at,
            std::format("\"{}\" is not a URL such as http://127.0.0.1:9100", endpoint));
    require(endpoint.size() <= maxNameBytes, at, "an endpoint can be at most 200 bytes long");
}

void validate(const Weights& weights, const RoutePolicy& route, const KeyPath& at) {
    int total = 0;
    for (const auto& [pool, share] : weights) {
        requirePool(pool, route, at / pool);
        requireShare(share, Percent{0}, at / pool);
        total += share.tenths;
    }
    require(total == Percent::whole, at, std::format("must add up to 100, not {}", Percent::fromTenths(total).value()));
}

void validate(const GroupPolicy& group, const RoutePolicy& route, const KeyPath& at) {
    requireFlatName(group.name, at / "name");
    require(group.name != "default" || group.match.empty(), at / "name",
            "\"default\" is kept for the last group, which has no match");
    for (const auto& [attribute, match] : group.match) {
        requireName(attribute, at / "match" / attribute);
        validateMatch(match, at / "match" / attribute);
    }
    validate(group.weights, route, at / "weights");
}

void validatePlacement(const std::string& customer, const Placement& placement, const RoutePolicy& route,
                       const KeyPath& at) {
    requireName(customer, at);
    const bool impliedDefault =
        placement.group == "default" && (route.groups.empty() || !route.groups.back().match.empty());
    if (route.findGroup(placement.group) == nullptr && !impliedDefault) {
        std::vector<std::string> names;
        std::ranges::transform(route.groups, std::back_inserter(names), &GroupPolicy::name);
        throw InvalidValue{
            at, std::format("there is no group \"{}\"; {}", placement.group, suggest(placement.group, names))};
    }
}

void validate(const RoutePolicy& route, const KeyPath& at) {
    require(!route.pools.empty(), at / "pools", "a route needs at least one pool");
    for (const auto& [name, pool] : route.pools) {
        validatePool(name, pool, route, at / "pools" / name);
    }
    require(route.pools.contains(route.stable), at / "stable",
            std::format(R"(there is no pool "{0}"; set "stable" to the pool that normally serves ({1}))", route.stable,
                        suggest(route.stable, keysOf(route.pools))));
    if (route.candidate != RoutePolicy{}.candidate) {
        requirePool(route.candidate, route, at / "candidate");
    }
    require(route.candidate != route.stable, at / "candidate", "must differ from the stable pool");
    validateGroups(route, at / "groups");
    for (const auto& [customer, placement] : route.customers) {
        validatePlacement(customer, placement, route, at / "customers" / customer);
    }
    const VerdictPolicy& verdict = route.verdict;
    for (const auto& [share, key] : {std::pair{verdict.moreErrors, "more_errors"}, {verdict.slowerBy, "slower_by"}}) {
        require(share.tenths >= 100 && share.tenths <= 100'000, at / "verdict" / key, "must be from 10% to 10000%");
    }
    requireBetween(verdict.slowerByAtLeast, 0s, 1min, at / "verdict" / "slower_by_at_least");
}

}  // namespace switchyard
