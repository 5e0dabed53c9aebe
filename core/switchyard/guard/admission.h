#pragma once

#include <switchyard/base/outcome.h>
#include <switchyard/base/time.h>

#include <variant>

// The one admission step answers with a ticket, a rejection or a wait. Users meet them through `Guard` and `Permit`.
namespace switchyard::detail {

class Gate;
class Resource;

/// An admitted attempt, which must be finished once. It travels as a pointer: copying a struct that has just been
/// written stalls the processor for a good part of what a whole call costs.
struct Ticket;

/// Already counted.
struct Rejection {
    Outcome outcome = Outcome::Ignored;
    Duration retryAfter{};
};

/// The limit's permits are reserved: ask again at `readyAt` as already paid, or cancel.
struct Wait {
    TimePoint readyAt;
};

using Setback = std::variant<Rejection, Wait>;

struct AdmissionRequest {
    std::int64_t cost = 1;
    TimePoint deadline = never;
    bool mayWait = false;
    /// The rate limit has been passed before: after a wait, or at another pool.
    bool paid = false;
    bool isRetry = false;
};

[[nodiscard]] TimePoint deadlineOf(const Ticket& ticket) noexcept;
/// Returns the attempt's outcome, which is `TimedOut` past its deadline whatever was reported.
Outcome finish(Ticket& ticket, Outcome reported) noexcept;

}  // namespace switchyard::detail
