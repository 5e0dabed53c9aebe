#pragma once

#include <switchyard/protocol/change.h>
#include <switchyard/protocol/resolve.h>

namespace switchyard {

/// What a change is judged against.
struct Situation {
    const Policies& file;
    /// Of the change's scope, and of the scope that it lies over.
    const Overrides& overrides;
    const Overrides& beneath;
    const Rules& inForce;
    /// Configured or used so far.
    const std::vector<std::string>& resources;
    /// By route and pool: the endpoints that are not known to be failing.
    std::function<std::set<std::string>(const std::string&, const std::string&)> healthyEndpoints;
    bool hasRedis = false;
};

// Pure functions, which say why a change must be refused, and are empty if it may be made.
[[nodiscard]] std::optional<Problem> checkInstance(const Change& change, const std::string& instance);

[[nodiscard]] std::optional<Problem> checkExemptions(const Change& change, bool liesOverService);

[[nodiscard]] std::optional<Problem> checkChange(const Change& change, const Situation& situation);

/// Whether all that the change did is still so.
[[nodiscard]] bool stillHolds(const ChangeRecord& record, const Overrides& overrides);

/// What brings back all that the change with that id replaced. Refused if another has touched any of it since.
[[nodiscard]] std::expected<std::vector<Edit>, Problem> editsToUndo(const std::string& id,
                                                                    const std::optional<ChangeRecord>& record,
                                                                    const Overrides& overrides, WallTime now);

}  // namespace switchyard
