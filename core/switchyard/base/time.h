#pragma once

#include <chrono>

namespace switchyard {

using Duration = std::chrono::nanoseconds;

/// Every decision is made in monotonic time, so a step of the wall clock changes none.
using TimePoint = std::chrono::steady_clock::time_point;

/// For showing and storing only.
using WallTime = std::chrono::sys_time<std::chrono::milliseconds>;

/// The deadline of a call that has none.
inline constexpr TimePoint never = TimePoint::max();

}  // namespace switchyard
