#pragma once

#include <switchyard/fleet/background.h>
#include <switchyard/fleet/environments/discovery.h>
#include <switchyard/fleet/environments/roster.h>

namespace switchyard::fleet {

/// Keeps a fleet's agents in step with one source.
class SourceWatch : public QObject {
public:
    /// The fleet and the threads must outlive it.
    SourceWatch(Fleet& fleet, Background& threads, AgentEntry source, Resolver resolve, Roster::IsTaken isTaken);

    [[nodiscard]] bool has(const QString& url) const { return !roster_.originOf(url).isEmpty(); }
    [[nodiscard]] const Roster::Members& listed() const { return roster_.listed(); }
    void setReadOnly(bool readOnly);
    /// Takes its agents out of the fleet.
    void withdraw();

private:
    void look();
    void take(Roster::Members members);

    Fleet* fleet_;
    Background* threads_;
    AgentEntry source_;
    Resolver resolve_;
    Roster roster_;
};

}  // namespace switchyard::fleet
