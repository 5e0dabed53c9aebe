#pragma once

#include <switchyard/policy/rules.h>
#include <switchyard/protocol/override.h>

namespace switchyard {

struct Resolution {
    Rules rules;
    InactiveOverrides inactive;
    /// The weights that route overrides lie over, by target.
    ByName<Weights> fileWeights{};
};

/// Lays overrides over a valid config. A pure function. An override that does not fit is left out, with the reason.
[[nodiscard]] Resolution resolve(const Policies& file, const Overrides& overrides);

/// `grey 5%, production 95%`, `open`, `timeout=2s` or `degraded`.
[[nodiscard]] std::string valueInWords(const std::string& value);
/// ` to grey 5%, production 95%`, ` to open` and so on. Empty for a kind that has no value.
[[nodiscard]] std::string describeValue(const std::string& value);

/// The group that a route override's target names. Null if there is none.
[[nodiscard]] const GroupPolicy* groupOf(const ByName<RoutePolicy>& routes, std::string_view target);

// The values of overrides.
[[nodiscard]] std::string breakerValue(BreakerState state);
[[nodiscard]] std::string routeValue(const Weights& weights);

}  // namespace switchyard
