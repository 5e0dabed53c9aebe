#include <switchyard/base/cycle_timer.h>

#include <algorithm>

namespace switchyard {

TimePoint CycleTimer::readAndAnchor() noexcept {
    if (!trusted_) {
        return std::chrono::steady_clock::now();
    }
    std::uint32_t version = version_.load(std::memory_order_acquire);
    const std::uint64_t before = readCycles();
    const std::int64_t steady = Duration{std::chrono::steady_clock::now().time_since_epoch()}.count();
    const std::uint64_t cycles = readCycles();

    constexpr std::uint64_t undisturbedReading = 2000;
    const std::uint64_t elapsed = cycles - anchorCycles_.load(std::memory_order_relaxed);
    if (cycles - before > undisturbedReading || elapsed < span || (version & 1U) != 0 ||
        !version_.compare_exchange_strong(version, version + 1, std::memory_order_acquire)) {
        return TimePoint{Duration{steady}};
    }

    // Running a little slow means that each new anchor is a step forward, never back.
    constexpr double slightlySlow = 0.9998;
    const double nanosPerCycle = static_cast<double>(steady - steadyAtAnchor_) / static_cast<double>(elapsed);
    const bool measured = steadyAtAnchor_ != 0 && nanosPerCycle > 0.05 && nanosPerCycle < 2.0;
    const std::int64_t latestGiven =
        anchorNanos_.load(std::memory_order_relaxed) + toNanos(span, scale_.load(std::memory_order_relaxed));
    const std::int64_t anchor = std::max(steady, latestGiven);

    steadyAtAnchor_ = steady;
    anchorCycles_.store(cycles, std::memory_order_release);
    anchorNanos_.store(anchor, std::memory_order_release);
    scale_.store(measured ? static_cast<std::uint64_t>(nanosPerCycle * slightlySlow * (1 << scaleBits)) : 0,
                 std::memory_order_release);
    version_.store(version + 2, std::memory_order_release);
    return TimePoint{Duration{anchor}};
}

}  // namespace switchyard
