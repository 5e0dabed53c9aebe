#pragma once

#include <switchyard/net/http_client.h>
#include <switchyard/policy/config.h>

namespace switchyard {

/// A receiver of alerts, checked and ready to be posted to.
class Destination {
public:
    enum class Kind : std::uint8_t { Webhook, Alertmanager };

    /// Throws `ConfigError`, which never holds the URL's path or the token.
    Destination(Kind kind, ReceiverConfig config);
    [[nodiscard]] static std::vector<Destination> allOf(const AlertsConfig& config);

    [[nodiscard]] Kind kind() const noexcept { return kind_; }
    /// Its kind and host, since the rest of a URL may be a secret.
    [[nodiscard]] const std::string& name() const noexcept { return name_; }
    [[nodiscard]] const std::shared_ptr<net::TlsContext>& trust() const noexcept { return trust_; }
    /// Keeps the old one if the file cannot be used.
    void rereadTrust();
    /// Reads the token afresh. Throws `ConfigError` if it cannot.
    [[nodiscard]] net::Request requestWith(std::string body) const;

    bool operator==(const Destination& other) const { return kind_ == other.kind_ && url_ == other.url_; }

private:
    Kind kind_;
    ReceiverConfig config_;
    std::string url_;
    std::string name_;
    std::shared_ptr<net::TlsContext> trust_;
};

}  // namespace switchyard
