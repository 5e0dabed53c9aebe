#pragma once

#include <switchyard/policy/quantities.h>

#include <algorithm>

// A scale on which a nanosecond is `rate.permits` long and a permit `rate.per`. On it any rate, zero too, is exact in
// whole numbers, and a bucket's whole state is one point.

namespace switchyard::scale {

__extension__ using Position = __int128;

[[nodiscard]] inline Position positionOf(TimePoint time, Rate rate) noexcept {
    return Position{Duration{time.time_since_epoch()}.count()} * rate.permits;
}

[[nodiscard]] inline Position sizeOf(std::int64_t permits, Rate rate) noexcept {
    return Position{permits} * rate.per.count();
}

/// How far `point` still lies ahead at that time.
[[nodiscard]] inline Position aheadOf(TimePoint time, Position point, Rate rate) noexcept {
    return std::max<Position>(point - positionOf(time, rate), 0);
}

/// Rounded up.
[[nodiscard]] inline std::int64_t permitsIn(Position length, Rate rate) noexcept {
    return static_cast<std::int64_t>((length + rate.per.count() - 1) / rate.per.count());
}

/// Rounded up, and at most a century. The rate is not zero.
[[nodiscard]] inline Duration timeFor(Position length, Rate rate) noexcept {
    constexpr Duration longest = std::chrono::years{100};
    const Position nanos = (length + rate.permits - 1) / rate.permits;
    return Duration{static_cast<Duration::rep>(std::min<Position>(nanos, longest.count()))};
}

/// The same number of permits on another rate's scale, rounded up.
[[nodiscard]] inline Position rescaled(Position length, Rate from, Rate to) noexcept {
    const Position oldSize = sizeOf(1, from);
    const Position newSize = sizeOf(1, to);
    return (length / oldSize * newSize) + ((length % oldSize * newSize + oldSize - 1) / oldSize);
}

}  // namespace switchyard::scale
