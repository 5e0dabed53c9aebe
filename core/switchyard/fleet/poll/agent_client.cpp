#include <switchyard/fleet/poll/agent_client.h>

#include <switchyard/fleet/words.h>
#include <switchyard/policy/validate.h>
#include <switchyard/protocol/codec.h>

#include <QTimer>
#include <QUrl>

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
        return Words::say("wrong token");
    }
    if (const auto problem = problemIn(body)) {
        // How to force it is for the console or the command line to say.
        if (problem->code == "pinned" || problem->code == "no_healthy_endpoint") {
            return problem->detail.substr(0, problem->detail.rfind("; send "));
        }
        return problem->code == "no_such_path" ? Words::say("an agent answers there, but not under that path")
                                               : problem->detail;
    }
    return Words::say("not a Switchyard agent: it answered HTTP {}{}", status,
                      status / 100 == 3 ? Words::say(", a redirect, which is never followed") : "");
}

std::string problemOf(const Transport::Answer& answer) {
    return answer.status == 0 ? answer.problem : describeRefusal(answer.status, answer.body);
}

Delivery deliveryOf(const Receipt& receipt) {
    Delivery delivery{.fromAgent = true,
                      .memoryOnly = receipt.memoryOnly,
                      .repeated = receipt.repeated,
                      .forService = receipt.scope == Scope::Service};
    if (receipt.superseded) {
        delivery.code = "superseded";
        delivery.detail = Words::say("it had this change, which has since expired or been lifted or replaced");
    } else if (!receipt.inactive.empty()) {
        delivery.code = "inactive";
        delivery.detail = Words::say("it does not fit this instance's config file: {}", receipt.inactive);
    } else if (receipt.masked) {
        delivery.code = "masked";
        delivery.detail = Words::say("its own override masks the service's");
    }
    delivery.kind = delivery.code.empty() ? Delivery::Kind::Applied : Delivery::Kind::Refused;
    return delivery;
}

Delivery deliveryOf(const Transport::Answer& answer, const std::string& id) {
    using Kind = Delivery::Kind;
    if (answer.status == 0) {
        return {.kind = answer.requestLeft ? Kind::Unknown : Kind::Refused,
                .detail = answer.problem,
                .worthResending = true,
                .wasSent = answer.requestLeft};
    }
    try {
        if (const Receipt receipt = decodeReceipt(viewOf(answer.body)); answer.status == 200 && receipt.id == id) {
            return deliveryOf(receipt);
        }
    } catch (const InvalidValue&) {  // NOLINT(bugprone-empty-catch): reported below as not an agent's answer
    }
    // A proxy's error says nothing about what the agent behind it did.
    const std::optional<Problem> problem = problemIn(answer.body);
    const std::string code = problem.value_or(Problem{}).code;
    const bool refused = answer.status == 401 || (problem && code != "outcome_unknown");
    const bool judged = answer.status == 409 || answer.status == 422 || answer.status == 404 || code == "too_large";
    return {.kind = refused ? Kind::Refused : Kind::Unknown,
            .detail = problemOf(answer),
            .worthResending = !refused || !judged || answer.status == 404,
            .fromAgent = (refused && judged) || code == "not_stored",
            .code = code};
}

}  // namespace

void AgentClient::poll(const AgentAccess& access, const std::string& cursor, std::chrono::milliseconds wait,
                       QObject* context, OnStatus onStatus) {
    QString path = QString{"/v1/status?history=%1s"}.arg(history_.count());
    if (!cursor.empty()) {
        path +=
            QString{"&wait=%1ms&since="}.arg(wait.count()) + QUrl::toPercentEncoding(QString::fromStdString(cursor));
    }
    // A first reply carries a minute of history, so it is given longer.
    const Transport::Question question{path, {}, cursor.empty() ? 10s : 4s};
    transport_->ask(access, question, context, [onStatus = std::move(onStatus)](const Transport::Answer& answer) {
        onStatus([&]() -> std::expected<Status, std::string> {
            if (answer.status != 200) {
                return std::unexpected{problemOf(answer)};
            }
            try {
                return decodeStatus(viewOf(answer.body));
            } catch (const InvalidValue&) {
                return std::unexpected{Words::say("not a Switchyard agent: it answered something else")};
            }
        }());
    });
}

void AgentClient::read(const AgentAccess& access, const QString& path, QObject* context, OnText onText) {
    transport_->ask(access, {path, {}, 10s}, context, [onText = std::move(onText)](const Transport::Answer& answer) {
        using Text = std::expected<std::string, std::string>;
        onText(answer.status == 200 ? Text{answer.body.toStdString()} : Text{std::unexpect, problemOf(answer)});
    });
}

void AgentClient::send(const AgentAccess& access, const Change& change, QObject* context,
                       std::function<void(Delivery)> onDelivery) {
    if (access.readOnly) {
        QTimer::singleShot(0, context, [onDelivery] {
            onDelivery({.kind = Delivery::Kind::Refused,
                        .detail = Words::say("the environment is read-only"),
                        .wasSent = false});
        });
        return;
    }
    const Transport::Question question{change.action ? "/v1/actions" : "/v1/changes",
                                       QByteArray::fromStdString(encodeChange(change)), 8s};
    transport_->ask(access, question, context,
                    [id = change.id, onDelivery = std::move(onDelivery)](const Transport::Answer& answer) {
                        onDelivery(deliveryOf(answer, id));
                    });
}

}  // namespace switchyard::fleet
