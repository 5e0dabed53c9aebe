#pragma once

#include <switchyard/policy/bulkhead_policy.h>

#include <optional>

namespace switchyard {

using Priority = Tier;

struct CallOptions {
    /// The client on whose behalf the call is made, for a limit with `per`. A route uses it as the sticky key when its
    /// attribute is missing.
    std::string_view key{};
    /// Permits taken from the rate limit.
    std::int64_t cost = 1;
    /// For an automatic bulkhead. By default, the resource's tier.
    std::optional<Priority> priority{};
    /// For the whole call, waits and retries included. The policy's timeout can only shorten an attempt.
    TimePoint deadline = never;
    /// Whether running it twice is harmless. Only then is it retried, once it may have been sent.
    bool idempotent = false;
    /// Made inside guarded work, it gets no more time than that work has left. Turn it off for a call that must be
    /// made even when that time is up.
    bool inheritsDeadline = true;
};

}  // namespace switchyard
