#pragma once

#include <switchyard/fleet/changes/change_plan.h>

// What the functions that make plans share.
namespace switchyard::fleet::planning {

using Concerns = std::function<bool(const AgentView&)>;
using Fill = std::function<void(const AgentView&, ChangePlan::Target&)>;

/// Expects the override to be as the snapshot has it.
[[nodiscard]] Edit editOn(const AgentView& agent, OverrideKey key, std::optional<std::string> value);
/// Null if the agent has none.
[[nodiscard]] const Override* overrideOn(const AgentView& agent, const OverrideKey& key);

/// Whether it has etcd, and an override or exemption of its own for that key.
[[nodiscard]] bool isMasked(const Setup& setup, const OverrideKey& key);

/// Calls `fill` for each agent that `concerns`, the silent ones too: leaving one out would hide that it was missed.
void addTargets(ChangePlan& plan, const Snapshot& snapshot, const Concerns& concerns, const Fill& fill);

/// Adds the edit, and a line each to `before` and `after`. A lift of what is not there adds only the lines.
void addEdit(ChangePlan::Target& target, const AgentView& agent, const OverrideKey& key,
             const std::optional<std::string>& value);
void addLines(ChangePlan::Target& target, const OverrideKey& key, const std::optional<std::string>& before,
              const std::optional<std::string>& after);

/// Lifts the instance's own override or exemption, which uncovers the service's.
void addOwnLift(ChangePlan::Target& target, const AgentView& agent, const OverrideKey& key);

[[nodiscard]] std::string titleOf(const OverrideKey& key, bool sets, const std::string& where);

/// Whether setting it would move a pinned group, or take requests from one.
[[nodiscard]] bool movesPinned(const AgentView& agent, const OverrideKey& key, const std::string& value);

}  // namespace switchyard::fleet::planning
