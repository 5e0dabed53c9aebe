#pragma once

#include <switchyard/policy/listen_config.h>
#include <switchyard/policy/route_policy.h>

namespace switchyard {

/// Is sent in place of the gateway's own answers.
struct GatewayFallback {
    int status = 200;
    std::string body{};
    ByName<std::string> headers{};
    /// With a status below 400, it is only for GET, HEAD and these.
    std::vector<std::string> methods{};
    bool operator==(const GatewayFallback&) const = default;
};

struct GatewayPath {
    /// A name, `*.name`, or empty for any.
    std::string host{};
    /// Of whole segments.
    std::string prefix = "/";
    /// By default, the one named like the route.
    std::string resource{};
    /// Exactly one of these two says where requests go.
    std::string route{};
    std::string to{};
    bool stripPrefix = false;
    /// Whether the upstream gets the client's Host. By default it does, unless it is reached over TLS.
    std::optional<bool> keepHost{};
    /// Its responses may go on for ever, as an event stream does.
    bool stream = false;
    std::optional<GatewayFallback> fallback{};

    [[nodiscard]] const std::string& resourceName() const noexcept { return resource.empty() ? route : resource; }
    bool operator==(const GatewayPath&) const = default;
};

struct GatewayConfig {
    /// The value of `accessLog` that means standard output.
    static constexpr std::string_view standardOutput = "stdout";

    ListenAddress listen{.port = 8080};
    std::optional<TlsConfig> tls{};
    /// Address ranges whose group, pool, deadline and forwarding headers are believed.
    std::vector<std::string> trusted{"127.0.0.0/8", "::1"};
    /// Further headers that are removed from the requests of anyone else.
    std::vector<std::string> trustedHeaders{};
    /// By default one for each processor, up to four.
    std::optional<int> threads{};
    std::optional<std::filesystem::path> accessLog{};
    int maxConnections = 8192;
    Duration clientTimeout = std::chrono::seconds{30};
    /// For a kept connection, an event stream or a WebSocket.
    Duration idleTimeout = std::chrono::minutes{5};
    Duration shutdownTimeout = std::chrono::seconds{25};
    std::vector<GatewayPath> paths{};
    bool operator==(const GatewayConfig&) const = default;
};

}  // namespace switchyard
