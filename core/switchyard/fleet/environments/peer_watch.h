#pragma once

#include <switchyard/fleet/environments/peer_trust.h>

namespace switchyard::fleet {

/// Adds to a fleet the agents that have registered in the etcd of those it has, and follows them as they come and go.
class PeerWatch : public QObject {
public:
    /// What the environment says of an address now. Empty for one that it does not give.
    using SeedAt = std::function<std::optional<Seed>(const QString& url)>;

    /// The fleet must outlive it.
    PeerWatch(Fleet& fleet, SeedAt seedAt, Roster::IsTaken isTaken);

    /// Empty unless it has found that address.
    [[nodiscard]] QString originOf(const QString& url) const { return roster_.originOf(url); }
    [[nodiscard]] bool lists(const QString& url) const { return roster_.listed().contains(url); }
    /// Follows a change to the environment at once.
    void review();

private:
    struct Cluster {
        Peers peers{.stale = true};
        /// By address. One vouches for its peers for as long as the environment gives it, answering or not.
        std::map<QString, Seed> seeds{};
        QDeadlineTimer nextRead{0};
    };

    void look();
    void read(const std::string& id, const std::string& url);
    /// Returns the processes that the environment gives.
    std::set<std::string> noteSeeds();

    Fleet* fleet_;
    SeedAt seedAt_;
    Roster roster_;
    ByName<Cluster> clusters_;
};

}  // namespace switchyard::fleet
