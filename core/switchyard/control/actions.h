#pragma once

#include <switchyard/guard/registry.h>
#include <switchyard/protocol/change.h>

namespace switchyard {

/// Why the action cannot be done now. Empty if it can.
[[nodiscard]] std::optional<Problem> checkAction(const Action& action, const Registry& registry);

/// Does an action that has been checked, and raises an event. `by` is who and why.
[[nodiscard]] std::optional<Problem> performAction(const Action& action, const std::string& by, Registry& registry);

}  // namespace switchyard
