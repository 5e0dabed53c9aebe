#pragma once

#include <switchyard/stats/latency_totals.h>
#include <switchyard/stats/ring.h>
#include <switchyard/stats/tally.h>

namespace switchyard {

/// The attempts that ran at one place.
struct Usage {
    static constexpr int recentSeconds = 5;

    /// Since the start.
    Counts totals{};
    LatencyTotals latency{};
    /// The last finished seconds.
    Tally recent{};
};

/// A meter with no history, light enough for each group, pool and machine. Not thread-safe.
class RecentMeter {
public:
    void record(Outcome outcome, Duration took, std::int64_t second) {
        if (second > second_) [[unlikely]] {
            fold();
            second_ = second;
        }
        live_.record(outcome, took);
    }

    [[nodiscard]] Usage read(std::int64_t second);

private:
    void fold();

    std::int64_t second_ = 0;
    LiveTally live_;
    Ring<Tally> seconds_{Usage::recentSeconds + 1};
    Counts totals_;
    LatencyTotals latency_;
};

}  // namespace switchyard
