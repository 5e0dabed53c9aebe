#pragma once

#include <switchyard/config/json.h>
#include <switchyard/protocol/pattern_status.h>
#include <switchyard/route/route_report.h>

// Counts and latency on the wire, for resources and for routes.
namespace switchyard::wire {

/// The outcomes go under the key, and the counts beside them into the parent.
void putCounts(json::object& parent, std::string_view key, const Counts& counts, Zeros zeros);
void putTally(json::object& object, const Tally& tally, Zeros zeros);
[[nodiscard]] Counts countsAt(const json::value& parent, std::string_view key);
[[nodiscard]] Tally tallyFrom(const json::value& value);

/// As `flows`, `endpoints` and `verdicts`.
void putRouting(json::object& root, const RouteReport& report);
[[nodiscard]] RouteReport routingFrom(const json::value& root);

}  // namespace switchyard::wire
