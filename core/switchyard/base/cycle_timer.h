#pragma once

#include <switchyard/base/platform.h>
#include <switchyard/base/time.h>

#include <atomic>
#include <cstdint>

namespace switchyard {

/// `steady_clock` at less than half its price. For about 10 ms after each real reading it extrapolates from the
/// time-stamp counter, so it needs no thread or calibration pause and follows whatever the kernel does to its clock.
class alignas(cacheLine) CycleTimer {
public:
    [[nodiscard]] TimePoint now() noexcept {
        const std::uint32_t version = version_.load(std::memory_order_acquire);
        const std::uint64_t elapsed = readCycles() - anchorCycles_.load(std::memory_order_acquire);
        const std::uint64_t scale = scale_.load(std::memory_order_acquire);
        const std::int64_t anchor = anchorNanos_.load(std::memory_order_acquire);
        const bool settled = (version & 1U) == 0 && version == version_.load(std::memory_order_relaxed);
        if (settled && scale != 0 && elapsed < span) [[likely]] {
            return TimePoint{Duration{anchor + toNanos(elapsed, scale)}};
        }
        return readAndAnchor();
    }

private:
    static constexpr std::uint64_t span = std::uint64_t{1} << 25;
    static constexpr int scaleBits = 28;

    static std::int64_t toNanos(std::uint64_t cycles, std::uint64_t scale) noexcept {
        return static_cast<std::int64_t>((cycles * scale) >> scaleBits);
    }
    TimePoint readAndAnchor() noexcept;

    // A sequence lock: the version is odd while the anchor is being replaced.
    std::atomic<std::uint32_t> version_{0};
    std::atomic<std::uint64_t> anchorCycles_{0};
    std::atomic<std::int64_t> anchorNanos_{0};
    std::atomic<std::uint64_t> scale_{0};
    std::int64_t steadyAtAnchor_ = 0;
    bool trusted_ = kernelTrustsCycles();
};

}  // namespace switchyard
