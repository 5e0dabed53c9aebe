#pragma once

#include <switchyard/fleet/environments/roster.h>
#include <switchyard/protocol/peers.h>

// Whoever can write to etcd can register any address, so being listed there earns an agent no token.
namespace switchyard::fleet {

/// An agent that the environment gives, and whose etcd lists others.
struct Seed {
    /// With the agent's own address, and its token.
    AgentEntry entry;
    /// The entry of the environment that gives it.
    QString origin;
    std::string service;
};

/// Whether what the environment says of the seed also vouches for the agent at that address.
[[nodiscard]] bool isCovered(const QString& url, const AgentEntry& seed);

/// The peers that any seed looks for, but for the processes in `knownBoots`. Each has the token and the settings of a
/// seed that covers it, if possible of its own service; or else no token, and an excuse.
[[nodiscard]] Roster::Members peersOf(std::span<const Seed> seeds, const Peers& peers,
                                      const std::set<std::string>& knownBoots);

/// For each cluster, the answering agent that is best asked for its peers.
[[nodiscard]] ByName<const AgentView*> informantsIn(const Snapshot& snapshot);

}  // namespace switchyard::fleet
