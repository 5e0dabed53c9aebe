#pragma once

#include <switchyard/protocol/change.h>
#include <switchyard/protocol/resolve.h>

namespace switchyard {

/// What a change is judged against.
struct Situation {
    const std::string& instance;
    const Policies& file;
    const Overrides& overrides;
    const Rules& inForce;
    /// Configured or used so far.
    const std::vector<std::string>& resources;
};

/// Why the change must be refused. Empty if it may be made. A pure function.
[[nodiscard]] std::optional<Problem> checkChange(const Change& change, const Situation& situation);

}  // namespace switchyard
