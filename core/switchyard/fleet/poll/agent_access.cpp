#include <switchyard/fleet/poll/agent_access.h>

#include <QHostAddress>
#include <QUrl>

namespace switchyard::fleet {

tl::expected<QString, QString> normaliseUrl(const QString& typed) {
    const QString text = typed.trimmed();
    QUrl url{text.contains("://") ? text : "http://" + text, QUrl::StrictMode};
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https")) {
        return tl::unexpected{QString{"that is not an address such as http://127.0.0.1:7700"}};
    }
    if (!url.userInfo().isEmpty() || url.hasQuery() || url.hasFragment()) {
        return tl::unexpected{QString{"the address cannot hold a password, a query or a fragment"}};
    }
    QString path = url.path();
    while (path.endsWith('/')) {
        path.chop(1);
    }
    url.setPath(path);
    return url.toString(QUrl::FullyEncoded);
}

QString objectionTo(const AgentAccess& access) {
    const QUrl url{access.url};
    if (url.scheme() == "http" && url.host() != "localhost" && !QHostAddress{url.host()}.isLoopback()) {
        return "the token would cross the network in clear; use https, or a tunnel to 127.0.0.1";
    }
    if (access.token.isEmpty()) {
        return "no token";
    }
    const bool isWord = std::ranges::all_of(access.token, [](char letter) { return letter > ' ' && letter <= '~'; });
    return isWord ? "" : "a token is one word of plain ASCII";
}

}  // namespace switchyard::fleet
