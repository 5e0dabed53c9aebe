#pragma once

#include <switchyard/fleet/analysis/narrator.h>

#include <ostream>

namespace switchyard::console {

/// Writes what the window shows as lines of text, for a machine with no display.
class Transcript {
public:
    explicit Transcript(std::ostream& out) : out_{&out} {}

    /// A line for each resource or agent whose state has changed since the last call.
    void tellChanges(const fleet::Snapshot& snapshot);
    /// The overview's table.
    void tellAll(const fleet::Snapshot& snapshot) const;

private:
    std::ostream* out_;
    fleet::Narrator narrator_;
};

}  // namespace switchyard::console
