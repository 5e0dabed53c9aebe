#include <switchyard/base/text.h>
#include <switchyard/policy/request_path.h>
#include <switchyard/policy/require.h>

#include <algorithm>
#include <format>

namespace switchyard {

using namespace checks;

namespace {

constexpr std::size_t mostPaths = 10'000;

bool consistsOf(std::string_view text, std::string_view besidesLettersAndDigits) {
    return !text.empty() && std::ranges::all_of(text, [&](char letter) {
        return std::isalnum(letter, std::locale::classic()) || besidesLettersAndDigits.contains(letter);
    });
}

void requireHeaderName(std::string_view name, const KeyPath& at) {
    require(consistsOf(name, "-_."), at, "expected the name of a header, such as x-staff");
}

bool isHttpUrl(std::string_view url) { return url.starts_with("http://") || url.starts_with("https://"); }

void validateFallback(const GatewayFallback& fallback, const KeyPath& at) {
    requireBetween(fallback.status, 200, 599, {at, "status"});
    require(fallback.body.empty() || (fallback.status != 204 && fallback.status != 304), {at, "body"},
            "an answer with this status has no body");
    require(fallback.body.size() <= std::size_t{1} << 20U, {at, "body"}, "can be at most 1 MiB");
    constexpr auto ours =
        std::to_array<std::string_view>({"content-length", "transfer-encoding", "connection", "x-switchyard-outcome"});
    for (const auto& [name, value] : fallback.headers) {
        const KeyPath here = at / "headers" / name;
        requireHeaderName(name, here);
        require(std::ranges::count(ours, lowerCased(name)) == 0, here, "the gateway sets this header itself");
        require(printable(value) == value, here, "a header cannot hold a line break or another control character");
    }
    for (const std::string& method : fallback.methods) {
        require(!method.empty() && method.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ-_") == std::string::npos,
                {at, "methods"}, std::format("expected methods in capitals, such as POST, not \"{}\"", method));
    }
}

void validateUrl(const std::string& url, const ListenAddress& listen, const KeyPath& at) {
    require(isHttpUrl(url), at, "expected a URL that begins with http:// or https://");
    validateEndpoint(url, at);
    require(url.find_first_of("?#") == std::string::npos, at, "the URL can have a path, but no query or fragment");
    const std::string place = url.substr(url.find("//") + 2);
    const std::string authority = place.substr(0, place.find('/'));
    const std::size_t colon = authority.find(':', authority.starts_with('[') ? authority.find(']') : 0);
    const std::string port = colon == std::string::npos ? "80" : authority.substr(colon + 1);
    require(authority.starts_with('[') ? parseIpAddress(authority).has_value()
                                       : consistsOf(authority.substr(0, colon), "-_."),
            at, "expected a host's name in ASCII, or an IP address");
    require(!port.empty() && port.size() <= 5 && port.find_first_not_of("0123456789") == std::string::npos &&
                std::stoi(port) <= 65'535,
            at, "expected a port up to 65535");
    const bool isLocal = listen.host == "localhost" || listen.host == "127.0.0.1" || listen.host == "0.0.0.0";
    for (const std::string& host :
         isLocal ? std::vector<std::string>{"localhost", "127.0.0.1"} : std::vector{listen.host}) {
        require(authority != std::format("{}:{}", host, listen.port), at, "this is the gateway's own address");
    }
}

void validateDestination(const GatewayPath& path, const GatewayConfig& gateway, const Policies& policies,
                         const KeyPath& at) {
    require(path.route.empty() != path.to.empty(), at, "needs exactly one of route and to");
    require(!path.resourceName().empty(), at,
            "needs a resource: the name under which its requests are guarded and shown");
    validateResourceName(path.resourceName(), at / "resource");
    if (path.route.empty()) {
        validateUrl(path.to, gateway.listen, at / "to");
        return;
    }
    const auto route = policies.routes.find(path.route);
    if (route == policies.routes.end()) {
        Place{at, "route"}.refuse(
            std::format("there is no route \"{}\"; {}", path.route, suggest(path.route, keysOf(policies.routes))));
    }
    for (const auto& [name, pool] : route->second.pools) {
        for (std::size_t index = 0; index < pool.endpoints.size(); ++index) {
            validateUrl(pool.endpoints[index], gateway.listen,
                        {"routes", path.route, "pools", name, "endpoints", std::to_string(index)});
        }
    }
}

/// Returns what tells it from other paths.
std::string validatePattern(const GatewayPath& path, const KeyPath& at) {
    const std::string_view name = std::string_view{path.host}.substr(path.host.starts_with("*.") ? 2 : 0);
    require(path.host.empty() || (consistsOf(name, "-_.") && !name.ends_with('.')), {at, "host"},
            "expected a name such as shop.example or *.shop.example, in ASCII and with no scheme or port");
    require(path.prefix.starts_with('/'), {at, "prefix"}, "must begin with /");
    require(!path.prefix.contains('*'), {at, "prefix"}, "needs no *: /pay also takes /pay/anything");
    const std::optional<RequestPath> read = readRequestPath(path.prefix);
    if (!read || read->onward != path.prefix || path.prefix.find_first_of("?#;") != std::string::npos) {
        Place{at, "prefix"}.refuse("expected a plain path such as /pay, with no query, parameters or dot segments");
    }
    return lowerCased(path.host) + matchKeyOf(*read);
}

/// A name that is not listed, but is nearly one that no path uses, would lose that one's guards.
void requireNoSlip(const std::string& name, std::span<const std::string_view> unused, const Policies& policies,
                   const KeyPath& at) {
    constexpr std::size_t mostCompared = 100;
    if (name.size() < 3 || unused.size() > mostCompared || policies.resources.contains(name) ||
        policies.routes.contains(name)) {
        return;
    }
    const std::string hint = suggest(name, unused);
    require(!hint.starts_with("did you mean"), {at, "resource"},
            std::format("\"{}\" is not under resources; {} If not, list it there.", name, hint));
}

void validatePaths(const GatewayConfig& gateway, const Policies& policies, const KeyPath& at) {
    require(!gateway.paths.empty(), at, "needs at least one, such as {prefix: /, resource: shop, to: URL}");
    require(gateway.paths.size() <= mostPaths, at, std::format("at most {} are allowed", mostPaths));
    std::set<std::string> patterns;
    ByName<std::string> routeOfResource;
    for (const auto& [name, route] : policies.routes) {
        routeOfResource.emplace(name, name);
    }
    std::vector<std::string_view> unused = keysOf(policies.resources);
    std::set<std::string_view> used;
    for (const GatewayPath& path : gateway.paths) {
        used.insert(path.resourceName());
    }
    std::erase_if(unused, [&used](std::string_view name) { return used.contains(name); });
    for (std::size_t index = 0; index < gateway.paths.size(); ++index) {
        const GatewayPath& path = gateway.paths[index];
        const KeyPath here = at / std::to_string(index);
        require(patterns.insert(validatePattern(path, here)).second, here,
                "an earlier path has the same host and prefix");
        validateDestination(path, gateway, policies, here);
        if (!path.route.empty()) {
            const std::string& followed = routeOfResource.emplace(path.resourceName(), path.route).first->second;
            require(followed == path.route, {here, "resource"},
                    std::format("a resource can follow only one route, and this one follows \"{}\"", followed));
        }
        requireNoSlip(path.resourceName(), unused, policies, here);
        if (path.fallback) {
            validateFallback(*path.fallback, here / "fallback");
        }
    }
}

}  // namespace

void validate(const GatewayConfig& gateway, const Policies& policies, const KeyPath& at) {
    using std::chrono::hours;
    using std::chrono::milliseconds;
    validate(gateway.listen, at / "listen");
    require(!gateway.tls || (!gateway.tls->cert.empty() && !gateway.tls->key.empty()), {at, "tls"},
            "needs both cert and key");
    for (const std::string& range : gateway.trusted) {
        require(AddressRange::parse(range).has_value(), {at, "trusted"},
                std::format("expected addresses or ranges such as 10.0.0.0/8, not \"{}\"", range));
    }
    for (const std::string& name : gateway.trustedHeaders) {
        requireHeaderName(name, at / "trusted_headers");
    }
    requireBetween(gateway.threads.value_or(1), 1, 256, {at, "threads"});
    requireBetween(gateway.maxConnections, 1, 1'000'000, {at, "max_connections"});
    requireBetween(gateway.clientTimeout, milliseconds{10}, hours{24}, {at, "client_timeout"});
    requireBetween(gateway.idleTimeout, milliseconds{10}, hours{24 * 366}, {at, "idle_timeout"});
    requireBetween(gateway.shutdownTimeout, milliseconds{0}, hours{24}, {at, "shutdown_timeout"});
    validatePaths(gateway, policies, at / "paths");
}

}  // namespace switchyard
