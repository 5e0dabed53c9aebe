#pragma once

#include <switchyard/breaker/breaker.h>
#include <switchyard/bulkhead/bulkhead.h>
#include <switchyard/limit/fleet_limiter.h>
#include <switchyard/limit/keyed_limiter.h>
#include <switchyard/policy/route_policy.h>
#include <switchyard/retry/retrier.h>
#include <switchyard/stats/meter.h>

namespace switchyard {

/// Whether the calls seen so far came with a fallback.
enum class FallbackUse : std::uint8_t { Unknown, Always, Never, Sometimes };

constexpr auto namesOf(FallbackUse /*tag*/) {
    return std::to_array<std::string_view>({"unknown", "always", "never", "sometimes"});
}

[[nodiscard]] constexpr FallbackUse combine(FallbackUse left, FallbackUse right) {
    return static_cast<FallbackUse>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}

/// The state of one breaker, bulkhead and retry budget, and the counts of what went through them.
struct GateReport {
    BreakerStatus breaker{};
    std::int64_t inFlight = 0;
    MeterReading meter{};
    std::optional<BulkheadStatus> bulkhead{};
    std::optional<RetryStatus> retry{};
    /// Since the start, by the outcome that they would have had.
    std::array<std::uint64_t, outcomeCount> wouldReject{};
};

/// With `keys`, `whole` means nothing.
struct LimitReport {
    LimiterStatus whole{};
    std::optional<KeysStatus> keys{};
    std::optional<FleetLimitStatus> fleet{};
};

/// The counts are since the start, and each read is in one of them.
struct CacheStatus {
    std::uint64_t entries = 0;
    std::uint64_t hits = 0;
    /// Answered by a load of their own.
    std::uint64_t loads = 0;
    /// Answered by another's load.
    std::uint64_t shared = 0;
    std::uint64_t stale = 0;
    std::uint64_t failed = 0;

    CacheStatus& operator+=(const CacheStatus& other) {
        return *this = {entries + other.entries, hits + other.hits,   loads + other.loads,
                        shared + other.shared,   stale + other.stale, failed + other.failed};
    }
};

struct DeadLetter {
    std::string id;
    /// These two are printable and cut short.
    std::string key;
    std::string error;
    std::int64_t attempts = 0;
    /// Later messages of its key.
    std::int64_t holds = 0;
};

struct OutboxStatus {
    static constexpr std::size_t mostListed = 20;

    /// Stored and not yet delivered, dead letters included.
    std::int64_t messages = 0;
    std::int64_t bytes = 0;
    std::int64_t dead = 0;
    /// Since the oldest of them was accepted.
    Duration oldest{};
    // Since the start.
    std::uint64_t accepted = 0;
    std::uint64_t delivered = 0;
    std::uint64_t refused = 0;
    /// Why it cannot store messages, if it cannot.
    std::string problem{};
    /// The oldest.
    std::vector<DeadLetter> deadLetters{};
    /// The oldest message of all, if it has failed but is not dead.
    std::optional<DeadLetter> failing{};
};

struct ResourceReport {
    std::string name{};
    std::shared_ptr<const ResourcePolicy> policy{};
    /// By an operator.
    bool degraded = false;
    /// The resource in trouble, while this one steps aside.
    std::string asideFor{};
    FallbackUse fallback = FallbackUse::Unknown;
    /// For a routed resource: the counts of all pools, and the patterns of the stable one.
    GateReport whole{};
    std::optional<LimitReport> limit{};
    std::optional<CacheStatus> cache{};
    std::optional<OutboxStatus> outbox{};
    std::string route{};
    ByName<GateReport> pools{};
};

}  // namespace switchyard
