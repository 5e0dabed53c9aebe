#pragma once

#include <switchyard/config/json.h>

// Policies to JSON with the config file's keys and spellings, so that the readers give them back unchanged.
namespace switchyard {

[[nodiscard]] json::object toJson(const ResourcePolicy& policy);
[[nodiscard]] json::object toJson(const RoutePolicy& route);
[[nodiscard]] json::object toJson(const Weights& weights);

}  // namespace switchyard
