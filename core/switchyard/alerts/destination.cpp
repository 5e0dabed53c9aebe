#include <switchyard/alerts/destination.h>

#include <switchyard/control/secrets.h>
#include <switchyard/net/url.h>
#include <switchyard/policy/validate.h>

#include <format>

namespace switchyard {

Destination::Destination(Kind kind, ReceiverConfig config) : kind_{kind}, config_{std::move(config)} {
    const std::string key = kind == Kind::Webhook ? "webhook" : "alertmanager";
    const auto refuse = [&key](std::string_view problem) {
        return ConfigError{std::format("alerts.{}: {}", key, problem)};
    };
    url_ = config_.urlEnv.empty() ? config_.url : readSecret("alerts." + key, config_.urlEnv, {});
    const auto url = net::parseUrl(url_);
    if (!url || url->port == 0) {
        throw refuse("expected a URL such as https://alerts.example:9093");
    }
    if (url->hasUserInfo) {
        throw refuse("the URL cannot hold a name or a password; use token_env or token_file");
    }
    if (!url->tls && !isLoopback(url->host) && !(config_.tokenEnv.empty() && config_.tokenFile.empty())) {
        throw refuse(std::format("the token would cross the network to {} in clear; use https", url->authority));
    }
    name_ = std::format("the {} at {}", key, url->authority);
    if (constexpr std::string_view path = "/api/v2/alerts"; kind == Kind::Alertmanager && !url_.ends_with(path)) {
        url_.erase(url_.find_last_not_of('/') + 1).append(path);
    }
    trust_ = url->tls ? net::makeClientTls(config_.caFile) : nullptr;
}

std::vector<Destination> Destination::allOf(const AlertsConfig& config) {
    std::vector<Destination> all;
    for (const auto& [kind, receivers] :
         {std::pair{Kind::Webhook, &config.webhooks}, {Kind::Alertmanager, &config.alertmanagers}}) {
        for (const ReceiverConfig& receiver : *receivers) {
            all.emplace_back(kind, receiver);
        }
    }
    return all;
}

void Destination::rereadTrust() {
    try {
        trust_ = trust_ ? net::makeClientTls(config_.caFile) : nullptr;
    } catch (const ConfigError&) {  // NOLINT(bugprone-empty-catch): if the old one fails too, the post says so
    }
}

net::Request Destination::requestWith(std::string body) const {
    net::Request request{
        .method = "POST",
        .url = url_,
        .headers = {{"Content-Type", "application/json"}, {"User-Agent", "switchyard/" SWITCHYARD_VERSION}},
        .body = std::move(body),
        .deadline = std::chrono::steady_clock::now() + std::chrono::seconds{10},
        .idempotent = true};
    if (!config_.tokenEnv.empty() || !config_.tokenFile.empty()) {
        request.headers.push_back(
            {"Authorization", "Bearer " + readSecret("the token for " + name_, config_.tokenEnv, config_.tokenFile)});
    }
    return request;
}

}  // namespace switchyard
