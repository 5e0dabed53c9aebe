#pragma once

#include <switchyard/fleet/snapshot.h>

namespace switchyard::fleet {

/// The seconds of all instances of one resource or pool, added up on the console's own time line.
class Series {
public:
    /// `offset` turns an agent's numbers of seconds into the console's. Those before `first` are skipped.
    void merge(const Seconds& seconds, std::int64_t offset, std::int64_t first);
    [[nodiscard]] Activity before(std::int64_t endSecond) const;

    /// How far back a second may be merged without overwriting a newer one.
    static constexpr int reach = chartSeconds + 5;

private:
    struct Slot {
        Tally tally;
        Sample sample;
    };

    Ring<Slot> slots_{reach + 5};
};

}  // namespace switchyard::fleet
