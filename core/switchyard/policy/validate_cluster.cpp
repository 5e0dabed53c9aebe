#include <switchyard/policy/require.h>

#include <algorithm>
#include <regex>

namespace switchyard {

using namespace std::chrono_literals;
using namespace checks;

namespace {

struct ServerAddress {
    bool tls = false;
    std::string host;
};

// The URL is never quoted, since it may hold a password.
ServerAddress requireServer(const std::string& url, const std::string& scheme, const std::string& pathPattern, Place at,
                            std::string_view expectation) {
    constexpr std::size_t longest = 300;
    require(!url.contains('@'), at, "a URL cannot hold a password; use password_env or password_file");
    const std::regex shape{scheme + R"((s?)://(?:([\w.-]+)|\[([0-9a-fA-F:.]+)\])(?::([1-9]\d{0,4}))?)" + pathPattern};
    std::smatch parts;
    require(url.size() <= longest && std::regex_match(url, parts, shape) &&
                (!parts[4].matched || std::stoi(parts[4]) <= UINT16_MAX),
            at, expectation);
    return {parts[1].length() > 0, parts[2].str() + parts[3].str()};
}

void validateLogin(const LoginConfig& login, const ServerAddress& server, const KeyPath& at) {
    requireVariable(login.passwordEnv, {at, "password_env"});
    require(login.passwordEnv.empty() || login.passwordFile.empty(), at,
            "can have password_env or password_file, not both");
    require(login.user.empty() || login.hasPassword(), {at, "user"}, "needs password_env or password_file");
    require(login.cert.empty() == login.key.empty(), at, "cert and key go together");
    require(server.tls || (login.caFile.empty() && login.cert.empty()), at,
            "ca_file and cert are for TLS, which the URL does not ask for");
    require(!login.hasPassword() || server.tls || isLoopback(server.host) || login.allowClearText, at,
            "the password would cross the network in clear; use TLS, or add allow_clear_text: true");
}

void validateEtcd(const EtcdConfig& etcd, const KeyPath& at) {
    require(!etcd.endpoints.empty() && etcd.endpoints.size() <= 16, {at, "endpoints"}, "expected 1 to 16 URLs");
    for (std::size_t index = 0; index < etcd.endpoints.size(); ++index) {
        validateLogin(etcd.login,
                      requireServer(etcd.endpoints[index], "http", "/?", at / "endpoints" / std::to_string(index),
                                    "expected one member's URL, such as https://etcd-1:2379"),
                      at);
    }
    require(!etcd.login.hasPassword() || !etcd.login.user.empty(), at, "a password needs a user");
    requireName(etcd.prefix, {at, "prefix"});
    requireBetween(etcd.startWait, 0s, 10min, {at, "start_wait"});
    requireBetween(etcd.timeout, 10ms, 30s, {at, "timeout"});
    requireBetween(etcd.checkEvery, 100ms, 10min, {at, "check_every"});
    requireVariable(etcd.advertiseEnv, {at, "advertise_env"});
    require(etcd.advertise.empty() || etcd.advertiseEnv.empty(), at, "can have advertise or advertise_env, not both");
}

void validateRedis(const RedisConfig& redis, const KeyPath& at) {
    validateLogin(redis.login,
                  requireServer(redis.url, "redis", R"((/\d{0,5})?)", {at, "url"},
                                "expected a URL such as redis://cache:6379, or rediss:// for TLS"),
                  at);
    requireName(redis.prefix, {at, "prefix"});
    requireBetween(redis.timeout, 1ms, 500ms, {at, "timeout"});
    requireShare(redis.startShare, Percent{0}, {at, "start_share"});
    requireBetween(redis.holdShare, 0s, 24h, {at, "hold_share"});
}

void requireOwnLimit(const ResourcePolicy& policy, const KeyPath& at) {
    require(!policy.hasFleetLimit(), at / "limit" / "scope", needsRedis);
}

}  // namespace

void validateCluster(const Config& config) {
    if (config.cluster.etcd) {
        const KeyPath at{"cluster", "etcd"};
        require(config.agent.has_value(), at, "needs the agent, which keeps and applies overrides");
        validateEtcd(*config.cluster.etcd, at);
    }
    if (config.cluster.redis) {
        validateRedis(*config.cluster.redis, {"cluster", "redis"});
        return;
    }
    requireOwnLimit(config.policies.defaults, {"defaults"});
    for (const auto& [name, policy] : config.policies.resources) {
        requireOwnLimit(policy, {"resources", name});
    }
}

}  // namespace switchyard
