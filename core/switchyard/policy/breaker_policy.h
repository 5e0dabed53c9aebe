#pragma once

#include <switchyard/base/fault_detail.h>
#include <switchyard/policy/quantities.h>

#include <optional>
#include <set>

namespace switchyard {

enum class BreakerState : std::uint8_t { Closed, Open, HalfOpen };

constexpr auto namesOf(BreakerState /*tag*/) {
    return std::to_array<std::string_view>({"closed", "open", "half_open"});
}

/// How an open breaker finds out that it can close: from users' calls, from a background probe, or from an operator.
enum class Recovery : std::uint8_t { Trial, Probe, Manual };

constexpr auto namesOf(Recovery /*tag*/) { return std::to_array<std::string_view>({"trial", "probe", "manual"}); }

/// Failures of which one is enough to open the breaker.
struct HardFaults {
    std::set<Cause> causes{};
    std::set<int> statuses{};

    bool operator==(const HardFaults&) const = default;
};

/// An empty trigger is off.
struct BreakerPolicy {
    Duration window = std::chrono::seconds{10};
    /// If set, the window is this many of the latest calls, however old.
    std::optional<int> windowCalls{};
    /// Before a rate counts.
    int minCalls = 20;
    std::optional<Percent> failureRate = Percent{50};
    std::optional<int> consecutiveFailures = 10;
    /// In the window. A timeout is a failure too.
    std::optional<int> failureCount{};
    std::optional<int> timeoutCount{};
    /// A call that takes this long is slow.
    std::optional<Duration> slowCall{};
    std::optional<Percent> slowCallRate = Percent{50};
    HardFaults hardFaults{};
    Duration openFor = std::chrono::seconds{5};
    /// The open period doubles on each repeat up to this, or stays at `openFor` if that is longer.
    Duration maxOpenFor = std::chrono::minutes{1};
    /// A repeat is shortened by up to this share, at random.
    Percent jitter{20};
    Recovery recover = Recovery::Trial;
    int probes = 3;
    /// A probe with no answer after this long has failed. A guard never makes it shorter than its own timeout.
    Duration probeTimeout = std::chrono::seconds{30};

    bool operator==(const BreakerPolicy&) const = default;
};

}  // namespace switchyard
