#pragma once

#include <switchyard/config/field.h>

// Trees to policies. These check spelling; `validate` checks meaning.
namespace switchyard {

[[nodiscard]] ResourcePolicy readResourcePolicy(const Field& field);
[[nodiscard]] RoutePolicy readRoutePolicy(const Field& field);
[[nodiscard]] Weights readWeights(const Field& field);

}  // namespace switchyard
