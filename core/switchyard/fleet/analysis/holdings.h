#pragma once

#include <switchyard/fleet/snapshot.h>

// The overrides of a fleet. All of these point into the agents that they were made from.
namespace switchyard::fleet {

/// One override, and the instances of a service that have it alike.
struct Holding {
    std::string service;
    OverrideKey key;
    /// Its value in words.
    std::string value;
    /// As the first of them has it.
    const Override* entry = nullptr;
    std::vector<const AgentView*> agents{};
    /// Why it is not in force, if it is not.
    std::string inactive{};
    /// The instances of the service that have no such override.
    std::vector<std::string> missing{};
    int peers = 0;
    /// For the service's: those of `agents` on which an override of their own wins.
    std::vector<std::string> maskedOn{};

    /// It is the instances' own, although they have etcd.
    [[nodiscard]] bool liesOverService() const {
        return entry->scope == Scope::Instance && agents.front()->setup->cluster;
    }
    [[nodiscard]] std::size_t appliedOn() const { return agents.size() - maskedOn.size(); }
    [[nodiscard]] Duration age() const;
    [[nodiscard]] std::optional<Duration> timeLeft() const;
    /// What the config file says in its place, where that is more than the absence of the override.
    [[nodiscard]] std::string fileValue() const;
};

[[nodiscard]] std::vector<const AgentView*> answeringAgents(const Snapshot& snapshot);

/// Its own override or exemption, or else its service's. Null if it has none.
[[nodiscard]] const Override* uppermost(const AgentView& agent, const OverrideKey& key);

/// In order of service, kind and target.
[[nodiscard]] std::vector<Holding> holdingsOf(const std::vector<const AgentView*>& agents);

/// An override on which the answering instances of a service disagree, other than by lagging behind etcd. The latest
/// change to it is taken to be meant.
struct Drift {
    std::string service;
    OverrideKey key;
    /// An instance that has that change. Null if the change was a lift.
    const AgentView* model = nullptr;
    std::vector<const AgentView*> behind{};
};

[[nodiscard]] std::vector<Drift> driftsOf(const Snapshot& snapshot);

/// `checkout-3 lacks an override that its peers have: degrade reviews.` There must be at least one.
[[nodiscard]] std::string describeDrifts(const std::vector<Drift>& drifts);

}  // namespace switchyard::fleet
