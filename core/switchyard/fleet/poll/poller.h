#pragma once

#include <switchyard/fleet/analysis/fleet_state.h>
#include <switchyard/fleet/poll/agent_client.h>

#include <QTimer>

namespace switchyard::fleet {

/// Keeps one poll open to each agent, so that none waits for another, and publishes snapshots. Lives on one thread.
class Poller : public QObject {
public:
    Poller(std::chrono::seconds history, std::function<void(SnapshotPtr)> publish);

    /// Replaces an agent at the same address. While `excuse` is set it is not polled, and shows that as its problem.
    void setAgent(const AgentAccess& access, const std::string& excuse);
    void removeAgent(const QString& url);

    [[nodiscard]] AgentClient& client() { return *client_; }
    /// Has no token if the address is unknown.
    [[nodiscard]] AgentAccess accessTo(const QString& url) const;

private:
    struct Watch : QObject {
        AgentAccess access;
        std::string cursor;
    };

    void poll(Watch& watch);
    void publishWithin(std::chrono::milliseconds delay);

    std::shared_ptr<Clock> clock_ = makeSystemClock();
    FleetState state_{clock_};
    AgentClient* client_;
    QTimer* publishing_ = new QTimer{this};
    std::map<QString, std::unique_ptr<Watch>> watches_;
};

}  // namespace switchyard::fleet
