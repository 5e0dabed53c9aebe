#pragma once

#include <switchyard/policy/cluster_config.h>
#include <switchyard/policy/gateway_config.h>

#include <filesystem>
#include <stdexcept>

namespace switchyard {

enum class Role : std::uint8_t { Viewer, Operator };

constexpr auto namesOf(Role /*tag*/) { return std::to_array<std::string_view>({"viewer", "operator"}); }

/// Exactly one of `env`, `file` and `sha256` says what the token is.
struct TokenConfig {
    /// Recorded as the author of changes.
    std::string name{};
    Role role = Role::Viewer;
    std::string env{};
    std::filesystem::path file{};
    std::string sha256{};
    bool operator==(const TokenConfig&) const = default;
};

/// A change leaves the audit trail when it passes either bound, unless its override is still stored.
struct AuditRetention {
    Duration keep = std::chrono::days{400};
    int maxChanges = 100'000;
    bool operator==(const AuditRetention&) const = default;
};

struct AgentConfig {
    ListenAddress listen{};
    /// Required off loopback. A client certificate is needed as well as a token, not in its place.
    std::optional<TlsConfig> tls{};
    /// By default under `XDG_STATE_HOME`, by service and instance.
    std::filesystem::path stateDir{};
    /// By default one operator token, made at first start in `<stateDir>/token`.
    std::vector<TokenConfig> tokens{};
    /// Allows plain HTTP off loopback, where a service mesh or a proxy provides TLS.
    bool tlsTerminatedElsewhere = false;
    AuditRetention audit{};
    bool operator==(const AgentConfig&) const = default;
};

/// Where alerts are posted. Exactly one of `url` and `urlEnv` is set.
struct ReceiverConfig {
    std::string url{};
    /// For a URL that is itself a secret.
    std::string urlEnv{};
    /// At most one of these two holds a bearer token.
    std::string tokenEnv{};
    std::filesystem::path tokenFile{};
    /// Trusted instead of the system's authorities.
    std::filesystem::path caFile{};
    bool operator==(const ReceiverConfig&) const = default;
};

struct AlertsConfig {
    std::vector<ReceiverConfig> webhooks{};
    std::vector<ReceiverConfig> alertmanagers{};
    /// Added to every alert.
    ByName<std::string> labels{};
    bool operator==(const AlertsConfig&) const = default;
};

/// For the guarded HTTP client, and for health checks.
struct ClientConfig {
    /// PEM files: the authorities to trust instead of the system's, and a certificate to show.
    std::filesystem::path caFile{};
    std::filesystem::path cert{};
    std::filesystem::path key{};
    /// For the name, the connection and TLS. At most half of an attempt's time goes to them, so that it can fail over.
    Duration connectTimeout = std::chrono::seconds{2};
    /// For an attempt that has no deadline of its own.
    Duration timeout = std::chrono::seconds{30};
    /// Of a response that is not streamed.
    std::int64_t maxBody = std::int64_t{64} << 20;
    bool operator==(const ClientConfig&) const = default;
};

/// What is protected, and how.
struct Policies {
    /// For resources that are not listed.
    ResourcePolicy defaults{};
    ByName<ResourcePolicy> resources{};
    ByName<RoutePolicy> routes{};

    [[nodiscard]] const ResourcePolicy& policyOf(std::string_view resource) const {
        const auto found = resources.find(resource);
        return found == resources.end() ? defaults : found->second;
    }
    bool operator==(const Policies&) const = default;
};

/// The file that a config was loaded from, and what it held then.
struct ConfigOrigin {
    std::filesystem::path file{};
    std::string text{};
};

struct Config {
    std::string service{};
    /// By default the host name and the agent's port.
    std::string instance{};
    /// Empty means no agent.
    std::optional<AgentConfig> agent = AgentConfig{};
    Policies policies{};
    AlertsConfig alerts{};
    ClientConfig client{};
    ClusterConfig cluster{};
    /// For `switchyard-gateway`. A `Service` only checks it.
    std::optional<GatewayConfig> gateway{};
    /// A `Service` reloads this file when it changes. Empty it to prevent that.
    ConfigOrigin origin{};

    /// Wherever they came from.
    bool operator==(const Config& other) const {
        return service == other.service && instance == other.instance && agent == other.agent &&
               policies == other.policies && alerts == other.alerts && client == other.client &&
               cluster == other.cluster && gateway == other.gateway;
    }
};

/// Bad config, or a start that it makes impossible. The message says where, and what would be right.
class ConfigError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace switchyard
