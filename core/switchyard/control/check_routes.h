#pragma once

#include <switchyard/control/check_change.h>

namespace switchyard {

/// Why a change to routes needs force: it moves a pinned group, or sends traffic to a pool with no healthy endpoint.
/// `after` is what would be in force.
[[nodiscard]] std::optional<Problem> checkRouting(const Change& change, const Situation& situation,
                                                  const ByName<RoutePolicy>& after);

}  // namespace switchyard
