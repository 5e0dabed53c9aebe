#pragma once

#include <switchyard/config/field.h>

// Trees to policies. These check spelling; `validate` checks meaning.
namespace switchyard {

[[nodiscard]] ResourcePolicy readResourcePolicy(const Field& field);
[[nodiscard]] RoutePolicy readRoutePolicy(const Field& field);
[[nodiscard]] Weights readWeights(const Field& field);
[[nodiscard]] ByName<Match> readMatches(const Field& field);
[[nodiscard]] Placement readPlacement(const Field& field);
/// Open or closed.
[[nodiscard]] BreakerState readForcedState(const Field& field);
/// How long an override lasts.
[[nodiscard]] Duration readTtl(const Field& field);
/// What can be said of a merge patch without the policy that it is for.
void checkPatchSpelling(const Field& patch);

}  // namespace switchyard
