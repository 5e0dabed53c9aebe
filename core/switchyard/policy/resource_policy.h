#pragma once

#include <switchyard/base/enum_names.h>
#include <switchyard/base/time.h>

#include <cstdint>
#include <optional>
#include <string>

namespace switchyard {

/// A share in steps of 0.1%: `Percent{12.5}`.
struct Percent {
    static constexpr int whole = 1000;

    constexpr Percent() = default;
    constexpr explicit Percent(double percent) : tenths{static_cast<int>((percent * 100 + 5) / 10)} {}
    [[nodiscard]] static constexpr Percent fromTenths(int tenths) { return Percent{tenths / 10.0}; }
    [[nodiscard]] constexpr double value() const { return tenths / 10.0; }
    bool operator==(const Percent&) const = default;

    int tenths = 0;
};

struct Rate {
    std::int64_t permits = 0;
    Duration per = std::chrono::seconds{1};
    bool operator==(const Rate&) const = default;
};

/// As config spells it: `200/s`, `50/10s`.
[[nodiscard]] std::string describe(Rate rate);

enum class LimitAlgorithm : std::uint8_t { SlidingWindow, FixedWindow, TokenBucket };

constexpr auto namesOf(LimitAlgorithm /*tag*/) {
    return std::to_array<std::string_view>({"sliding_window", "fixed_window", "token_bucket"});
}

struct LimitPolicy {
    LimitAlgorithm algorithm = LimitAlgorithm::SlidingWindow;
    Rate rate{};
    /// Token bucket only. By default, the permits of one period.
    std::optional<std::int64_t> burst{};
    /// Token bucket only: how long `call` may wait for its permits.
    Duration maxWait{};
    bool operator==(const LimitPolicy&) const = default;
};

struct BulkheadPolicy {
    int concurrency = 32;
    bool operator==(const BulkheadPolicy&) const = default;
};

/// An empty trigger is off.
struct BreakerPolicy {
    Duration window = std::chrono::seconds{10};
    int minCalls = 20;
    std::optional<Percent> failureRate = Percent{50};
    std::optional<int> consecutiveFailures = 10;
    Duration openFor = std::chrono::seconds{5};
    int probes = 3;
    /// A probe with no answer after this long has failed. A guard never makes it shorter than its own timeout.
    Duration probeTimeout = std::chrono::seconds{30};
    bool operator==(const BreakerPolicy&) const = default;
};

/// Only calls marked idempotent are retried.
struct RetryPolicy {
    /// Includes the first.
    int attempts = 3;
    /// Retries as a share of the calls of the last ten seconds.
    Percent budget{20};
    Duration backoff = std::chrono::milliseconds{50};
    Duration maxBackoff = std::chrono::seconds{2};
    bool operator==(const RetryPolicy&) const = default;
};

struct RingPolicy {
    /// In one-second slots.
    int size = 5;
    /// Whether to log a line each second with this second's count and the three before.
    bool log = false;
    bool operator==(const RingPolicy&) const = default;
};

enum class Tier : std::uint8_t { Critical, Normal, Optional };

constexpr auto namesOf(Tier /*tag*/) { return std::to_array<std::string_view>({"critical", "normal", "optional"}); }

enum class BreakerState : std::uint8_t { Closed, Open, HalfOpen };

constexpr auto namesOf(BreakerState /*tag*/) {
    return std::to_array<std::string_view>({"closed", "open", "half_open"});
}

/// How one resource is protected. A pattern is on where its member is present.
struct ResourcePolicy {
    /// The service behind the resource.
    std::string calls{};
    Tier tier = Tier::Normal;
    bool degradable = true;
    /// What users see while it is degraded. The operator reads this before confirming.
    std::string whenDegraded{};
    /// For each attempt.
    std::optional<Duration> timeout{};
    std::optional<LimitPolicy> limit{};
    std::optional<BulkheadPolicy> bulkhead{};
    std::optional<BreakerPolicy> breaker{};
    std::optional<RetryPolicy> retry{};
    RingPolicy ring{};

    [[nodiscard]] bool protects() const { return timeout || limit || bulkhead || breaker; }
    bool operator==(const ResourcePolicy&) const = default;
};

}  // namespace switchyard
