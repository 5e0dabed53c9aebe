#pragma once

#include <switchyard/fleet/background.h>
#include <switchyard/fleet/environments/discovery.h>
#include <switchyard/fleet/poll/fleet.h>

#include <QDeadlineTimer>
#include <QTimer>

namespace switchyard::fleet {

/// Keeps a fleet's agents in step with one source. An address that is no longer listed gets no further request, since
/// it may be someone else's by now, and shows as departed until it is forgotten.
class SourceWatch : public QObject {
public:
    /// Whether an address is looked after elsewhere.
    using IsTaken = std::function<bool(const QString& url)>;

    /// The fleet and the threads must outlive it.
    SourceWatch(Fleet& fleet, Background& threads, AgentEntry source, Resolver resolve, IsTaken isTaken);

    [[nodiscard]] bool has(const QString& url) const { return listed_.contains(url) || departed_.contains(url); }
    [[nodiscard]] bool lists(const QString& url) const { return listed_.contains(url); }
    void setReadOnly(bool readOnly);
    /// Takes its agents out of the fleet.
    void withdraw();

private:
    void look();
    void forgetDeparted();
    void take(const std::vector<AgentEntry>& entries);

    Fleet* fleet_;
    Background* threads_;
    AgentEntry source_;
    Resolver resolve_;
    IsTaken isTaken_;
    std::map<QString, AgentAccess> listed_;
    std::map<QString, QDeadlineTimer> departed_;
};

}  // namespace switchyard::fleet
