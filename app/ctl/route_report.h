#pragma once

#pragma once

#include "session.h"

// What `yardctl route` prints when it changes nothing.
namespace switchyard::ctl {

/// Throws `Refusal`, with a suggestion.
void requireGroup(const fleet::RouteView& route, const std::string& group);

[[nodiscard]] Exit showRoutes(const Options& options);
/// Asks each caller where a request with these attributes would go.
[[nodiscard]] Exit showDecision(const Options& options,
                                const std::vector<std::pair<std::string, std::string>>& attributes);

}  // namespace switchyard::ctl
