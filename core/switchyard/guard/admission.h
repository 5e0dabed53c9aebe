#pragma once

#include <switchyard/base/fault_detail.h>
#include <switchyard/base/outcome.h>
#include <switchyard/guard/call_options.h>

#include <memory>
#include <variant>

// The one admission step answers with a ticket, a rejection or a wait. Users meet them through `Guard` and `Permit`.

namespace switchyard {
class Bulkhead;
}

namespace switchyard::detail {

class Gate;
class Resource;
struct PlaceWait;

/// An admitted attempt, which must be finished once. It travels as a pointer: copying a struct that has just been
/// written stalls the processor for a good part of what a whole call costs.
struct Ticket;

/// The attempt whose work this thread is running, if any.
[[gnu::tls_model("initial-exec")]] extern constinit thread_local const Ticket* enclosingAttempt;

/// A driver that waits without blocking a thread.
class Sleeper : public std::enable_shared_from_this<Sleeper> {
public:
    virtual ~Sleeper() = default;
    /// Its time has come, or it has been given a place in `bulkhead`. Runs on a thread that it must not hold up, and
    /// may come late or more than once.
    virtual void wake(Bulkhead* bulkhead) noexcept = 0;
};

/// Already counted.
struct Rejection {
    Outcome outcome = Outcome::Ignored;
    Duration retryAfter{};
};

/// Ask again at `until`, or sooner if given a place; or else abandon the admission.
struct Wait {
    TimePoint until;
};

using Setback = std::variant<Rejection, Wait>;

enum class Patience : std::uint8_t {
    None,
    /// Waits where the policy has a `maxWait`, and in a leaky bucket.
    Inline,
    /// Also waits in a thread pool's queue.
    Submitted
};

/// One call's dealings with a gate.
struct Admission {
    Admission(const CallOptions& given, Patience waits, Sleeper* driver = nullptr) noexcept
        : options{&given}, deadline{given.deadline}, sleeper{driver}, patience{waits} {
        if (enclosingAttempt != nullptr && given.inheritsDeadline) [[unlikely]] {
            inherit(*enclosingAttempt);
        }
    }

    const CallOptions* options;
    TimePoint deadline;
    /// An attempt that starts later has had its time used up by others or by our own queue, so
    /// its timeout is not the dependency's fault.
    TimePoint fairUntil = never;
    Sleeper* sleeper;
    /// While it waits for a place.
    std::shared_ptr<PlaceWait> place{};
    Patience patience;
    /// The rate limit has been passed before: after a wait, or at another pool.
    bool paid = false;
    bool isRetry = false;

private:
    void inherit(const Ticket& outer) noexcept;
};

[[nodiscard]] TimePoint deadlineOf(const Ticket& ticket) noexcept;

void forgoProbe(Ticket& ticket) noexcept;

/// Moves the span by which a running attempt is timed, unless it has been counted as overdue.
void retime(Ticket& ticket, TimePoint start, TimePoint deadline) noexcept;

/// Returns the attempt's outcome, which is `TimedOut` from its deadline on, whatever was reported.
Outcome finish(Ticket& ticket, Outcome reported, const FaultDetail* detail = nullptr) noexcept;

}  // namespace switchyard::detail
