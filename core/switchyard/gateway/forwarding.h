#pragma once

#include <switchyard/gateway/path_table.h>
#include <switchyard/gateway/visit.h>
#include <switchyard/net/url.h>
#include <switchyard/route/context.h>

// What of a head is passed on.
namespace switchyard::gateway {

/// Appends the request line and the headers, but not those of framing or the empty line.
void appendRequestHead(std::string& bytes, const Visit& visit, const Path& path, const GatewayConfig& gateway,
                       const net::Url& upstream);

/// The header lines, without those of framing. A `Location` at the upstream's own address leads to the gateway.
[[nodiscard]] std::string responseLinesOf(const net::Head& head, const Path& path, const net::Url& upstream);

[[nodiscard]] bool isEventStream(const net::Head& head);

}  // namespace switchyard::gateway
