#pragma once

#include <switchyard/stats/counts.h>
#include <switchyard/stats/latency_totals.h>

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

    void addTo(Tally& tally) const {
        tally.counts += counts;
        for (std::size_t bucket = 0; bucket < latency.size(); ++bucket) {
            if (latency[bucket] > 0) {
                tally.latency.add(bucket, latency[bucket]);
            }
        }
    }

    /// Adds it to its second and to the totals of the run, and empties it.
    void drainInto(Tally& second, Counts& totals, LatencyTotals& latencyTotals) {
        addTo(second);
        totals += counts;
        for (std::size_t bucket = 0; bucket < latency.size(); ++bucket) {
            if (latency[bucket] > 0) {
                latencyTotals.add(bucket, latency[bucket]);
            }
        }
        *this = {};
    }
};

}  // namespace switchyard
