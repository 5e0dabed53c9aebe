#pragma once

#include <switchyard/service/service.h>

namespace switchyard::gateway {

/// An HTTP/1.1 proxy that guards what it passes on, with the service whose guards, routes and agent it uses.
/// It follows the config's file as the service does. Thread-safe.
class Gateway {
public:
    /// Returns once it listens. Throws `ConfigError` as `Service` does, and for a config with no `gateway`.
    explicit Gateway(const Config& config, const Environment& environment = {});
    Gateway(const Gateway&) = delete;
    Gateway& operator=(const Gateway&) = delete;
    /// Cuts off the requests that are left.
    ~Gateway();

    [[nodiscard]] Service& service() noexcept;
    /// Such as `http://127.0.0.1:8080`.
    [[nodiscard]] const std::string& url() const noexcept;

    /// Stops listening, and lets each connection end with its request. Returns the config's deadline for that.
    TimePoint drain();
    [[nodiscard]] bool isDrained() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace switchyard::gateway
