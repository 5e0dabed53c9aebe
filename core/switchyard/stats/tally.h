#pragma once

#include <switchyard/stats/counts.h>
#include <switchyard/stats/histogram.h>

#include <map>

namespace switchyard {

/// What happened in some span of time. Only attempts that ran have a latency.
struct Tally {
    Counts counts;
    Histogram latency;

    Tally& operator+=(const Tally& other) {
        counts += other.counts;
        latency += other.latency;
        return *this;
    }
    bool operator==(const Tally&) const = default;
};

/// Finished seconds by number. Those in which nothing happened are left out.
using Seconds = std::map<std::int64_t, Tally>;

/// A tally that is quick to add to and never allocates, for at most one second.
struct LiveTally {
    Counts counts;
    std::array<std::uint32_t, Histogram::bucketCount> latency{};

    void record(Outcome outcome, Duration took) noexcept {
        ++counts[outcome];
        ++latency[Histogram::bucketOf(took)];
    }
};

}  // namespace switchyard
