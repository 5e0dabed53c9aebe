#pragma once

#include <switchyard/fleet/environments/environment_file.h>
#include <switchyard/fleet/poll/fleet.h>

#include <QDeadlineTimer>

namespace switchyard::fleet {

/// Keeps a fleet's agents in step with a list that changes. An address that is no longer listed gets no further
/// request, since it may be someone else's by now, and shows as departed until it is forgotten.
class Roster {
public:
    /// Whether an address is looked after elsewhere.
    using IsTaken = std::function<bool(const QString& url)>;

    struct Member {
        AgentEntry entry;
        /// The entry of the environment that it comes from.
        QString origin;
        /// If set, it gets no request.
        QString excuse{};
    };
    using Members = std::map<QString, Member>;

    /// The fleet must outlive it.
    Roster(Fleet& fleet, IsTaken isTaken) : fleet_{&fleet}, isTaken_{std::move(isTaken)} {}

    [[nodiscard]] const Members& listed() const { return listed_; }
    /// Empty if it is neither listed nor departed.
    [[nodiscard]] QString originOf(const QString& url) const;

    /// `lister` is named as the one that no longer lists those that are missing.
    void take(Members members, const QString& lister);
    void forgetDeparted();
    /// Takes those out of the fleet at once, the departed too.
    void withdraw(const std::function<bool(const QString& url)>& which);

private:
    struct Departed {
        QString origin;
        QDeadlineTimer forgotten;
    };

    Fleet* fleet_;
    IsTaken isTaken_;
    Members listed_;
    std::map<QString, Departed> departed_;
};

}  // namespace switchyard::fleet
