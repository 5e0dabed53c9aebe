#pragma once

#include <tl/expected.hpp>

#include <QByteArray>
#include <QString>

namespace switchyard::fleet {

/// How to reach one agent.
struct AgentAccess {
    /// As `normaliseUrl` gives it.
    QString url;
    /// For `https`: a PEM file of the authorities to trust instead of the system's.
    QString caFile{};
    QByteArray token{};
};

/// One spelling for an agent's address, or what is wrong with it. `host:port` means `http://host:port`.
[[nodiscard]] tl::expected<QString, QString> normaliseUrl(const QString& typed);

/// Why no request may be sent. Empty if one may.
[[nodiscard]] QString objectionTo(const AgentAccess& access);

}  // namespace switchyard::fleet
