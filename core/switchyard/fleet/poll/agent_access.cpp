#include <switchyard/fleet/poll/agent_access.h>

#include <switchyard/fleet/words.h>
#include <switchyard/policy/validate.h>

#include <QFileInfo>
#include <QRegularExpression>
#include <QUrl>

namespace switchyard::fleet {

std::expected<QString, QString> normaliseUrl(const QString& typed, const Passage& passage) {
    const char* scheme = passage.namesWhomToTrust() ? "https://" : "http://";
    const QString text = typed.trimmed();
    if (text.startsWith(fileSourcePrefix) && text.size() > fileSourcePrefix.size()) {
        return fileSourcePrefix + QFileInfo{text.mid(fileSourcePrefix.size())}.absoluteFilePath();
    }
    if (const QString rest = text.mid(dnsSourcePrefix.size()); text.startsWith(dnsSourcePrefix) && !isSource(rest)) {
        return normaliseUrl(rest, passage).transform([](const QString& url) -> QString {
            return dnsSourcePrefix + url;
        });
    }
    QUrl url{text.contains("://") ? text : scheme + text, QUrl::StrictMode};
    if (!url.isValid() || url.host().isEmpty() || (url.scheme() != "http" && url.scheme() != "https")) {
        return std::unexpected{Words::tr("that is not an address such as http://127.0.0.1:7700")};
    }
    if (!url.userInfo().isEmpty() || url.hasQuery() || url.hasFragment()) {
        return std::unexpected{Words::tr("the address cannot hold a password, a query or a fragment")};
    }
    QString path = url.path();
    while (path.endsWith('/')) {
        path.chop(1);
    }
    url.setPath(path);
    return url.toString(QUrl::FullyEncoded);
}

std::expected<QByteArray, QString> parseFingerprint(const QString& typed) {
    static const QRegularExpression label{"^sha-?256( fingerprint)?[=:]"};
    static const QRegularExpression digits{"^[0-9a-f]{64}$"};
    const QString hex = typed.trimmed().toLower().remove(label).remove(':').remove(' ');
    if (!digits.match(hex).hasMatch()) {
        return std::unexpected{
            Words::tr("a fingerprint is the 64 hexadecimal digits that "
                      "openssl x509 -noout -fingerprint -sha256 -in CERT prints")};
    }
    return QByteArray::fromHex(hex.toLatin1());
}

QString formatFingerprint(const QByteArray& digest) { return "sha256:" + digest.toHex(); }

QString objectionTo(const QString& url, const Passage& passage) {
    const auto isHere = [](const QUrl& address) { return isLoopback(address.host().toStdString()); };
    if (!url.startsWith("http:")) {
        return {};
    }
    if (!passage.fingerprints.isEmpty()) {
        return Words::tr("a fingerprint can be checked only over https");
    }
    const bool staysHere = isHere(url) && (passage.socks5.isEmpty() || isHere("socks5://" + passage.socks5));
    return staysHere || passage.allowClearText
               ? ""
               : Words::tr("the token would cross the network in clear; use https, or allow clear text for this agent");
}

QString objectionTo(const AgentAccess& access) {
    if (QString objection = objectionTo(access.url, access.passage); !objection.isEmpty()) {
        return objection;
    }
    if (access.token.isEmpty()) {
        return Words::tr("no token");
    }
    const bool isWord = std::ranges::all_of(access.token, [](char letter) { return letter > ' ' && letter <= '~'; });
    return isWord ? "" : Words::tr("a token is one word of plain ASCII");
}

}  // namespace switchyard::fleet
