#pragma once

#include <switchyard/stats/histogram.h>

#include <array>

namespace switchyard {

/// Latency over a whole run, in few enough buckets for Prometheus: each bound is twice the last, from 128 µs.
struct LatencyTotals {
    static constexpr std::size_t bounds = 19;

    /// The last has what is past every bound.
    std::array<std::uint64_t, bounds + 1> counts{};
    /// Each sample counts as the middle of its `Histogram` bucket.
    double seconds = 0;

    [[nodiscard]] static constexpr std::chrono::microseconds upperBound(std::size_t index) {
        return std::chrono::microseconds{std::int64_t{128} << index};
    }

    void add(std::size_t bucket, std::uint64_t count) {
        const std::chrono::microseconds low = Histogram::lowerBound(bucket);
        const auto doublings =
            static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(low / upperBound(0))));
        counts[std::min(doublings, bounds)] += count;
        seconds += std::chrono::duration<double>{low + Histogram::lowerBound(bucket + 1)}.count() / 2 *
                   static_cast<double>(count);
    }

    LatencyTotals& operator+=(const LatencyTotals& other) {
        std::ranges::transform(counts, other.counts, counts.begin(), std::plus{});
        seconds += other.seconds;
        return *this;
    }
};

}  // namespace switchyard
