#pragma once

#include <switchyard/config/json.h>

// Policies to JSON with the config file's keys and spellings, so that the readers give them back unchanged.
namespace switchyard {

/// A status cuts a set of over 100 values to ten, with its size and a digest. Only a client reads that back.
enum class LargeSets : std::uint8_t { Whole, Cut };

[[nodiscard]] json::object toJson(const ResourcePolicy& policy);
[[nodiscard]] json::object toJson(const RoutePolicy& route, LargeSets sets = LargeSets::Whole);
[[nodiscard]] json::object toJson(const ByName<Match>& matches, LargeSets sets = LargeSets::Whole);
[[nodiscard]] json::object toJson(const Placement& placement);
[[nodiscard]] json::object toJson(const Weights& weights);

}  // namespace switchyard
