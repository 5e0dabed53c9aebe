#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace switchyard::net {

struct Url {
    bool tls = false;
    std::string host;
    std::uint16_t port = 0;
    /// For the Host header.
    std::string authority;
    /// Path and query, still encoded.
    std::string target;
    bool hasUserInfo = false;
};

/// Empty unless it is an `http` or `https` URL.
[[nodiscard]] std::optional<Url> parseUrl(std::string_view text);

[[nodiscard]] std::string urlOf(bool tls, const std::string& host, std::uint16_t port);

/// A request's target, decoded.
struct Target {
    std::vector<std::string> segments;
    std::map<std::string, std::string, std::less<>> query;

    [[nodiscard]] std::string parameter(std::string_view name) const;
};

[[nodiscard]] std::optional<Target> parseTarget(std::string_view text);

}  // namespace switchyard::net
