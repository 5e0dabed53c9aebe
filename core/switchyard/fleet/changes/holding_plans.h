#pragma once

#include <switchyard/fleet/analysis/holdings.h>
#include <switchyard/fleet/changes/change_plan.h>

// Plans for the overrides that a fleet has. Their arguments must come from the snapshot.
namespace switchyard::fleet {

/// From every instance of the service, also those that have it with another value.
[[nodiscard]] ChangePlan planLift(const Snapshot& snapshot, const Holding& holding);
/// Lifts the own overrides and exemptions of a service's instances that have etcd: those on one target or, with none,
/// all.
[[nodiscard]] ChangePlan planUnmask(const Snapshot& snapshot, const std::string& service,
                                    const std::string& target = {});
/// Sets it again where it is, with its playbook, to last as the terms will say.
[[nodiscard]] ChangePlan planExtend(const Snapshot& snapshot, const Holding& holding);
/// Gives the instances that are behind what their peers have, for the time that is left of it.
[[nodiscard]] ChangePlan planMend(const Snapshot& snapshot, const std::vector<Drift>& drifts);

}  // namespace switchyard::fleet
