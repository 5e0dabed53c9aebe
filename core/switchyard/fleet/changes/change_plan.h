#pragma once

#include <switchyard/fleet/snapshot.h>
#include <switchyard/protocol/change.h>

namespace switchyard::fleet {

/// What a change will do and where, worked out from one snapshot before anything is sent.
struct ChangePlan {
    struct Target {
        std::string url;
        std::string instance;
        std::string before;
        std::string after;
        /// Each expects the revision in the snapshot. None where nothing needs to change.
        std::vector<Edit> edits{};
        /// Why it will probably fail here.
        std::string doubt{};
        /// Nothing is sent here, and it counts as refused.
        bool barred = false;
        /// Whether `before` is its present state rather than the last one seen.
        bool live = true;
        /// In place of edits.
        std::optional<Action> action{};

        [[nodiscard]] bool needsChange() const { return !edits.empty() || action; }
        /// Sets `doubt`, `barred` and `live`.
        void noteDoubts(const AgentView& agent);
    };

    std::string title;
    /// The label of the button that applies it.
    std::string verb;
    std::vector<std::string> effects{};
    std::vector<std::string> warnings{};
    std::vector<Target> targets{};
    /// Names the addresses that have never answered, any of which may be an instance that is missed.
    std::string leftOut{};
    /// The operator must say so explicitly.
    bool movesPinnedGroup = false;
    bool canExpire = false;

    [[nodiscard]] bool changesAnything() const;
};

/// The resource, route and group must be in the snapshot.
[[nodiscard]] ChangePlan planDegrade(const Snapshot& snapshot, const ResourceView& resource);
/// Lifts whatever degrades it, be that its own override, an ancestor's or its tier's.
[[nodiscard]] ChangePlan planRestore(const Snapshot& snapshot, const ResourceView& resource);
/// Closes its breakers wherever they are not closed.
[[nodiscard]] ChangePlan planReset(const Snapshot& snapshot, const ResourceView& resource);
[[nodiscard]] ChangePlan planReplay(const Snapshot& snapshot, const ResourceView& resource);
[[nodiscard]] ChangePlan planDiscard(const Snapshot& snapshot, const ResourceView& resource, const HeldLetter& held);
[[nodiscard]] ChangePlan planWeights(const Snapshot& snapshot, const RouteView& route, const std::string& group,
                                     const Weights& weights);
/// Lifts the group's override, which returns it to the config file.
[[nodiscard]] ChangePlan planFileWeights(const Snapshot& snapshot, const RouteView& route, const std::string& group);
/// Moves the candidate pool's share of every group to the stable pool, and nothing else.
[[nodiscard]] ChangePlan planBackToStable(const Snapshot& snapshot, const RouteView& route);

}  // namespace switchyard::fleet
