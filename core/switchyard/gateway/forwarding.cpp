#include <switchyard/gateway/forwarding.h>

#include <switchyard/base/text.h>

namespace switchyard::gateway {
namespace {

constexpr std::string_view webSocketLines = "Connection: Upgrade\r\nUpgrade: websocket\r\n";

void appendRequestLine(std::string& bytes, const Visit& visit, const Path& path, std::string_view base) {
    const std::string_view rest = withoutSegments(visit.path.onward, path.segmentsToStrip);
    const std::string_view joint = rest.empty() || rest.starts_with('/') ? "" : "/";
    net::appendAll(bytes, visit.head->method, " ", rest.empty() ? base : base.substr(0, base.find_last_not_of('/') + 1),
                   joint, rest, visit.query, " HTTP/1.1\r\n");
}

std::string throughGateway(const std::string& location, const Path& path, const net::Url& upstream) {
    const auto trimmed = [](const std::string& text) { return text.substr(0, text.find_last_not_of('/') + 1); };
    const std::string base =
        (upstream.tls ? "https://" : "http://") + upstream.authority + trimmed(upstream.target) + "/";
    // Two slashes would name another host.
    if (!location.starts_with(base) || location.find_first_of("/\\", base.size()) == base.size()) {
        return location;
    }
    return (path.config.stripPrefix ? trimmed(path.config.prefix) : "") + location.substr(base.size() - 1);
}

bool isPassedOn(const net::Header& header, HeaderKind kind, const Visit& visit, const Path& path,
                const GatewayConfig& gateway) {
    switch (kind) {
    case HeaderKind::EndToEnd:
        return !visit.connection.has(header.name) && visit.maySend(header.name, gateway);
    case HeaderKind::Pool:
        return visit.isTrusted && !path.route;
    case HeaderKind::ForwardedProto:
    case HeaderKind::ForwardedHost:
    case HeaderKind::Forwarding:
        return visit.isTrusted;
    default:
        return false;
    }
}

}  // namespace

void appendRequestHead(std::string& bytes, const Visit& visit, const Path& path, const GatewayConfig& gateway,
                       const net::Url& upstream) {
    appendRequestLine(bytes, visit, path, upstream.target);
    const bool keepsHost = path.config.keepHost.value_or(!upstream.tls) && !visit.authority.empty();
    net::appendHeader(bytes, "Host", keepsHost ? visit.authority : upstream.authority);

    std::string hops;
    bool hasProto = false;
    bool hasHost = visit.authority.empty();
    for (const net::Header& header : visit.head->headers) {
        const HeaderKind kind = kindOfHeader(header.name);
        if (isPassedOn(header, kind, visit, path, gateway)) {
            net::appendHeader(bytes, header.name, header.value);
            hasProto = hasProto || kind == HeaderKind::ForwardedProto;
            hasHost = hasHost || kind == HeaderKind::ForwardedHost;
        } else if (kind == HeaderKind::ForwardedFor && visit.isTrusted && !header.value.empty()) {
            hops.append(header.value).append(", ");
        }
    }
    net::appendHeader(bytes, "X-Forwarded-For", hops += visit.peer);
    if (!hasProto) {
        net::appendHeader(bytes, "X-Forwarded-Proto", gateway.tls ? "https" : "http");
    }
    if (!hasHost) {
        net::appendHeader(bytes, "X-Forwarded-Host", visit.authority);
    }
    if (visit.wantsWebSocket) {
        bytes += webSocketLines;
    }
}

std::string responseLinesOf(const net::Head& head, const Path& path, const net::Url& upstream) {
    const ConnectionOptions connection{head.headers};
    std::string lines;
    lines.reserve(512);
    for (const net::Header& header : head.headers) {
        const HeaderKind kind = kindOfHeader(header.name);
        if (header.name.size() == 8 && equalIgnoringCase(header.name, "Location")) {
            net::appendHeader(lines, header.name, throughGateway(header.value, path, upstream));
        } else if (kind != HeaderKind::HopByHop && kind != HeaderKind::Connection &&
                   kind != HeaderKind::ContentLength && !connection.has(header.name)) {
            net::appendHeader(lines, header.name, header.value);
        }
    }
    if (head.status == 101) {
        lines += webSocketLines;
    }
    return lines;
}

bool isEventStream(const net::Head& head) {
    constexpr std::string_view type = "text/event-stream";
    return equalIgnoringCase(net::headerValue(head.headers, "Content-Type").substr(0, type.size()), type);
}

}  // namespace switchyard::gateway
