#pragma once

#include <switchyard/base/random.h>
#include <switchyard/outbox/backlog.h>
#include <switchyard/outbox/sending.h>

namespace switchyard::detail {

/// Tells an outage from a bad message by how the others fare, and says when each is tried next. Not thread-safe.
///
/// In an outage each key would wait its own time, but thousands of keys together would still be a flood. So a run of
/// setbacks pauses a whole lane. Messages that have failed before have a lane of their own, and pause no other.
class Pacer {
public:
    /// How often an outage is looked at, and a write that failed is tried.
    static constexpr Duration recheck = std::chrono::seconds{1};

    struct Verdict {
        bool usesAttempt = false;
        TimePoint due;
    };

    /// `random` must outlive it.
    explicit Pacer(Random& random) : random_{&random} {}

    [[nodiscard]] TimePoint pausedUntil(Backlog::Lane lane) const {
        return std::max(paceOf(lane).pausedUntil, restUntil_);
    }
    /// In a run of setbacks every other try is of the newest key, in case only the oldest are bad.
    [[nodiscard]] bool takeNewest(Backlog::Lane lane);

    /// `setbacks` are those that the message had before.
    void noteDelivered(int setbacks);
    /// For a write that did not go through the outbox.
    void noteDirect(const Sent& sent);
    /// For any other ending. Writes into the turn what the next verdict on it needs.
    [[nodiscard]] Verdict judge(Backlog::Turn& turn, const Sent& sent, const OutboxPolicy& policy, TimePoint now);

private:
    struct Pace {
        int setbacks = 0;
        bool tookNewest = false;
        TimePoint pausedUntil = TimePoint::min();
    };

    static constexpr int outage = 3;

    [[nodiscard]] const Pace& paceOf(Backlog::Lane lane) const { return paces_.at(static_cast<std::size_t>(lane)); }
    [[nodiscard]] Duration delayAfter(const Sent& sent, int setbacks, Duration longest, const OutboxPolicy& policy);

    Random* random_;
    std::array<Pace, 2> paces_;
    Backlog::Record record_;
    int keyRefusals_ = 0;
    TimePoint restUntil_ = TimePoint::min();
};

}  // namespace switchyard::detail
