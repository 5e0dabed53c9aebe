#include <switchyard/net/url.h>

#include <boost/url/parse.hpp>
#include <boost/url/url_view.hpp>

namespace switchyard::net {

std::optional<Url> parseUrl(std::string_view text) {
    using Scheme = boost::urls::scheme;
    const auto url = boost::urls::parse_absolute_uri(text);
    if (!url || (url->scheme_id() != Scheme::http && url->scheme_id() != Scheme::https) ||
        url->encoded_host().empty()) {
        return std::nullopt;
    }
    const bool tls = url->scheme_id() == Scheme::https;
    const std::uint16_t usualPort = tls ? 443 : 80;
    return Url{.tls = tls,
               .host = url->host_address(),
               .port = url->has_port() ? url->port_number() : usualPort,
               .authority = std::string{url->encoded_host_and_port()},
               .target = (url->encoded_path().empty() ? "/" : "") + std::string{url->encoded_target()},
               .hasUserInfo = url->has_userinfo()};
}

std::string urlOf(bool tls, const std::string& host, std::uint16_t port) {
    return (tls ? "https://" : "http://") + (!host.contains(':') ? host : "[" + host + "]") + ":" +
           std::to_string(port);
}

std::string Target::parameter(std::string_view name) const {
    const auto found = query.find(name);
    return found == query.end() ? "" : found->second;
}

std::optional<Target> parseTarget(std::string_view text) {
    const auto url = boost::urls::parse_origin_form(text);
    if (!url) {
        return std::nullopt;
    }
    Target target;
    for (const std::string& segment : url->segments()) {
        target.segments.push_back(segment);
    }
    for (const auto& parameter : url->params()) {
        target.query.emplace(parameter.key, parameter.value);
    }
    return target;
}

}  // namespace switchyard::net
