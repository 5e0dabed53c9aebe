#pragma once

#include <switchyard/base/time.h>

#include <cstdint>
#include <string_view>

namespace switchyard {

enum class Priority : std::uint8_t { Critical, Normal, Optional };

struct CallOptions {
    /// The client on whose behalf the call is made. A route uses it as the sticky key when its attribute is missing.
    std::string_view key{};
    /// Permits taken from the rate limit.
    std::int64_t cost = 1;
    /// No policy sheds by priority yet.
    Priority priority = Priority::Normal;
    /// For the whole call, waits and retries included. The policy's timeout can only shorten an attempt.
    TimePoint deadline = never;
    /// Whether running it twice is harmless. Only then is it retried.
    bool idempotent = false;
};

}  // namespace switchyard
