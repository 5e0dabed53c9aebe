#pragma once

#include <switchyard/stats/history.h>
#include <switchyard/stats/latency_totals.h>
#include <switchyard/stats/ring_counter.h>

namespace switchyard {

struct MeterReading {
    /// Since the start, the current second included.
    Counts totals;
    RingReading ring;
    Seconds seconds;
    /// Since the start.
    LatencyTotals latency{};

    MeterReading& operator+=(const MeterReading& other);
};

/// Where live tallies end up: the ring, the totals and, once a second is over, the history. Not thread-safe.
class Meter {
public:
    explicit Meter(std::int64_t second) : second_{second} {}

    [[nodiscard]] const Counts& totals() const noexcept { return totals_; }
    [[nodiscard]] std::int64_t second() const noexcept { return second_; }
    /// Moves a live tally into the current second.
    void drain(LiveTally& live);
    /// Finishes the current second, if `second` is later.
    void advanceTo(std::int64_t second);
    void resizeRing(std::size_t size) { ring_.resize(size); }

    /// With the finished seconds from `first` up to but not including `end`.
    [[nodiscard]] MeterReading read(std::int64_t first, std::int64_t end) const;

private:
    std::int64_t second_;
    Tally current_;
    Counts totals_;
    LatencyTotals latency_;
    RingCounter ring_;
    History history_;
};

}  // namespace switchyard
