#pragma once

#include <switchyard/base/fault_detail.h>
#include <switchyard/base/outcome.h>

namespace switchyard::detail {

class Gate;

/// Where the attempts of a routed call go. The attempt loop asks; the route answers. Not thread-safe.
class Itinerary {
public:
    /// The views last as long as the itinerary, but those of a machine only until the next attempt.
    struct Place {
        std::string_view group{};
        std::string_view pool{};
        std::string_view endpoint{};
        std::string_view address{};
        /// For the next service's pool header.
        std::string_view onwardPool{};
        Gate* gate = nullptr;
    };

    struct Ending {
        Outcome outcome = Outcome::Ignored;
        Duration took{};
        FaultDetail detail{};
        /// The caller walked away, so it says nothing about anything.
        bool abandoned = false;
    };

    Itinerary() = default;
    Itinerary(const Itinerary&) = delete;
    Itinerary& operator=(const Itinerary&) = delete;

    /// Before the first attempt. Moves to the backup if only that has a machine in use. False if all are drained.
    [[nodiscard]] virtual bool findPool() = 0;
    /// The pool has refused an attempt. Returns whether it has moved to a backup.
    [[nodiscard]] virtual bool leavePool() = 0;
    /// Counts the call, once, for the pool that admits or finally refuses it.
    virtual void countCall() noexcept = 0;

    /// Chooses the machine for an attempt that has been admitted.
    virtual void depart(TimePoint now) noexcept = 0;
    /// Whether this fault is the machine's alone, and so no evidence against its pool.
    [[nodiscard]] virtual bool blamesMachine(const FaultDetail& detail) const noexcept = 0;
    virtual void arrive(const Ending& ending, TimePoint now) noexcept = 0;
    /// After a failure: whether there is a machine that has not been tried, here or else in the backup, to which it
    /// moves.
    [[nodiscard]] virtual bool moveOn() = 0;

    Place place;

protected:
    virtual ~Itinerary() = default;
};

}  // namespace switchyard::detail
