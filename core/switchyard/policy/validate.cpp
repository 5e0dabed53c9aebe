#include <switchyard/policy/validate.h>

#include <switchyard/base/text.h>
#include <switchyard/policy/require.h>

#include <fmt/format.h>

#include <algorithm>
#include <locale>
#include <set>

#include <arpa/inet.h>

namespace switchyard {

using namespace checks;

namespace {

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

void validatePool(const std::string& name, const PoolPolicy& pool, const RoutePolicy& route, const KeyPath& at) {
    requireFlatName(name, at);
    require(!pool.endpoints.empty(), at / "endpoints", "a pool needs at least one endpoint");
    for (std::size_t index = 0; index < pool.endpoints.size(); ++index) {
        const std::string& endpoint = pool.endpoints[index];
        const auto scheme = endpoint.find("://");
        const std::string authority =
            scheme == std::string::npos ? "" : endpoint.substr(scheme + 3, endpoint.find('/', scheme + 3) - scheme - 3);
        require(authority.find('@') == std::string::npos || authority.find(':') > authority.rfind('@'),
                at / "endpoints" / std::to_string(index),
                "an endpoint cannot hold a password, since every viewer can read it");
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

bool isIdentifier(std::string_view name) {
    const auto& ascii = std::locale::classic();
    return !name.empty() && !std::isdigit(name.front(), ascii) &&
           std::ranges::all_of(name, [&](char letter) { return std::isalnum(letter, ascii) || letter == '_'; });
}

void validateListen(const AgentConfig& agent, const KeyPath& at) {
    const std::string& host = agent.listen.host;
    in6_addr address{};
    require(inet_pton(AF_INET, host.c_str(), &address) == 1 || inet_pton(AF_INET6, host.c_str(), &address) == 1 ||
                host == "localhost",
            at, fmt::format("\"{}\" is not an IP address", host));
    require(isLoopback(host) || agent.tls || agent.tlsTerminatedElsewhere, at,
            "off loopback, tokens would travel in clear; add tls: {cert: FILE, key: FILE}, or behind a service mesh "
            "tls: terminated_elsewhere");
}

// Later errors name the variable, so a secret written here by mistake must get no further.
void requireVariable(const std::string& name, const KeyPath& at) {
    constexpr std::size_t longest = 60;
    require(name.size() <= longest && (name.empty() || isIdentifier(name)), at,
            "expected the name of an environment variable, not its value");
}

void validateReceivers(const std::vector<ReceiverConfig>& receivers, const KeyPath& at) {
    require(receivers.size() <= 16, at, "at most 16 are allowed");
    for (std::size_t index = 0; index < receivers.size(); ++index) {
        const ReceiverConfig& receiver = receivers[index];
        const KeyPath here = at / std::to_string(index);
        require(receiver.url.empty() != receiver.urlEnv.empty(), here, "needs exactly one of url and url_env");
        require(receiver.url.empty() || receiver.url.starts_with("http://") || receiver.url.starts_with("https://"),
                here, "expected a URL that begins with http:// or https://");
        requireVariable(receiver.urlEnv, here / "url_env");
        requireVariable(receiver.tokenEnv, here / "token_env");
        require(receiver.tokenEnv.empty() || receiver.tokenFile.empty(), here,
                "can have token_env or token_file, not both");
    }
}

void validateAlerts(const AlertsConfig& alerts, const KeyPath& at) {
    validateReceivers(alerts.webhooks, at / "webhook");
    validateReceivers(alerts.alertmanagers, at / "alertmanager");
    constexpr auto ours =
        std::to_array<std::string_view>({"alertname", "service", "instance", "resource", "pool", "kind", "severity"});
    for (const auto& [name, value] : alerts.labels) {
        const KeyPath here = at / "labels" / name;
        require(isIdentifier(name) && !name.starts_with('_'), here,
                "a label's name is an ASCII letter, then letters, digits and _");
        require(std::ranges::count(ours, name) == 0, here, "Switchyard sets this label itself");
        requireName(value, here);
    }
}

void validateAgent(const AgentConfig& agent, const KeyPath& at) {
    validateListen(agent, at / "listen");
    if (agent.tls) {
        require(!agent.tls->cert.empty() && !agent.tls->key.empty(), at / "tls", "needs both cert and key");
        require(!agent.tlsTerminatedElsewhere, at / "tls",
                "cannot both have a certificate and be terminated elsewhere");
    }
    requireBetween(agent.audit.keep, std::chrono::days{1}, std::chrono::days{36'600}, at / "audit" / "keep");
    requireBetween(agent.audit.maxChanges, 100, 10'000'000, at / "audit" / "max_changes");
    std::set<std::string_view> names;
    for (std::size_t index = 0; index < agent.tokens.size(); ++index) {
        const TokenConfig& token = agent.tokens[index];
        const KeyPath here = at / "tokens" / std::to_string(index);
        requireName(token.name, here / "name");
        require(names.insert(token.name).second, here / "name", "an earlier token has the same name");
        require(std::ranges::count(std::array{token.env.empty(), token.file.empty(), token.sha256.empty()}, false) == 1,
                here, "needs exactly one of env, file and sha256");
        requireVariable(token.env, here / "env");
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

bool isLoopback(const std::string& host) {
    in_addr v4{};
    in6_addr v6{};
    return host == "localhost" || (inet_pton(AF_INET, host.c_str(), &v4) == 1 && host.starts_with("127.")) ||
           (inet_pton(AF_INET6, host.c_str(), &v6) == 1 && IN6_IS_ADDR_LOOPBACK(&v6));
}

void validateResourceName(std::string_view name, const KeyPath& at) {
    requireName(name, at);
    require(!name.starts_with('/') && !name.ends_with('/') && name.find("//") == std::string_view::npos, at,
            "names nest as page/fragment, with no empty part");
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
    validateLinks({}, policies.defaults, policies, {"defaults"});
    require(policies.resources.size() <= maxResources, KeyPath{"resources"},
            fmt::format("at most {} are allowed", maxResources));
    for (const auto& [name, policy] : policies.resources) {
        validateResourceName(name, {"resources", name});
        validate(policy, {"resources", name});
        validateLinks(name, policy, policies, {"resources", name});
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
    validateAlerts(config.alerts, {"alerts"});
    validate(config.policies);
}

}  // namespace switchyard
