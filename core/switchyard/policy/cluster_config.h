#pragma once

#include <switchyard/policy/quantities.h>

#include <filesystem>
#include <optional>
#include <vector>

namespace switchyard {

/// How to be let in by etcd or Redis, and whom to trust there.
struct LoginConfig {
    std::string user{};
    /// At most one of these two holds the password. A file is read at each login.
    std::string passwordEnv{};
    std::filesystem::path passwordFile{};
    /// PEM files: the authorities to trust instead of the system's, and a certificate to show.
    std::filesystem::path caFile{};
    std::filesystem::path cert{};
    std::filesystem::path key{};
    /// Lets the password go to another machine without TLS.
    bool allowClearText = false;

    [[nodiscard]] bool hasPassword() const { return !passwordEnv.empty() || !passwordFile.empty(); }
    bool operator==(const LoginConfig&) const = default;
};

struct EtcdConfig {
    /// The members' client URLs.
    std::vector<std::string> endpoints{};
    LoginConfig login{};
    /// Of every key. Agents with the same prefix are one fleet.
    std::string prefix = "/switchyard";
    /// Refuse to start without etcd, rather than use the overrides last known.
    bool required = false;
    Duration startWait = std::chrono::seconds{5};
    /// For one request to one member.
    Duration timeout = std::chrono::seconds{2};
    /// How often the overrides are read again, and the registration is renewed.
    Duration checkEvery = std::chrono::seconds{5};
    /// Where consoles reach this agent: a host or a URL, or the environment variable that holds one. By default the
    /// address that it listens on or, for every interface, the host name.
    std::string advertise{};
    std::string advertiseEnv{};
    bool operator==(const EtcdConfig&) const = default;
};

struct RedisConfig {
    /// `redis://HOST:PORT/DATABASE`, or `rediss://` for TLS.
    std::string url{};
    LoginConfig login{};
    /// Of every key.
    std::string prefix = "switchyard";
    /// An answer that takes longer counts as none.
    Duration timeout = std::chrono::milliseconds{250};
    /// Of each limit, for an instance that Redis has not given a share yet.
    Percent startShare{2};
    /// How long the others leave an instance its share once it has fallen silent.
    Duration holdShare = std::chrono::seconds{10};
    bool operator==(const RedisConfig&) const = default;
};

struct ClusterConfig {
    std::optional<EtcdConfig> etcd{};
    std::optional<RedisConfig> redis{};
    bool operator==(const ClusterConfig&) const = default;
};

}  // namespace switchyard
