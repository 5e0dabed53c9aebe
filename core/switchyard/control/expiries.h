#pragma once

#include <switchyard/base/clock.h>
#include <switchyard/protocol/override.h>

namespace switchyard {

/// Knows whose time is up. Once an expiry is noted it runs in monotonic time, so a step of the wall clock does not move
/// it. Not thread-safe.
class Expiries {
public:
    /// `onDue` runs on a thread of the clock's.
    Expiries(Clock& clock, Task onDue) : clock_{&clock}, onDue_{std::move(onDue)}, scheduler_{clock.makeScheduler()} {}

    /// Takes all that is stored, and lapses all that is due.
    void follow(const Overrides& overrides);
    /// It is out of force, even if the store cannot be written.
    [[nodiscard]] bool hasLapsed(const Override& entry) const;
    [[nodiscard]] bool anyLapsed() const { return anyLapsed_; }

private:
    /// A revision and an expiry.
    using Term = std::pair<std::string, WallTime>;

    Clock* clock_;
    Task onDue_;
    std::map<Term, TimePoint> due_;
    TimePoint followedAt_;
    bool anyLapsed_ = false;
    TimerId timer_;
    std::unique_ptr<Scheduler> scheduler_;
};

}  // namespace switchyard
