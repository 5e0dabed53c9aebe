#include <switchyard/fleet/poll/transport.h>

#include <switchyard/fleet/words.h>
#include <QFile>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QSslConfiguration>
#include <QSslKey>
#include <QTimer>

namespace switchyard::fleet {
namespace {

std::string describeFailure(const QNetworkReply& reply, const Passage& passage) {
    const bool tls = reply.url().scheme() == "https";
    const std::string orCertificate =
        passage.clientCert.isEmpty() ? "" : Words::say("; or it may not trust the client certificate");
    switch (reply.error()) {
    case QNetworkReply::ConnectionRefusedError:
        return Words::say("connection refused");
    case QNetworkReply::HostNotFoundError:
        return Words::say("no such host");
    case QNetworkReply::SslHandshakeFailedError:
        return Words::say("no TLS there; try http") + orCertificate;
    case QNetworkReply::RemoteHostClosedError:
        return tls ? Words::say("it hung up without an answer") + orCertificate
                   : Words::say("it hung up: it is not a Switchyard agent, or it uses TLS; try https");
    case QNetworkReply::ProtocolFailure:
        return Words::say("not a Switchyard agent: it does not speak HTTP");

    default:
        return reply.errorString().toStdString() + (tls && reply.errorString().contains("SSL") ? orCertificate : "");
    }
}

QByteArray contentOf(const QString& path) {
    QFile file{path};
    return file.open(QFile::ReadOnly) ? file.read(4 << 20) : QByteArray{};
}

std::expected<QSslConfiguration, QString> tlsFor(const Passage& passage) {
    QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
    if (!passage.fingerprints.isEmpty()) {
        // With no authority every handshake reports errors, and so comes before `judgeCertificate`.
        tls.setCaCertificates({});
    } else if (!passage.caFile.isEmpty()) {
        tls.setCaCertificates(QSslCertificate::fromData(contentOf(passage.caFile)));
        if (tls.caCertificates().isEmpty()) {
            return std::unexpected{Words::tr("no PEM certificate could be read from %1").arg(passage.caFile)};
        }
    }
    if (!passage.clientCert.isEmpty()) {
        tls.setLocalCertificateChain(QSslCertificate::fromData(contentOf(passage.clientCert)));
        if (tls.localCertificate().isNull()) {
            return std::unexpected{Words::tr("no PEM certificate could be read from %1").arg(passage.clientCert)};
        }
        tls.setPrivateKey({contentOf(passage.clientKey), tls.localCertificate().publicKey().algorithm()});
        if (tls.privateKey().isNull()) {
            return std::unexpected{
                Words::tr("no RSA or EC key without a password could be read from %1").arg(passage.clientKey)};
        }
    }
    return tls;
}

std::expected<QNetworkRequest, QString> requestFor(const AgentAccess& access, const QString& path) {
    if (const QString objection = objectionTo(access); !objection.isEmpty()) {
        return std::unexpected{objection};
    }
    QNetworkRequest request{QUrl{access.url + path}};
    request.setRawHeader("Authorization", "Bearer " + access.token);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    if (access.url.startsWith("https")) {
        const auto tls = tlsFor(access.passage);
        if (!tls) {
            return std::unexpected{tls.error()};
        }
        request.setSslConfiguration(*tls);
        request.setPeerVerifyName(access.passage.serverName);
    }
    return request;
}

/// Returns why the handshake must fail, or nothing if the certificate is a pinned one.
std::string judgeCertificate(QNetworkReply& reply, const QList<QSslError>& errors, const QList<QByteArray>& pins) {
    const QByteArray digest = reply.sslConfiguration().peerCertificate().digest(QCryptographicHash::Sha256);
    // Qt keeps the last list of errors to ignore for later connections, so a refusal must replace it too.
    reply.ignoreSslErrors(pins.contains(digest) ? errors : QList{QSslError{QSslError::NoSslSupport}});
    if (pins.contains(digest)) {
        return {};
    }
    return Words::say(
        "bad certificate: {} (its fingerprint is {})",
        pins.isEmpty() ? errors.value(0).errorString().toStdString() : Words::say("it is not the pinned one"),
        formatFingerprint(digest).toStdString());
}

}  // namespace

QNetworkAccessManager& Transport::networkFor(const AgentAccess& access) {
    const QUrl url{access.url};
    const QString origin = QString{"%1 %2"}.arg(url.host()).arg(url.port(url.scheme() == "https" ? 443 : 80));
    for (Pool& pool : pools_) {
        if (pool.socks5 == access.passage.socks5 &&
            pool.passages.try_emplace(origin, access.passage).first->second == access.passage) {
            return *pool.network;
        }
    }
    auto* network = new QNetworkAccessManager{this};
    const QUrl tunnel{"socks5://" + access.passage.socks5};
    network->setProxy(access.passage.socks5.isEmpty() ? QNetworkProxy{QNetworkProxy::NoProxy}
                                                      : QNetworkProxy{QNetworkProxy::Socks5Proxy, tunnel.host(),
                                                                      static_cast<quint16>(tunnel.port())});
    network->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
    pools_.push_back({network, access.passage.socks5, {{origin, access.passage}}});
    return *network;
}

void Transport::ask(const AgentAccess& access, const Question& question, QObject* context,
                    std::function<void(const Answer&)> onAnswer) {
    const auto request = requestFor(access, question.path);
    if (!request) {
        QTimer::singleShot(0, context,
                           [onAnswer, problem = request.error().toStdString()] { onAnswer({.problem = problem}); });
        return;
    }
    QNetworkAccessManager& network = networkFor(access);
    QNetworkReply* reply = question.body.isEmpty() ? network.get(*request) : network.post(*request, question.body);
    const auto answer = std::make_shared<Answer>();
    const auto giveUp = [reply, answer](std::string problem) {
        answer->problem = std::move(problem);
        reply->abort();
    };
    // Qt's own timeout is one of silence, which an agent that trickles never reaches.
    QTimer::singleShot(question.patience, reply, [giveUp, seconds = question.patience.count()] {
        giveUp(Words::say("no answer in {} s", seconds));
    });
    connect(reply, &QNetworkReply::downloadProgress, reply, [giveUp](qint64 received) {
        if (constexpr qint64 largest = 256 << 20; received > largest) {
            giveUp(Words::say("its answer is larger than 256 MiB"));
        }
    });
    connect(reply, &QNetworkReply::requestSent, reply, [answer] { answer->requestLeft = true; });
    connect(reply, &QNetworkReply::sslErrors, reply,
            [reply, answer, pins = access.passage.fingerprints](const QList<QSslError>& errors) {
                answer->problem = judgeCertificate(*reply, errors, pins);
            });
    connect(reply, &QNetworkReply::finished, reply, &QObject::deleteLater);
    connect(reply, &QNetworkReply::finished, context,
            [reply, answer, passage = access.passage, onAnswer = std::move(onAnswer)] {
                const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
                if (answer->problem.empty() &&
                    (status >= 300 || (status > 0 && reply->error() == QNetworkReply::NoError))) {
                    answer->status = status;
                    answer->body = reply->readAll();
                } else if (answer->problem.empty()) {
                    answer->problem = describeFailure(*reply, passage) +
                                      (passage.socks5.isEmpty()
                                           ? ""
                                           : Words::say(", through the tunnel at {}", passage.socks5.toStdString()));
                }
                onAnswer(*answer);
            });
}

}  // namespace switchyard::fleet
