#include <switchyard/policy/validate.h>

#include <switchyard/base/text.h>

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <arpa/inet.h>

namespace switchyard {
namespace {

using namespace std::chrono_literals;

constexpr std::int64_t mostPermits = 1'000'000'000'000;

KeyPath operator/(KeyPath path, std::string_view key) {
    path.emplace_back(key);
    return path;
}

void require(bool holds, const KeyPath& at, std::string_view problem) {
    if (!holds) {
        throw InvalidValue{at, std::string{problem}};
    }
}

void requireBetween(std::int64_t value, std::int64_t lowest, std::int64_t highest, const KeyPath& at) {
    require(value >= lowest && value <= highest, at,
            fmt::format("must be from {} to {}, not {}", lowest, highest, value));
}

void requireBetween(Duration value, Duration lowest, Duration highest, const KeyPath& at) {
    require(value >= lowest && value <= highest, at,
            fmt::format("must be from {} to {}, not {}", formatDuration(lowest), formatDuration(highest),
                        formatDuration(value)));
}

void requireShare(Percent share, Percent lowest, const KeyPath& at) {
    require(share.tenths >= lowest.tenths && share.tenths <= Percent::whole, at,
            fmt::format("must be from {}% to 100%, not {}%", lowest.value(), share.value()));
}

void requireName(std::string_view name, const KeyPath& at) {
    require(!name.empty(), at, "a name is required");
    require(name.size() <= maxNameBytes, at, fmt::format("a name can be at most {} bytes long", maxNameBytes));
    require(isUtf8(name), at, "a name must be UTF-8");
    require(printable(name) == name, at, "a name cannot contain control characters");
    for (const std::string_view space : {" ", "\u00a0"}) {
        require(!name.starts_with(space) && !name.ends_with(space), at,
                "a name cannot begin or end with a space, nor with a no-break space");
    }
}

void requireFlatName(std::string_view name, const KeyPath& at) {
    requireName(name, at);
    require(name.find('/') == std::string_view::npos && name != "." && name != "..", at,
            R"(this name cannot contain "/" or be "." or "..")");
}

void requirePool(std::string_view pool, const RoutePolicy& route, const KeyPath& at) {
    if (!route.pools.contains(pool)) {
        throw InvalidValue{at, fmt::format("there is no pool \"{}\"; {}", pool, suggest(pool, keysOf(route.pools)))};
    }
}

void validateRetry(const RetryPolicy& retry, const KeyPath& at) {
    requireBetween(retry.attempts, 1, 100'000, at / "attempts");
    requireShare(retry.budget, Percent{0}, at / "budget");
    requireBetween(retry.backoff, 0s, 1h, at / "backoff");
    requireBetween(retry.maxBackoff, retry.backoff, 1h, at / "max_backoff");
}

void validatePool(const std::string& name, const PoolPolicy& pool, const RoutePolicy& route, const KeyPath& at) {
    requireFlatName(name, at);
    require(!pool.endpoints.empty(), at / "endpoints", "a pool needs at least one endpoint");
    for (std::size_t index = 0; index < pool.endpoints.size(); ++index) {
        const std::string& endpoint = pool.endpoints[index];
        const auto scheme = endpoint.find("://");
        require(scheme != std::string::npos && scheme > 0 && scheme + 3 < endpoint.size() && isUtf8(endpoint) &&
                    endpoint.find(' ') == std::string::npos && printable(endpoint) == endpoint,
                at / "endpoints" / std::to_string(index),
                fmt::format("\"{}\" is not a URL such as http://127.0.0.1:9100", endpoint));
    }
    if (!pool.backup.empty()) {
        requirePool(pool.backup, route, at / "backup");
        require(pool.backup != name, at / "backup", "a pool cannot be its own backup");
    }
}

void validateGroups(const RoutePolicy& route, const KeyPath& at) {
    std::set<std::string_view> names;
    for (std::size_t index = 0; index < route.groups.size(); ++index) {
        const GroupPolicy& group = route.groups[index];
        const KeyPath here = at / std::to_string(index);
        requireFlatName(group.name, here / "name");
        require(names.insert(group.name).second, here / "name", "an earlier group has the same name");
        require(group.name != "default" || group.match.empty(), here / "name",
                "\"default\" is kept for the last group, which has no match");
        require(index == 0 || !route.groups[index - 1].match.empty(), here,
                "no request can reach this group, because the one before it has no match and takes them all");
        for (const auto& [attribute, values] : group.match) {
            requireName(attribute, here / "match" / attribute);
            require(!values.empty(), here / "match" / attribute, "needs at least one value");
            require(std::ranges::all_of(values, isUtf8), here / "match" / attribute, "values must be UTF-8");
        }
        validate(group.weights, route, here / "weights");
    }
}

void validateRoute(const RoutePolicy& route, const KeyPath& at) {
    require(!route.pools.empty(), at / "pools", "a route needs at least one pool");
    for (const auto& [name, pool] : route.pools) {
        validatePool(name, pool, route, at / "pools" / name);
    }
    require(route.pools.contains(route.stable), at / "stable",
            fmt::format(R"(there is no pool "{0}"; set "stable" to the pool that normally serves ({1}))", route.stable,
                        suggest(route.stable, keysOf(route.pools))));
    if (route.candidate != RoutePolicy{}.candidate) {
        requirePool(route.candidate, route, at / "candidate");
    }
    require(route.candidate != route.stable, at / "candidate", "must differ from the stable pool");
    validateGroups(route, at / "groups");
}

void validateListen(const AgentConfig& agent, const KeyPath& at) {
    const std::string& host = agent.listen.host;
    in_addr v4{};
    in6_addr v6{};
    const bool isV4 = inet_pton(AF_INET, host.c_str(), &v4) == 1;
    const bool isV6 = inet_pton(AF_INET6, host.c_str(), &v6) == 1;
    require(isV4 || isV6 || host == "localhost", at, fmt::format("\"{}\" is not an IP address", host));
    const bool loopback =
        host == "localhost" || (isV4 && host.starts_with("127.")) || (isV6 && IN6_IS_ADDR_LOOPBACK(&v6));
    require(loopback || agent.tls, at, "off loopback, tokens would travel in clear; add tls: {cert: FILE, key: FILE}");
}

void validateAgent(const AgentConfig& agent, const KeyPath& at) {
    validateListen(agent, at / "listen");
    if (agent.tls) {
        require(!agent.tls->cert.empty() && !agent.tls->key.empty(), at / "tls", "needs both cert and key");
    }
    std::set<std::string_view> names;
    for (std::size_t index = 0; index < agent.tokens.size(); ++index) {
        const TokenConfig& token = agent.tokens[index];
        const KeyPath here = at / "tokens" / std::to_string(index);
        requireName(token.name, here / "name");
        require(names.insert(token.name).second, here / "name", "an earlier token has the same name");
        require(std::ranges::count(std::array{token.env.empty(), token.file.empty(), token.sha256.empty()}, false) == 1,
                here, "needs exactly one of env, file and sha256");
        require(token.sha256.empty() || (token.sha256.size() == 64 &&
                                         token.sha256.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos),
                here / "sha256", "must be 64 hexadecimal digits");
    }
}

}  // namespace

InvalidValue::InvalidValue(KeyPath path, std::string problem)
    : ConfigError{printable(path.empty() ? problem : fmt::format("{}: {}", fmt::join(path, "."), problem))},
      path_{std::move(path)},
      problem_{std::move(problem)} {}

void validateResourceName(std::string_view name, const KeyPath& at) {
    requireName(name, at);
    require(!name.starts_with('/') && !name.ends_with('/') && name.find("//") == std::string_view::npos, at,
            "names nest as page/fragment, with no empty part");
}

void validate(const LimitPolicy& limit, const KeyPath& at) {
    requireBetween(limit.rate.permits, 0, mostPermits, at / "rate");
    requireBetween(limit.rate.per, 1ms, 24h * 31, at / "rate");
    requireBetween(limit.maxWait, 0s, 1h, at / "max_wait");
    if (limit.burst) {
        requireBetween(*limit.burst, 1, mostPermits, at / "burst");
    }
    if (limit.algorithm != LimitAlgorithm::TokenBucket) {
        require(!limit.burst, at / "burst", "needs algorithm: token_bucket");
        require(limit.maxWait == 0s, at / "max_wait", "needs algorithm: token_bucket");
    }
}

void validate(const BreakerPolicy& breaker, const KeyPath& at) {
    requireBetween(breaker.window, 10ms, 24h, at / "window");
    requireBetween(breaker.minCalls, 1, 1'000'000'000, at / "min_calls");
    if (breaker.failureRate) {
        requireShare(*breaker.failureRate, Percent{0.1}, at / "failure_rate");
    }
    if (breaker.consecutiveFailures) {
        requireBetween(*breaker.consecutiveFailures, 1, 1'000'000'000, at / "consecutive_failures");
    }
    requireBetween(breaker.openFor, 1ms, 24h, at / "open_for");
    requireBetween(breaker.probes, 1, 10'000, at / "probes");
    requireBetween(breaker.probeTimeout, 1ms, 24h, at / "probe_timeout");
}

void validate(const RingPolicy& ring, const KeyPath& at) { requireBetween(ring.size, 4, 60, at / "slots"); }

void validate(const ResourcePolicy& policy, const KeyPath& at) {
    if (!policy.calls.empty()) {
        requireName(policy.calls, at / "calls");
    }
    require(policy.whenDegraded.size() <= 2000 && isUtf8(policy.whenDegraded), at / "when_degraded",
            "must be at most 2000 bytes of UTF-8");
    if (policy.timeout) {
        requireBetween(*policy.timeout, 1us, 24h, at / "timeout");
    }
    if (policy.limit) {
        validate(*policy.limit, at / "limit");
    }
    if (policy.bulkhead) {
        requireBetween(policy.bulkhead->concurrency, 1, 1'000'000, at / "bulkhead" / "concurrency");
    }
    if (policy.breaker) {
        validate(*policy.breaker, at / "breaker");
    }
    if (policy.retry) {
        validateRetry(*policy.retry, at / "retry");
    }
    validate(policy.ring, at / "ring");
}

void validate(const Weights& weights, const RoutePolicy& route, const KeyPath& at) {
    int total = 0;
    for (const auto& [pool, share] : weights) {
        requirePool(pool, route, at / pool);
        requireShare(share, Percent{0}, at / pool);
        total += share.tenths;
    }
    require(total == Percent::whole, at, fmt::format("must add up to 100, not {}", Percent::fromTenths(total).value()));
}

void validate(const Policies& policies) {
    validate(policies.defaults, {"defaults"});
    require(policies.resources.size() <= maxResources, {"resources"},
            fmt::format("at most {} are allowed", maxResources));
    for (const auto& [name, policy] : policies.resources) {
        validateResourceName(name, {"resources", name});
        validate(policy, {"resources", name});
    }
    for (const auto& [name, route] : policies.routes) {
        requireFlatName(name, {"routes", name});
        validateRoute(route, {"routes", name});
    }
}

void validate(const Config& config) {
    requireFlatName(config.service, {"service"});
    if (!config.instance.empty()) {
        requireFlatName(config.instance, {"instance"});
    }
    if (config.agent) {
        validateAgent(*config.agent, {"agent"});
    }
    validate(config.policies);
}

}  // namespace switchyard
