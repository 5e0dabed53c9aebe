#pragma once

#include <switchyard/gateway/access_log.h>
#include <switchyard/net/http_message.h>
#include <switchyard/policy/request_path.h>
#include <switchyard/service/service.h>

#include <atomic>

namespace switchyard::gateway {

/// A path of the config, with what it names looked up.
struct Path {
    GatewayPath config;
    Guard guard;
    std::optional<Route> route{};
    std::optional<net::Response> fallback{};
    std::size_t segmentsToStrip = 0;
    /// When an event last said that its upstream cannot be reached.
    std::unique_ptr<std::atomic<TimePoint>> complainedAt = std::make_unique<std::atomic<TimePoint>>(TimePoint::min());
};

/// All that requests go by under one version of the config. Immutable.
class PathTable {
public:
    /// The config must be valid, and in force in the service.
    PathTable(GatewayConfig config, ClientConfig client, Service& service, std::shared_ptr<AccessLog> log);

    /// The most specific host that has a matching prefix, and there the longest. Null if there is none.
    [[nodiscard]] const Path* find(std::string_view host, const RequestPath& path) const;

    [[nodiscard]] const GatewayConfig& config() const noexcept { return config_; }
    [[nodiscard]] const ClientConfig& client() const noexcept { return client_; }
    [[nodiscard]] const std::vector<AddressRange>& trusted() const noexcept { return trusted_; }
    /// May be null.
    [[nodiscard]] AccessLog* log() const noexcept { return log_.get(); }

private:
    [[nodiscard]] const Path* findAt(std::string_view host, std::string_view key) const;

    GatewayConfig config_;
    ClientConfig client_;
    std::vector<AddressRange> trusted_;
    std::shared_ptr<AccessLog> log_;
    /// By host, with `.name` for `*.name`, and then by key.
    ByName<ByName<Path>> paths_;
    std::size_t longestKey_ = 0;
};

}  // namespace switchyard::gateway
