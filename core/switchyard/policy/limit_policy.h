#pragma once

#include <switchyard/base/enum_names.h>
#include <switchyard/policy/quantities.h>

#include <optional>

namespace switchyard {

enum class LimitAlgorithm : std::uint8_t { SlidingWindow, FixedWindow, TokenBucket, LeakyBucket };

constexpr auto namesOf(LimitAlgorithm /*tag*/) {
    return std::to_array<std::string_view>({"sliding_window", "fixed_window", "token_bucket", "leaky_bucket"});
}

enum class LimitScope : std::uint8_t { Instance, Fleet };

constexpr auto namesOf(LimitScope /*tag*/) { return std::to_array<std::string_view>({"instance", "fleet"}); }

struct LimitPolicy {
    static constexpr int usualSlices = 20;

    LimitAlgorithm algorithm = LimitAlgorithm::SlidingWindow;
    Rate rate{};
    /// Token bucket only. By default, the permits of one period.
    std::optional<std::int64_t> burst{};
    /// Buckets only: how long a call may wait for its permits. Zero is no wait for a token bucket, and as long as its
    /// queue takes for a leaky one.
    Duration maxWait{};
    /// Token bucket only: how long it takes from a third of the rate to all of it, at the start or after as long idle.
    Duration warmUp{};
    /// Leaky bucket only: how many permits may be waited for. By default those of one second, and at least one.
    std::optional<std::int64_t> queue{};
    /// Sliding window only.
    int slices = usualSlices;
    /// Sliding window only: each slice admits no more than its share, rounded up.
    bool smooth = false;
    /// Names the client key, such as `user`. If set, each key has a limit of its own.
    std::string per{};
    int maxKeys = 10'000;
    /// After an overrun, the key or else the whole resource is refused for this long.
    Duration blockFor{};
    /// `Fleet`: all instances of the service share the rate, through Redis.
    LimitScope scope = LimitScope::Instance;

    bool operator==(const LimitPolicy&) const = default;
};

}  // namespace switchyard
