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

/// ` to grey 5%, production 95%`, ` to open` and so on. Empty for a kind that has no value.
[[nodiscard]] std::string describeValue(const std::string& value);

/// The value of a route override.
[[nodiscard]] std::string routeValue(const Weights& weights);

}  // namespace switchyard
