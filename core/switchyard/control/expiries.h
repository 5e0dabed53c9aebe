#pragma once

#include <switchyard/base/clock.h>
#include <switchyard/protocol/override.h>

namespace switchyard {

/// A timer for each set of overrides that expire together. Once set, it runs in monotonic time, so a step of the wall
/// clock does not move it. Not thread-safe.
class Expiries {
public:
    /// A revision and an expiry.
    using Term = std::pair<std::string, WallTime>;

    /// `onDue` runs on a thread of the clock's.
    Expiries(Clock& clock, std::function<void(const Term&)> onDue)
        : clock_{&clock}, onDue_{std::move(onDue)}, scheduler_{clock.makeScheduler()} {}

    [[nodiscard]] static std::optional<Term> termOf(const Override& entry);

    /// Takes all that is stored. A term that is over already lapses at once.
    void follow(const Overrides& overrides);
    /// Returns whether that is news.
    bool lapse(const Term& term);
    /// Its time is up, so it is out of force even if the store cannot be written.
    [[nodiscard]] bool hasLapsed(const Override& entry) const;
    void remind(const Term& term, Duration delay);

private:
    struct Watch {
        TimerId timer{};
        bool lapsed = false;
    };

    Clock* clock_;
    std::function<void(const Term&)> onDue_;
    std::map<Term, Watch> watches_;
    std::unique_ptr<Scheduler> scheduler_;
};

}  // namespace switchyard
