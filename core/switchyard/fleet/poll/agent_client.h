#pragma once

#include <switchyard/fleet/poll/agent_access.h>
#include <switchyard/protocol/change.h>
#include <switchyard/protocol/status.h>

#include <QNetworkAccessManager>

namespace switchyard::fleet {

/// What became of a change on one instance.
struct Delivery {
    enum class Kind : std::uint8_t { Applied, Refused, Unknown };

    Kind kind = Kind::Unknown;
    std::string detail{};
    /// Whether sending the same change again could end otherwise.
    bool worthResending = false;
    /// The agent itself said so, which settles an earlier unknown result.
    bool fromAgent = false;
    bool wasSent = true;
};

/// Speaks to agents. A token goes only to its own agent: no redirect is followed and no proxy used.
/// Callbacks run later on its thread, unless their context is gone.
class AgentClient : public QObject {
public:
    /// The error names what is wrong, for people.
    using OnStatus = std::function<void(tl::expected<Status, std::string>)>;

    explicit AgentClient(QObject* parent = nullptr);

    /// With a cursor, the agent holds the poll for `wait`, a second or so, unless something happens.
    void poll(const AgentAccess& access, const std::string& cursor, std::chrono::milliseconds wait, QObject* context,
              OnStatus onStatus);
    void send(const AgentAccess& access, const Change& change, QObject* context,
              std::function<void(Delivery)> onDelivery);

private:
    struct Answer {
        /// Zero if no whole answer came; `problem` then says why.
        int status = 0;
        QByteArray body{};
        std::string problem{};
        bool requestLeft = false;
    };
    struct Question {
        QString path;
        /// Empty for a GET.
        QByteArray body;
        std::chrono::seconds patience;
    };

    void ask(const AgentAccess& access, const Question& question, QObject* context,
             std::function<void(const Answer&)> onAnswer);

    QNetworkAccessManager* network_ = new QNetworkAccessManager{this};
};

}  // namespace switchyard::fleet
