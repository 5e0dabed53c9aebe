#pragma once

#include <switchyard/config/node.h>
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
        /// In place of edits: the id of a change to take back.
        std::string undo{};
        /// What that undo brings back.
        std::vector<Edit> restored{};
        /// What it undoes has been changed since.
        bool overtaken = false;
        /// In place of the plan's.
        std::string playbook{};

        /// Where it is stored, if there is etcd. Set beforehand only for the instance's own overrides; `scoped` does
        /// the rest.
        std::optional<Scope> scope{};
        /// For keys where the instance's own override hides the service's: what the service should get, in place of any
        /// edit.
        std::vector<Edit> beneath{};
        /// Its edits of such keys stay its own.
        bool mendsOwn = false;
        std::string service{};
        std::shared_ptr<const Setup> setup = std::make_shared<Setup>();
        /// By the agent's clock.
        WallTime time{};
        /// It lifts the instance's own overrides, once the target before it has brought the service's.
        bool waitsForService = false;
        /// The instance has overrides of its own over this, but each says the same or is about to be lifted.
        bool hasHarmlessMasks = false;

        /// Targets in the service's scope with the same audience are one change.
        struct Audience {
            std::string cluster;
            std::string service;
            std::string playbook;
            auto operator<=>(const Audience&) const = default;
        };
        [[nodiscard]] Audience audience() const {
            return {setup->cluster.value_or(ClusterStatus{}).id, service, playbook};
        }
        [[nodiscard]] bool needsChange() const { return !edits.empty() || action || !undo.empty(); }
        /// Sets `doubt`, `barred`, `live`, `service`, `setup` and `time`.
        void noteAgent(const AgentView& agent);
    };

    std::string title;
    /// The label of the button that applies it.
    std::string verb;
    std::vector<std::string> effects{};
    std::vector<std::string> warnings{};
    /// An instance that is to get several changes has a target for each.
    std::vector<Target> targets{};
    /// Names the addresses that have never answered, any of which may be an instance that is missed.
    std::string leftOut{};
    /// The operator must say so explicitly.
    bool movesPinnedGroup = false;
    bool canExpire = false;
    /// It lifts an override that covers more than was asked for.
    bool liftsMore = false;
    /// Overrides that it replaces, and that would have lasted until they were lifted.
    std::set<std::string> replacesLasting{};
    /// It carries on settings of an earlier override, which then last as long as it does.
    bool carriesOver = false;
    /// That override would have expired, or been lifted with its playbook.
    bool carriesPassing = false;
    /// It leaves out instances on purpose, so it is never stored for their service.
    bool narrowed = false;
    /// By override, the instances whose own will go on hiding the service's.
    ByName<std::vector<std::string>> masks{};
    /// It will own what it sets.
    std::string playbook{};
    /// Tells its lines from others', once plans are combined.
    std::string subject{};
    /// Offered to the operator.
    std::string reason{};
    std::optional<Duration> ttl{};

    [[nodiscard]] bool changesAnything() const;
};

/// Adds what degrading that resource means to the plan's effects and warnings.
void describeDegrading(ChangePlan& plan, const ResourceView& resource, const std::string& prefix);

/// The resource, route and group must be in the snapshot.
[[nodiscard]] ChangePlan planDegrade(const Snapshot& snapshot, const ResourceView& resource);
/// Lifts whatever degrades it, be that its own override, an ancestor's or its tier's.
[[nodiscard]] ChangePlan planRestore(const Snapshot& snapshot, const ResourceView& resource);
/// Sets any override on each instance of a service or, with no value, lifts it. With no service, wherever
/// it is set.
[[nodiscard]] ChangePlan planOverride(const Snapshot& snapshot, const std::string& service, const OverrideKey& key,
                                      const std::optional<std::string>& value);
/// Adds to what each instance's policy override says already.
[[nodiscard]] ChangePlan planPolicy(const Snapshot& snapshot, const ResourceView& resource, const Node& patch);
/// By address. Empty for an id that no instance has.
using FindRecords = std::function<ByName<ChangeRecord>(const std::string& changeId)>;
/// Takes a change back with its other parts, `ID.1` and so on, on each instance that has its record or what it set. The
/// id must be found.
[[nodiscard]] ChangePlan planUndo(const Snapshot& snapshot, const std::string& changeId, const FindRecords& find);
/// Holds its breakers in a state or, with none, releases them.
[[nodiscard]] ChangePlan planForce(const Snapshot& snapshot, const ResourceView& resource,
                                   std::optional<BreakerState> state);
/// Closes its breakers wherever they are not closed.
[[nodiscard]] ChangePlan planReset(const Snapshot& snapshot, const ResourceView& resource);
[[nodiscard]] ChangePlan planReplay(const Snapshot& snapshot, const ResourceView& resource);
[[nodiscard]] ChangePlan planDiscard(const Snapshot& snapshot, const ResourceView& resource, const HeldLetter& held);
[[nodiscard]] ChangePlan planWeights(const Snapshot& snapshot, const RouteView& route, const std::string& group,
                                     const Weights& weights, bool withdrawWhenWorse = false);
/// Lifts the group's override, which returns it to the config file.
[[nodiscard]] ChangePlan planFileWeights(const Snapshot& snapshot, const RouteView& route, const std::string& group);
/// Sets or lifts a group, a customer or a draining, on each caller. A group that goes takes its other overrides with
/// it.
[[nodiscard]] ChangePlan planOnRoute(const Snapshot& snapshot, const RouteView& route, const OverrideKey& key,
                                     const std::optional<std::string>& value);
/// Changes which requests belong to a group. Its place stays, and so does any override of its weights.
[[nodiscard]] ChangePlan planMatch(const Snapshot& snapshot, const RouteView& route, const std::string& group,
                                   const ByName<Match>& match);
/// Moves the candidate pool's share of every group to the stable pool, and nothing else.
[[nodiscard]] ChangePlan planBackToStable(const Snapshot& snapshot, const RouteView& route);

}  // namespace switchyard::fleet
