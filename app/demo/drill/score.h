#pragma once

#include "drill.h"

namespace switchyard::drill {

/// Of the requests that were due in some span.
struct Score {
    using Filter = std::function<bool(const Shot&)>;

    Score(const Run& run, Span span, const Filter& filter = {});

    [[nodiscard]] double share(std::int64_t count) const {
        return sent == 0 ? 0 : static_cast<double>(count) / static_cast<double>(sent);
    }
    [[nodiscard]] std::int64_t useful() const { return whole + degraded; }

    std::int64_t sent = 0;
    std::int64_t whole = 0;
    std::int64_t degraded = 0;
    /// Of those that were answered, in time or not, or waited for in vain.
    std::optional<Duration> p99;
};

/// The same for the same seed. In order of time.
[[nodiscard]] std::vector<Shot> schedule(const Drill& drill, std::uint64_t seed, double capacity);

/// Requests a second that reached that process.
[[nodiscard]] double loadOn(const Run& run, const std::string& name, Span span);
/// Until 99% of each further second's requests get whole answers, to a tenth of a second. Empty if that never holds.
[[nodiscard]] std::optional<Duration> timeToRecover(const Drill& drill, const Run& run);

/// Those that every drill has, then its own.
[[nodiscard]] std::vector<Finding> findingsOf(const Drill& drill, const Run& run);

/// Rounded down, so that only all is 100%.
[[nodiscard]] std::string percentText(double share);
[[nodiscard]] std::string timeText(Duration time);

}  // namespace switchyard::drill
