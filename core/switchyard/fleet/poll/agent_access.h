#pragma once

#include <QByteArray>
#include <QList>
#include <QString>

#include <expected>

namespace switchyard::fleet {

/// How a connection is made, and whom it trusts.
struct Passage {
    /// For `https`: a PEM file of the authorities to trust instead of the system's.
    QString caFile{};
    /// For `https`: SHA-256 digests. With any, only a certificate that has one of them is trusted, whoever signed it.
    QList<QByteArray> fingerprints{};
    /// The name that the certificate must have, if that is not the host in the address.
    QString serverName{};
    /// PEM files, for an agent that asks for a client certificate.
    QString clientCert{};
    QString clientKey{};
    /// `host:port`
    QString socks5{};
    /// Lets the token go to another machine over `http`.
    bool allowClearText = false;

    [[nodiscard]] bool namesWhomToTrust() const {
        return !caFile.isEmpty() || !fingerprints.isEmpty() || !serverName.isEmpty();
    }
    bool operator==(const Passage&) const = default;
};

/// How to reach one agent.
struct AgentAccess {
    /// As `normaliseUrl` gives it.
    QString url{};
    Passage passage{};
    QByteArray token{};
    /// No change is sent, whatever the token allows.
    bool readOnly = false;

    bool operator==(const AgentAccess&) const = default;
};

inline constexpr QLatin1StringView dnsSourcePrefix{"dns+"};
inline constexpr QLatin1StringView fileSourcePrefix{"file_sd:"};

/// Whether it stands for the agents that a name or a file lists.
[[nodiscard]] inline bool isSource(const QString& url) {
    return url.startsWith(dnsSourcePrefix) || url.startsWith(fileSourcePrefix);
}

/// One spelling for an agent's address, or what is wrong with it. `host:port` means `http`, unless the passage
/// says whom to trust.
[[nodiscard]] std::expected<QString, QString> normaliseUrl(const QString& typed, const Passage& passage = {});

/// Takes 64 hexadecimal digits, also with colons and with what `openssl x509 -fingerprint -sha256` puts before them.
[[nodiscard]] std::expected<QByteArray, QString> parseFingerprint(const QString& typed);
[[nodiscard]] QString formatFingerprint(const QByteArray& digest);

/// Why no request may be sent there, whatever the token. Empty if one may.
[[nodiscard]] QString objectionTo(const QString& url, const Passage& passage);
/// The same, and also for a token that cannot be sent.
[[nodiscard]] QString objectionTo(const AgentAccess& access);

}  // namespace switchyard::fleet
