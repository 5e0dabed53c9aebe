#pragma once

#include <switchyard/policy/rules.h>
#include <switchyard/protocol/route_overrides.h>

namespace switchyard {

struct Resolution {
    Rules rules;
    InactiveOverrides inactive;
    /// The weights that route overrides lie over, by target.
    ByName<Weights> fileWeights{};
    /// Those of the inactive whose target is not there.
    std::set<OverrideKey> targetless{};
};

/// Lays overrides over a valid config. A pure function. An override that does not fit is left out, with the reason.
[[nodiscard]] Resolution resolve(const Policies& file, const Overrides& overrides);

/// `grey 5%, production 95%`, `open`, `timeout=2s`, or `on` for a kind that has no value.
[[nodiscard]] std::string valueInWords(const std::string& value);
/// ` to grey 5%, production 95%`, ` to open` and so on. Empty for a kind that has no value.
[[nodiscard]] std::string describeValue(const std::string& value);

[[nodiscard]] std::string breakerValue(BreakerState state);

}  // namespace switchyard
