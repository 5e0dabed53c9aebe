#include <switchyard/gateway/visit.h>

#include <switchyard/base/text.h>

#include <algorithm>

namespace switchyard::gateway {
namespace {

constexpr std::size_t mostConnectionOptions = 32;

bool isAmong(const std::optional<IpAddress>& address, const std::vector<AddressRange>& ranges) {
    return address && std::ranges::any_of(ranges, [&](const AddressRange& range) { return range.contains(*address); });
}

std::string_view withoutPort(std::string_view authority) {
    if (authority.starts_with('[')) {
        return authority.substr(1, authority.find(']') - 1);
    }
    const std::size_t colon = authority.find(':');
    return colon == authority.rfind(':') ? authority.substr(0, colon) : authority;
}

// Only the end of the list was written by proxies that can be believed.
std::string_view clientBehind(const Visit& visit, const std::vector<AddressRange>& trusted) {
    std::string_view client = visit.peer;
    for (auto hops = itemsOf(visit.head->headers, "X-Forwarded-For"); !hops.empty(); hops.pop_back()) {
        const std::optional<IpAddress> address = parseIpAddress(hops.back());
        client = address ? withoutPort(hops.back()) : client;
        if (!isAmong(address, trusted)) {
            break;
        }
    }
    return client;
}

bool isAuthority(std::string_view text) {
    const std::string_view port =
        text.substr(std::min(text.size(), withoutPort(text).size() + (text.starts_with('[') ? 2 : 0)));
    const auto isAllowed = [&](char letter) {
        return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
               (letter >= '0' && letter <= '9') || letter == '.' || letter == '-' || letter == '_' ||
               (letter == ':' && text.starts_with('['));
    };
    return std::ranges::all_of(withoutPort(text), isAllowed) && (!text.starts_with('[') || parseIpAddress(text)) &&
           (port.empty() || (port.front() == ':' && port.find_first_not_of("0123456789", 1) == std::string_view::npos));
}

/// Takes the scheme and the authority off a target that has them, as one sent to a proxy does.
std::optional<std::string_view> takeAuthority(std::string_view& target) {
    for (const std::string_view scheme : {"http://", "https://"}) {
        if (!target.starts_with('/') && equalIgnoringCase(target.substr(0, scheme.size()), scheme)) {
            const std::string_view rest = target.substr(scheme.size());
            const std::string_view authority = rest.substr(0, rest.find_first_of("/?"));
            target = rest.substr(authority.size());
            return authority;
        }
    }
    return std::nullopt;
}

std::optional<Refusal> readPlace(Visit& visit) {
    const net::Head& head = *visit.head;
    const auto hosts = std::ranges::count_if(head.headers, [](const net::Header& header) {
        return header.name.size() == 4 && equalIgnoringCase(header.name, "Host");
    });
    std::string_view target = head.target;
    const std::optional<std::string_view> ofTarget = takeAuthority(target);
    visit.authority = ofTarget.value_or(net::headerValue(head.headers, "Host"));
    if (hosts > 1 || (hosts == 0 && head.isHttp11) || !isAuthority(visit.authority)) {
        return Refusal{400, "the request needs exactly one Host header, with a valid name"};
    }
    const std::string_view name = withoutPort(visit.authority);
    visit.host = lowerCased(name.substr(0, name.find_last_not_of('.') + 1));

    const std::string_view path = target.substr(0, target.find('?'));
    visit.query = target.substr(path.size());
    std::optional<RequestPath> read = readRequestPath(path.empty() && ofTarget ? "/" : path);
    if (!read || target.contains('#')) {
        return Refusal{400, "the path is malformed, or servers would read it in different ways"};
    }
    visit.path = std::move(*read);
    return std::nullopt;
}

}  // namespace

std::expected<Visit, Refusal> readVisit(const net::Head& head, std::string_view peer,
                                        const std::vector<AddressRange>& trusted) {
    if (head.method == "CONNECT") {
        return std::unexpected{Refusal{501, "the gateway makes no tunnels; send it plain requests"}};
    }
    Visit visit{.head = &head,
                .peer = peer,
                .isTrusted = isAmong(parseIpAddress(peer), trusted),
                .connection = ConnectionOptions{head.headers}};
    if (visit.connection.size() > mostConnectionOptions) {
        return std::unexpected{Refusal{431, "Connection can have at most 32 options"}};
    }
    if (const std::optional<Refusal> refusal = readPlace(visit)) {
        return std::unexpected{*refusal};
    }
    visit.client = visit.isTrusted ? clientBehind(visit, trusted) : peer;
    // No other protocol is switched to: one such as h2c would carry requests past the guards.
    visit.wantsWebSocket = visit.connection.has("upgrade") && head.isHttp11 && head.method == "GET" &&
                           equalIgnoringCase(net::headerValue(head.headers, "Upgrade"), "websocket");
    return visit;
}

std::array<Attribute, 4> Visit::facts() const {
    return {{{"client_address", client}, {"host", host}, {"path", path.plain}, {"method", head->method}}};
}

void Visit::listAttributes(std::vector<Attribute>& attributes) const {
    const std::array own = facts();
    attributes.assign(own.begin(), own.end());
    if (isTrusted) {
        for (const net::Header& header : head->headers) {
            attributes.push_back({header.name, header.value});
        }
    }
}

bool Visit::maySend(std::string_view header, const GatewayConfig& gateway) const {
    return isTrusted || std::ranges::none_of(gateway.trustedHeaders,
                                             [header](const std::string& name) { return namesHeader(header, name); });
}

std::string_view Visit::keyNamed(std::string_view name, const GatewayConfig& gateway) const {
    const std::array own = facts();
    if (const std::optional<std::string_view> fact = Attributes{own}.find(name)) {
        return *fact;
    }
    // Taken for a header, one of these would let a client choose its own address.
    constexpr auto likeAddress =
        std::to_array<std::string_view>({"client", "client_ip", "ip", "address", "remote_addr"});
    if (std::ranges::count(likeAddress, name) > 0) {
        return client;
    }
    const auto isNamed = [name](const net::Header& header) { return namesHeader(header.name, name); };
    // Of two, the upstream might go by the other.
    if (kindOfHeader(name) != HeaderKind::EndToEnd || !maySend(name, gateway) ||
        std::ranges::count_if(head->headers, isNamed) != 1) {
        return {};
    }
    return std::ranges::find_if(head->headers, isNamed)->value;
}

}  // namespace switchyard::gateway
