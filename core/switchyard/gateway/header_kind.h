#pragma once

#include <switchyard/net/http_message.h>

namespace switchyard::gateway {

/// What a proxy has to do with a header.
enum class HeaderKind : std::uint8_t {
    EndToEnd,
    /// It concerns one connection, and is not passed on.
    HopByHop,
    Connection,
    Host,
    ContentLength,
    Pool,
    Deadline,
    ForwardedFor,
    ForwardedProto,
    ForwardedHost,
    /// Any other that says where a request came from.
    Forwarding
};

[[nodiscard]] HeaderKind kindOfHeader(std::string_view name);

/// Ignores case. Takes `_` for `-` too, as many frameworks do.
[[nodiscard]] bool namesHeader(std::string_view name, std::string_view wanted);

/// The comma-separated items of every header of that name, in order.
[[nodiscard]] std::vector<std::string_view> itemsOf(const net::Headers& headers, std::string_view name);

/// The options of a message's Connection headers, which also name further headers that are not passed on.
class ConnectionOptions {
public:
    ConnectionOptions() = default;
    explicit ConnectionOptions(const net::Headers& headers) : options_{itemsOf(headers, "Connection")} {}

    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] std::size_t size() const noexcept { return options_.size(); }

private:
    std::vector<std::string_view> options_;
};

}  // namespace switchyard::gateway
