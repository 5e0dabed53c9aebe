#pragma once

#include <switchyard/base/enum_names.h>

#include <cstdint>

namespace switchyard {

/// How an attempt ended. The first four were admitted; the others never started.
enum class Outcome : std::uint8_t {
    Ok,
    Failed,
    TimedOut,
    Ignored,
    RateLimited,
    BulkheadFull,
    ShortCircuited,
    Degraded
};

constexpr auto namesOf(Outcome /*tag*/) {
    return std::to_array<std::string_view>(
        {"ok", "failed", "timed_out", "ignored", "rate_limited", "bulkhead_full", "short_circuited", "degraded"});
}

inline constexpr std::size_t outcomeCount = namesOf(Outcome{}).size();

/// Whether the outcome counts against the dependency.
[[nodiscard]] constexpr bool isFault(Outcome outcome) {
    return outcome == Outcome::Failed || outcome == Outcome::TimedOut;
}

}  // namespace switchyard
