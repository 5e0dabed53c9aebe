#pragma once

#include <switchyard/outbox/outbox.h>

namespace switchyard::detail {

/// What came of offering a message to the guard and its sink.
struct Sent {
    /// A guard's rejection is `Unavailable`.
    Delivery delivery;
    /// Whether the sink ran.
    bool ran = true;
    /// The guard refused it for its key alone.
    bool ofKeyAlone = false;
};

/// One attempt, with no retry: the outbox makes its own. `mayStart` is asked once the guard has admitted it.
/// If the message has `failedBefore`, another failure is not held against the breaker: a few bad messages would
/// otherwise keep it open for all the others.
[[nodiscard]] Sent send(const Guard& guard, const Sink& sink, const Message& message, bool failedBefore,
                        const std::function<bool()>& mayStart);

}  // namespace switchyard::detail
