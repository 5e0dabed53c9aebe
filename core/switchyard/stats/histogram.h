#pragma once

#include <switchyard/base/time.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

namespace switchyard {

/// Latency in fixed buckets, so that histograms from any instances add up exactly. Buckets are 1 µs wide below
/// 16 µs; from there each doubling has eight. They are part of the protocol and never change.
class Histogram {
public:
    static constexpr std::size_t bucketCount = 240;

    struct Bin {
        std::size_t bucket = 0;
        std::uint64_t count = 0;
        bool operator==(const Bin&) const = default;
    };

    [[nodiscard]] static constexpr std::size_t bucketOf(Duration latency) noexcept {
        const auto nanos = static_cast<std::uint64_t>(std::max<Duration::rep>(latency.count(), 0));
        const auto micros = static_cast<std::uint32_t>(std::min<std::uint64_t>(nanos / 1000, UINT32_MAX));
        const auto shift = static_cast<std::uint32_t>(28 - std::countl_zero(micros | 8U));
        return (shift * 8) + (micros >> shift);
    }

    [[nodiscard]] static constexpr std::chrono::microseconds lowerBound(std::size_t bucket) noexcept {
        const auto index = static_cast<std::int64_t>(bucket);
        return std::chrono::microseconds{index < 8 ? index : (8 + (index % 8)) << ((index / 8) - 1)};
    }

    void add(std::size_t bucket, std::uint64_t count);
    Histogram& operator+=(const Histogram& other);
    /// Keeps its memory.
    void clear() noexcept { bins_.clear(); }

    /// The buckets that are not empty, in order.
    [[nodiscard]] const std::vector<Bin>& bins() const noexcept { return bins_; }
    /// The middle of the bucket that holds the quantile: within 6.25% of the true value. Empty with no samples.
    [[nodiscard]] std::optional<Duration> quantile(double fraction) const;

    bool operator==(const Histogram&) const = default;

private:
    std::vector<Bin> bins_;
};

}  // namespace switchyard
