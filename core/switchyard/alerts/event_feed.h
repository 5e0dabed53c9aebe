#pragma once

#include <switchyard/base/events.h>

#include <deque>
#include <map>
#include <optional>
#include <vector>

namespace switchyard {

/// The latest events, numbered for webhooks to follow, with flapping folded. Not thread-safe.
class EventFeed {
public:
    static constexpr std::size_t capacity = 5000;
    /// A breaker or a degradation gets this many events through in a window. Of the rest only the last is kept, for the
    /// window's end, and so on until a window passes with none.
    static constexpr int allowance = 4;
    static constexpr std::chrono::seconds window{30};

    struct Item {
        Event event;
        /// Earlier events that it stands for.
        std::uint64_t folded = 0;
    };
    struct Batch {
        std::vector<Item> items{};
        /// Pushed out before they could be read.
        std::uint64_t dropped = 0;
        /// Where the next batch starts.
        std::uint64_t next = 0;
    };

    void take(const Event& event, TimePoint now);
    /// Releases what has been held back until then.
    void advance(TimePoint now);

    [[nodiscard]] std::uint64_t end() const noexcept { return first_ + items_.size(); }
    [[nodiscard]] Batch from(std::uint64_t position, std::size_t most) const;

private:
    struct Window {
        TimePoint end;
        int left = allowance;
        std::optional<Item> held{};
    };

    void push(Item item);

    std::deque<Item> items_;
    std::uint64_t first_ = 0;
    std::map<std::array<std::string, 3>, Window> windows_;
};

}  // namespace switchyard
