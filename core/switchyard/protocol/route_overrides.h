#pragma once

#include <switchyard/config/field.h>
#include <switchyard/protocol/override.h>

// The overrides of routes: weights, groups, customers and draining. Their targets are `ROUTE/` and then what they are
// of.
namespace switchyard {

/// Split at the first slash.
[[nodiscard]] std::pair<std::string, std::string> routeAndRest(std::string_view target);
/// The group that a target names. Null if there is none.
[[nodiscard]] const GroupPolicy* groupOf(const ByName<RoutePolicy>& routes, std::string_view target);

/// Throws `InvalidValue`, and changes nothing, if it does not fit.
void layOverRoutes(ByName<RoutePolicy>& routes, const OverrideKey& key, const Field& value);

// Their values.
[[nodiscard]] std::string routeValue(const Weights& weights, bool withdrawWhenWorse = false);
[[nodiscard]] std::string groupValue(const ByName<Match>& match, const Weights& weights,
                                     const std::string& before = {});
[[nodiscard]] std::string customerValue(const Placement& placement);
[[nodiscard]] bool asksWithdrawal(const std::string& value);

}  // namespace switchyard
