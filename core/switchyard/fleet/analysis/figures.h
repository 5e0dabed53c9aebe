#pragma once

#include <switchyard/base/time.h>

#include <QString>

#include <optional>

namespace switchyard::fleet {

/// For a figure that does not exist, which is not the same as zero.
[[nodiscard]] inline QString noFigure() { return "–"; }

/// `12,345`
[[nodiscard]] QString formatCount(std::uint64_t count);
/// `0.4`, `1,204`, `18.4 k`
[[nodiscard]] QString formatRate(double perSecond);
/// `4.2 %`. Never rounds something down to nothing.
[[nodiscard]] QString formatShare(std::optional<double> fraction);
/// `14:02:11` in local time, after the date if that is not today's.
[[nodiscard]] QString formatClock(std::int64_t unixSecond);
/// `40 µs`, `61 ms`, `1.2 s`
[[nodiscard]] QString formatLatency(std::optional<Duration> latency);

}  // namespace switchyard::fleet
