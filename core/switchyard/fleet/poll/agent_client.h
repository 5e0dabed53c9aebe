#pragma once

#include <switchyard/fleet/poll/transport.h>
#include <switchyard/protocol/change.h>
#include <switchyard/protocol/status.h>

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
    /// Of the agent's refusal.
    std::string code{};
    bool memoryOnly = false;
    /// It had the change already.
    bool repeated = false;
    /// It is in etcd, or in a dry run would be, whether or not it is in force on this instance.
    bool forService = false;
};

/// Speaks the REST API to agents. Callbacks run later on its thread, unless their context is gone.
class AgentClient : public QObject {
public:
    /// The error names what is wrong, for people.
    using OnStatus = std::function<void(std::expected<Status, std::string>)>;

    using OnText = std::function<void(std::expected<std::string, std::string>)>;

    /// Polls ask for at most that much history.
    AgentClient(std::chrono::seconds history, QObject* parent) : QObject{parent}, history_{history} {}

    /// With a cursor, the agent holds the poll for `wait`, a second or so, unless something happens.
    void poll(const AgentAccess& access, const std::string& cursor, std::chrono::milliseconds wait, QObject* context,
              OnStatus onStatus);
    void read(const AgentAccess& access, const QString& path, QObject* context, OnText onText);
    void send(const AgentAccess& access, const Change& change, QObject* context,
              std::function<void(Delivery)> onDelivery);

private:
    std::chrono::seconds history_;
    Transport* transport_ = new Transport{this};
};

}  // namespace switchyard::fleet
