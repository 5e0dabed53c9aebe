#pragma once

#include <switchyard/outbox/outbox.h>

namespace switchyard::detail {

/// What came of offering a message to the guard and its sink.
struct Sent {
    /// A guard's rejection is `Unavailable`.
    Delivery delivery;
    /// Whether the sink ran.
    bool ran = true;
    Duration retryAfter{};
};

/// One attempt, with no retry: the outbox makes its own.
[[nodiscard]] Sent send(const Guard& guard, const Sink& sink, const Message& message);

}  // namespace switchyard::detail
