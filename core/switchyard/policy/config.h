#pragma once

#include <switchyard/policy/route_policy.h>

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

/// PEM files.
struct TlsConfig {
    std::filesystem::path cert{};
    std::filesystem::path key{};
    bool operator==(const TlsConfig&) const = default;
};

struct ListenAddress {
    /// An IP address, or `localhost`.
    std::string host = "127.0.0.1";
    /// 0 picks a free one.
    std::uint16_t port = 7700;
    bool operator==(const ListenAddress&) const = default;
};

struct AgentConfig {
    ListenAddress listen{};
    /// Required off loopback.
    std::optional<TlsConfig> tls{};
    /// By default under `XDG_STATE_HOME`, by service and instance.
    std::filesystem::path stateDir{};
    /// By default one operator token, made at first start in `<stateDir>/token`.
    std::vector<TokenConfig> tokens{};
    bool operator==(const AgentConfig&) const = default;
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

struct Config {
    std::string service{};
    /// By default the host name and the agent's port.
    std::string instance{};
    /// Empty means no agent.
    std::optional<AgentConfig> agent = AgentConfig{};
    Policies policies{};
    bool operator==(const Config&) const = default;
};

/// Bad config, or a start that it makes impossible. The message says where, and what would be right.
class ConfigError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace switchyard
