#pragma once

#include <switchyard/stats/tally.h>

#include <deque>

namespace switchyard {

/// The last five minutes of finished seconds, packed to some tens of bytes each. Not thread-safe.
class History {
public:
    static constexpr std::int64_t length = 300;

    /// Seconds must come in order.
    void append(std::int64_t second, const Tally& tally);
    /// From `first` up to but not including `end`, and no further back than five minutes before `end`.
    [[nodiscard]] Seconds read(std::int64_t first, std::int64_t end) const;

private:
    struct Entry {
        std::int64_t second = 0;
        std::size_t size = 0;
    };

    std::deque<Entry> entries_;
    /// Of all entries, one after another.
    std::deque<std::uint8_t> bytes_;
};

}  // namespace switchyard
