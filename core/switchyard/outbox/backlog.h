#pragma once

#include <switchyard/outbox/outbox_file.h>

#include <list>
#include <unordered_map>

namespace switchyard::detail {

/// The stored messages, in a line for each key, and which line goes next. Only a line's first message is ever out.
/// Not thread-safe.
class Backlog {
public:
    /// A line that has been taken. It must be given back with `finish` or `keep`.
    struct Turn {
        Envelope head;
        /// Since the head was first tried, attempts or not.
        int setbacks = 0;
        /// How many the outbox had delivered when the head last failed.
        std::optional<std::uint64_t> deliveredBefore{};
    };

    void add(Envelope envelope, TimePoint now);
    [[nodiscard]] bool holds(const std::string& key) const { return lines_.contains(key); }

    /// `never` if no line waits.
    [[nodiscard]] TimePoint nextDue() const { return due_.empty() ? never : due_.begin()->first; }
    /// The line that `nextDue` is for.
    [[nodiscard]] Turn takeNext();
    /// Empty unless that is a dead letter.
    [[nodiscard]] std::optional<Turn> takeDead(std::string_view id);

    /// The head is gone.
    void finish(const Turn& turn, TimePoint now);
    /// The head stays, as a dead letter if it has an error and otherwise until `due`.
    void keep(Turn turn, TimePoint due);

    [[nodiscard]] std::int64_t messages() const noexcept { return messages_; }
    [[nodiscard]] std::int64_t bytes() const noexcept { return bytes_; }
    [[nodiscard]] std::vector<std::string> deadIds() const;
    void describe(OutboxStatus& status, WallTime now) const;

private:
    struct Line {
        Turn first;
        std::list<Envelope> rest{};
    };

    void place(Line& line, TimePoint due);

    std::unordered_map<std::string, Line> lines_;
    std::multimap<TimePoint, Line*> due_;
    /// Both by the number of the line's head.
    std::map<std::int64_t, Line*> heads_;
    std::map<std::int64_t, Line*> dead_;
    std::int64_t messages_ = 0;
    std::int64_t bytes_ = 0;
};

}  // namespace switchyard::detail
