#pragma once

#include <switchyard/gateway/header_kind.h>
#include <switchyard/policy/gateway_config.h>
#include <switchyard/policy/request_path.h>
#include <switchyard/route/attributes.h>

#include <expected>

namespace switchyard::gateway {

/// Why a request is not even looked for among the paths.
struct Refusal {
    int status = 400;
    std::string_view detail;
};

/// What the gateway makes of a request's head. Its views are into the head and the peer's address.
struct Visit {
    const net::Head* head = nullptr;
    std::string_view peer{};
    bool isTrusted = false;
    /// The nearest address on the request's way that is not trusted, or else the first.
    std::string_view client{};
    /// As the client wrote it. Empty if an HTTP/1.0 client named none.
    std::string_view authority{};
    /// In lower case, without a port.
    std::string host{};
    RequestPath path{};
    /// With its `?`.
    std::string_view query{};
    ConnectionOptions connection{};
    bool wantsWebSocket = false;

    /// What a route may go by: the request's own facts and, if it is trusted, its headers.
    void listAttributes(std::vector<Attribute>& attributes) const;
    /// One of the request's own facts, or the value of a header. Empty if that is missing, repeated or not believed.
    [[nodiscard]] std::string_view keyNamed(std::string_view name, const GatewayConfig& gateway) const;
    /// Whether a header that only `trusted` addresses may send is kept.
    [[nodiscard]] bool maySend(std::string_view header, const GatewayConfig& gateway) const;

private:
    [[nodiscard]] std::array<Attribute, 4> facts() const;
};

[[nodiscard]] std::expected<Visit, Refusal> readVisit(const net::Head& head, std::string_view peer,
                                                      const std::vector<AddressRange>& trusted);

}  // namespace switchyard::gateway
