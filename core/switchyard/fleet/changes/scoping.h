#pragma once

#include <switchyard/fleet/changes/change_plan.h>

// A plan says what each instance should end up with. Where there is etcd, these decide in which scope it is stored.
namespace switchyard::fleet {

struct Reach {
    Scope scope = Scope::Service;
    /// For the service's scope: also lift the instances' own overrides that would hide the change.
    bool liftsMasks = false;
};

/// Whether any of it could be stored in either scope.
[[nodiscard]] bool hasChoiceOfScope(const ChangePlan& plan);
/// The service's, unless all that it could be stored for are cut off.
[[nodiscard]] Scope likelyScope(const ChangePlan& plan);

/// What is to be sent. Targets with no etcd stay as they are, and a narrowed plan is always for instances.
[[nodiscard]] ChangePlan scoped(ChangePlan plan, Reach reach);

}  // namespace switchyard::fleet
