#pragma once

#include <switchyard/fleet/snapshot.h>

#include <ostream>

namespace switchyard::console {

/// Writes what the window shows as lines of text, for a machine with no display.
class Narrator {
public:
    explicit Narrator(std::ostream& out) : out_{&out} {}

    /// A line for each resource or agent whose state has changed since the last call.
    void tellChanges(const fleet::Snapshot& snapshot);
    /// The overview's table.
    void tellAll(const fleet::Snapshot& snapshot) const;

private:
    std::ostream* out_;
    std::map<fleet::ResourceKey, fleet::Condition> conditions_;
    ByName<std::string> agentProblems_;
};

}  // namespace switchyard::console
