#pragma once

#include <switchyard/fleet/history/block.h>
#include <switchyard/fleet/snapshot.h>

namespace switchyard::fleet {

/// The latest seconds of one service's resources or one route's pools, added up across instances on the console's own
/// time line.
class Series {
public:
    /// How far back a second may be merged without overwriting a newer one.
    static constexpr int reach = chartSeconds + 5;

    /// `offset` turns an agent's numbers of seconds into the console's. Those before `first` are skipped.
    void merge(const std::string& name, const Seconds& seconds, std::int64_t offset, std::int64_t first);
    /// An instance has reported these seconds, so that one with no counts had no calls.
    void cover(std::int64_t first, std::int64_t end);

    [[nodiscard]] Activity before(const std::string& name, std::int64_t endSecond) const;
    /// The first second that no instance has reported.
    [[nodiscard]] std::int64_t end() const { return end_; }

    /// The blocks in which something was merged since the last call, each whole, but with nothing from `now` on.
    [[nodiscard]] std::vector<Block> takeBlocks(const std::string& subject, std::int64_t now);

private:
    /// With room for the rest of the oldest block that can still change, until that is next taken.
    static constexpr std::size_t length = reach + (2 * Block::seconds) + 5;

    struct Slot {
        Tally tally;
        std::optional<Duration> p50;
        std::optional<Duration> p99;
    };

    ByName<Ring<Slot>> slots_;
    Ring<bool> covered_{length};
    std::int64_t end_ = 0;
    std::optional<std::int64_t> changedFrom_;
};

}  // namespace switchyard::fleet
