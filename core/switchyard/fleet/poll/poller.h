#pragma once

#include <switchyard/fleet/analysis/fleet_state.h>
#include <switchyard/fleet/analysis/journal.h>
#include <switchyard/fleet/poll/agent_client.h>

#include <QTimer>

namespace switchyard::fleet {

class Backdrop;
class Historian;

/// Keeps one poll open to each agent, so that none waits for another, and publishes snapshots. Lives on one thread.
class Poller : public QObject {
public:
    /// With a historian, it also follows events and audit trails, and records all.
    Poller(std::chrono::seconds history, std::function<void(SnapshotPtr)> publish,
           std::shared_ptr<Historian> historian);
    Poller(const Poller&) = delete;
    Poller& operator=(const Poller&) = delete;
    ~Poller() override;

    /// Replaces an agent at the same address. While `excuse` is set it is not polled, and shows that as its problem.
    void setAgent(const AgentAccess& access, const std::string& excuse, Health excused = Health::Failing);
    void removeAgent(const QString& url);
    void focusOn(const QString& url);
    void setBackdrop(std::shared_ptr<const Backdrop> backdrop);
    void restoreEvents(const Events& events);
    /// Hands the historian all that it does not have yet.
    void flush();

    [[nodiscard]] AgentClient& client() { return *client_; }
    /// Has no token if the address is unknown.
    [[nodiscard]] AgentAccess accessTo(const QString& url) const;

private:
    enum class Audit : std::uint8_t { Unread, Behind, Current };

    struct Watch : QObject {
        AgentAccess access;
        bool polled = false;
        std::string cursor;
        Audit audit = Audit::Unread;
        bool readingAudit = false;
    };

    /// One instance reads it for all of its service.
    struct ServiceTrail {
        std::set<std::string> readAt;
        bool reading = false;
    };

    void poll(Watch& watch);
    /// Returns how long to pause before the next poll.
    std::chrono::milliseconds take(Watch& watch, Status status);
    void takeProblem(const std::string& url, std::string problem, Health health);
    void readAudit(Watch& watch);
    void readServiceAudit(const Watch& watch, const AgentView& agent);
    void publish();
    void publishWithin(std::chrono::milliseconds delay);

    std::shared_ptr<Clock> clock_ = makeSystemClock();
    FleetState state_{clock_};
    Journal journal_;
    std::function<void(SnapshotPtr)> publish_;
    std::shared_ptr<Historian> historian_;
    std::shared_ptr<const Backdrop> backdrop_;
    /// The last of its second is recorded.
    SnapshotPtr unrecorded_;
    std::int64_t blocksTakenAt_ = 0;
    AgentClient* client_;
    QTimer* publishing_ = new QTimer{this};
    std::map<QString, std::unique_ptr<Watch>> watches_;
    /// By cluster and service.
    std::map<std::pair<std::string, std::string>, ServiceTrail> trails_;
};

}  // namespace switchyard::fleet
