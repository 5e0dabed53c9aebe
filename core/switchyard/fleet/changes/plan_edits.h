#pragma once

#include <switchyard/fleet/changes/change_plan.h>

// What can be done to any plan.
namespace switchyard::fleet {

/// One plan for all, with the verb of the first. An instance takes its edits all or none. There must be at least one.
[[nodiscard]] ChangePlan combined(std::vector<ChangePlan> plans, const std::string& title);

/// Leaves the other instances alone.
void narrowTo(ChangePlan& plan, const std::string& url);

/// Lists a service or a route that it should reach and cannot, so that it never counts as done.
void noteMissed(ChangePlan& plan, const std::string& name, const std::string& cause);
/// The critical resources that it would degrade, or whose breaker it would hold open.
[[nodiscard]] std::set<std::string> criticalIn(const ChangePlan& plan, const Snapshot& snapshot);

}  // namespace switchyard::fleet
