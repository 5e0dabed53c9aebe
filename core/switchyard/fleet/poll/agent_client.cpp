#include <switchyard/fleet/poll/agent_client.h>

#include <switchyard/fleet/analysis/series.h>
#include <switchyard/policy/validate.h>
#include <switchyard/protocol/codec.h>

#include <fmt/format.h>
#include <QFile>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QSslConfiguration>
#include <QTimer>

namespace switchyard::fleet {
namespace {

using namespace std::chrono_literals;

std::string_view viewOf(const QByteArray& bytes) { return {bytes.constData(), static_cast<std::size_t>(bytes.size())}; }

std::optional<Problem> problemIn(const QByteArray& body) {
    try {
        return decodeProblem(viewOf(body));
    } catch (const InvalidValue&) {
        return std::nullopt;
    }
}

std::string describeRefusal(int status, const QByteArray& body) {
    if (status == 401) {
        return "wrong token";
    }
    if (const auto problem = problemIn(body)) {
        return problem->code == "no_such_path" ? "an agent answers there, but not under that path" : problem->detail;
    }
    return fmt::format("not a Switchyard agent: it answered HTTP {}{}", status,
                       status / 100 == 3 ? ", a redirect, which is never followed" : "");
}

std::string describeFailure(const QNetworkReply& reply) {
    const bool tls = reply.url().scheme() == "https";
    switch (reply.error()) {
    case QNetworkReply::ConnectionRefusedError:
        return "connection refused";
    case QNetworkReply::HostNotFoundError:
        return "no such host";
    case QNetworkReply::SslHandshakeFailedError:
        return "no TLS there; try http";
    case QNetworkReply::RemoteHostClosedError:
        return tls ? "it hung up without an answer"
                   : "it hung up: it is not a Switchyard agent, or it uses TLS; try https";
    case QNetworkReply::ProtocolFailure:
        return "not a Switchyard agent: it does not speak HTTP";
    default:
        return reply.errorString().toStdString();
    }
}

tl::expected<QNetworkRequest, QString> requestFor(const AgentAccess& access, const QString& path) {
    if (const QString objection = objectionTo(access); !objection.isEmpty()) {
        return tl::unexpected{objection};
    }
    QNetworkRequest request{QUrl{access.url + path}};
    request.setRawHeader("Authorization", "Bearer " + access.token);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    if (!access.caFile.isEmpty() && access.url.startsWith("https")) {
        QFile file{access.caFile};
        const auto authorities =
            file.open(QFile::ReadOnly) ? QSslCertificate::fromDevice(&file) : QList<QSslCertificate>{};
        if (authorities.isEmpty()) {
            return tl::unexpected{"no PEM certificate could be read from " + access.caFile};
        }
        QSslConfiguration tls = request.sslConfiguration();
        tls.setCaCertificates(authorities);
        request.setSslConfiguration(tls);
    }
    return request;
}

}  // namespace

AgentClient::AgentClient(QObject* parent) : QObject{parent} {
    network_->setProxy(QNetworkProxy::NoProxy);
    network_->setRedirectPolicy(QNetworkRequest::ManualRedirectPolicy);
}

void AgentClient::ask(const AgentAccess& access, const Question& question, QObject* context,
                      std::function<void(const Answer&)> onAnswer) {
    const auto request = requestFor(access, question.path);
    if (!request) {
        QTimer::singleShot(0, context,
                           [onAnswer, problem = request.error().toStdString()] { onAnswer({.problem = problem}); });
        return;
    }
    QNetworkReply* reply = question.body.isEmpty() ? network_->get(*request) : network_->post(*request, question.body);
    const auto answer = std::make_shared<Answer>();
    const auto giveUp = [reply, answer](std::string problem) {
        answer->problem = std::move(problem);
        reply->abort();
    };
    // Qt's own timeout is one of silence, which an agent that trickles never reaches.
    QTimer::singleShot(question.patience, reply, [giveUp, seconds = question.patience.count()] {
        giveUp(fmt::format("no answer in {} s", seconds));
    });
    connect(reply, &QNetworkReply::downloadProgress, reply, [giveUp](qint64 received) {
        if (constexpr qint64 largest = 256 << 20; received > largest) {
            giveUp("its answer is larger than 256 MiB");
        }
    });
    connect(reply, &QNetworkReply::requestSent, reply, [answer] { answer->requestLeft = true; });
    connect(reply, &QNetworkReply::sslErrors, reply, [answer](const QList<QSslError>& errors) {
        answer->problem = "bad certificate: " + errors.value(0).errorString().toStdString();
    });
    connect(reply, &QNetworkReply::finished, reply, &QObject::deleteLater);
    connect(reply, &QNetworkReply::finished, context, [reply, answer, onAnswer = std::move(onAnswer)] {
        const int status = reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
        if (answer->problem.empty() && (status >= 300 || (status > 0 && reply->error() == QNetworkReply::NoError))) {
            answer->status = status;
            answer->body = reply->readAll();
        } else if (answer->problem.empty()) {
            answer->problem = describeFailure(*reply);
        }
        onAnswer(*answer);
    });
}

void AgentClient::poll(const AgentAccess& access, const std::string& cursor, std::chrono::milliseconds wait,
                       QObject* context, OnStatus onStatus) {
    QString path = QString{"/v1/status?history=%1s"}.arg(Series::reach);
    if (!cursor.empty()) {
        path +=
            QString{"&wait=%1ms&since="}.arg(wait.count()) + QUrl::toPercentEncoding(QString::fromStdString(cursor));
    }
    // A first reply carries a minute of history, so it is given longer.
    const Question question{path, {}, cursor.empty() ? 10s : 4s};
    ask(access, question, context, [onStatus = std::move(onStatus)](const Answer& answer) {
        onStatus([&]() -> tl::expected<Status, std::string> {
            if (answer.status != 200) {
                return tl::unexpected{answer.status == 0 ? answer.problem
                                                         : describeRefusal(answer.status, answer.body)};
            }
            try {
                return decodeStatus(viewOf(answer.body));
            } catch (const InvalidValue&) {
                return tl::unexpected{std::string{"not a Switchyard agent: it answered something else"}};
            }
        }());
    });
}

void AgentClient::send(const AgentAccess& access, const Change& change, QObject* context,
                       std::function<void(Delivery)> onDelivery) {
    const Question question{change.action ? "/v1/actions" : "/v1/changes",
                            QByteArray::fromStdString(encodeChange(change)), 8s};
    ask(access, question, context, [id = change.id, onDelivery = std::move(onDelivery)](const Answer& answer) {
        onDelivery([&]() -> Delivery {
            using Kind = Delivery::Kind;
            if (answer.status == 0) {
                return answer.requestLeft ? Delivery{Kind::Unknown, answer.problem, true}
                                          : Delivery{.kind = Kind::Refused,
                                                     .detail = answer.problem,
                                                     .worthResending = true,
                                                     .wasSent = false};
            }
            try {
                if (answer.status == 200 && decodeReceipt(viewOf(answer.body)).id == id) {
                    return {.kind = Kind::Applied, .fromAgent = true};
                }
            } catch (const InvalidValue&) {  // NOLINT(bugprone-empty-catch): reported below as not an agent's answer
            }
            // A proxy's error says nothing about what the agent behind it did.
            const bool refused = answer.status == 401 || problemIn(answer.body);
            const bool judged = answer.status == 409 || answer.status == 422 || answer.status == 404;
            return {refused ? Kind::Refused : Kind::Unknown, describeRefusal(answer.status, answer.body),
                    !refused || !judged || answer.status == 404, refused && judged};
        }());
    });
}

}  // namespace switchyard::fleet
