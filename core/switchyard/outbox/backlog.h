#pragma once

#include <switchyard/outbox/outbox_file.h>

#include <list>
#include <unordered_map>

namespace switchyard::detail {

/// The stored messages, in a line for each key, and which line goes next. Only a line's first message is ever out.
/// Not thread-safe.
class Backlog {
public:
    /// Lines wait apart by whether their head has been tried.
    enum class Lane : std::uint8_t { Untried, Tried };

    /// How the outbox's messages have fared since the start.
    struct Record {
        std::uint64_t delivered = 0;
        /// Those that are likely the receiver's: a message's first, and all of one that was delivered in the end.
        std::uint64_t failures = 0;
    };

    /// A line that has been taken. It must be given back with `finish` or `keep`.
    struct Turn {
        Envelope head;
        /// How often the sink has not taken the head, attempts or not, and why the last time.
        int setbacks = 0;
        std::string lastError{};
        std::optional<Record> atLastTry{};

        [[nodiscard]] Lane lane() const noexcept { return setbacks == 0 ? Lane::Untried : Lane::Tried; }
    };

    void add(Envelope envelope, TimePoint now);
    [[nodiscard]] bool holds(const std::string& key) const { return lines_.contains(key); }

    /// `never` if no line waits.
    [[nodiscard]] TimePoint nextDue(Lane lane) const;
    /// Of the lines that are due, which there must be.
    [[nodiscard]] Turn take(Lane lane, TimePoint now, bool newest);
    /// Empty unless that is a dead letter or, with `waitingToo`, a head that waits for another try.
    [[nodiscard]] std::optional<Turn> take(std::string_view id, bool waitingToo);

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

        [[nodiscard]] DeadLetter describe() const;
    };

    void place(Line& line, TimePoint due);

    std::unordered_map<std::string, Line> lines_;
    std::array<std::multimap<TimePoint, Line*>, 2> due_;
    /// Both by the number of the line's head.
    std::map<std::int64_t, Line*> heads_;
    std::map<std::int64_t, Line*> dead_;
    std::int64_t messages_ = 0;
    std::int64_t bytes_ = 0;
};

}  // namespace switchyard::detail
