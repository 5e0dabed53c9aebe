#pragma once

#include <switchyard/stats/ring.h>
#include <switchyard/stats/tally.h>

#include <string>

namespace switchyard {

/// The last five minutes of finished seconds, packed to about a hundred bytes each. Not thread-safe.
class History {
public:
    static constexpr std::int64_t length = 300;

    /// Seconds must come in order.
    void append(std::int64_t second, const Tally& tally);
    /// From `first` up to but not including `end`, and no further back than five minutes before `end`.
    [[nodiscard]] Seconds read(std::int64_t first, std::int64_t end) const;

private:
    /// Made at the first append, so that a resource nobody calls stays small.
    std::optional<Ring<std::string>> packed_;
    std::string scratch_;
};

}  // namespace switchyard
