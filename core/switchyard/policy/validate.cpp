#include <switchyard/policy/validate.h>

#include <switchyard/base/text.h>
#include <switchyard/policy/require.h>

#include <algorithm>
#include <format>
#include <locale>
#include <set>

#include <arpa/inet.h>

namespace switchyard {

using namespace checks;

namespace {

void validateListen(const AgentConfig& agent, const KeyPath& at) {
    const std::string& host = agent.listen.host;
    validate(agent.listen, at);
    require(isLoopback(host) || agent.tls || agent.tlsTerminatedElsewhere, at,
            "off loopback, tokens would travel in clear; add tls: {cert: FILE, key: FILE}, or behind a service mesh "
            "tls: terminated_elsewhere");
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
    constexpr auto ours = std::to_array<std::string_view>(
        {"alertname", "service", "instance", "resource", "pool", "kind", "endpoint", "severity"});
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
    : ConfigError{printable(path.empty() ? problem : std::format("{}: {}", joinedBy(path, "."), problem))},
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
    require(!name.starts_with('/') && !name.ends_with('/') && !name.contains("//"), at,
            "names nest as page/fragment, with no empty part");
}

void validate(const Policies& policies) {
    validate(policies.defaults, {"defaults"});
    validateLinks({}, policies.defaults, policies, {"defaults"});
    require(policies.resources.size() <= maxResources, KeyPath{"resources"},
            std::format("at most {} are allowed", maxResources));
    for (const auto& [name, policy] : policies.resources) {
        validateResourceName(name, {"resources", name});
        validate(policy, {"resources", name});
        validateLinks(name, policy, policies, {"resources", name});
    }
    for (const auto& [name, route] : policies.routes) {
        requireFlatName(name, KeyPath{"routes", name});
        validate(route, {"routes", name});
    }
}

void validate(const ListenAddress& listen, const KeyPath& at) {
    const std::string& host = listen.host;
    in6_addr address{};
    require(inet_pton(AF_INET, host.c_str(), &address) == 1 || inet_pton(AF_INET6, host.c_str(), &address) == 1 ||
                host == "localhost",
            at, std::format("\"{}\" is not an IP address, such as 127.0.0.1, or 0.0.0.0 for every interface", host));
}

void validate(const ClientConfig& client, const KeyPath& at) {
    require(client.cert.empty() == client.key.empty(), at, "cert and key go together");
    requireBetween(client.connectTimeout, std::chrono::milliseconds{1}, std::chrono::hours{1}, {at, "connect_timeout"});
    requireBetween(client.timeout, std::chrono::milliseconds{1}, std::chrono::days{366}, {at, "timeout"});
    requireBetween(client.maxBody, 0, std::int64_t{1} << 40, {at, "max_body"});
}

void validate(const Config& config) {
    requireFlatName(config.service, KeyPath{"service"});
    if (!config.instance.empty()) {
        requireFlatName(config.instance, KeyPath{"instance"});
    }
    if (config.agent) {
        validateAgent(*config.agent, {"agent"});
    }
    validate(config.client, {"client"});
    validateAlerts(config.alerts, {"alerts"});
    validate(config.policies);
    validateCluster(config);
    if (config.gateway) {
        validate(*config.gateway, config.policies, {"gateway"});
    }
}

}  // namespace switchyard
