#pragma once

#include <switchyard/base/time.h>

#include <optional>
#include <string>

namespace switchyard {

/// RFC 3339 in UTC, to the millisecond: `2001-09-09T01:46:40.000Z`.
[[nodiscard]] std::string formatTimestamp(WallTime time);
/// Reads what `formatTimestamp` writes.
[[nodiscard]] std::optional<WallTime> parseTimestamp(const std::string& text);

}  // namespace switchyard
