#pragma once

#include <switchyard/breaker/breaker.h>
#include <switchyard/policy/route_policy.h>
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

/// The state of one breaker and bulkhead, and the counts of what went through them.
struct GateReport {
    BreakerStatus breaker;
    std::int64_t inFlight = 0;
    MeterReading meter;
};

struct ResourceReport {
    std::string name;
    std::shared_ptr<const ResourcePolicy> policy;
    bool degraded = false;
    FallbackUse fallback = FallbackUse::Unknown;
    /// For a routed resource: the counts of all pools, and the breaker of the stable one.
    GateReport whole;
    std::string route;
    ByName<GateReport> pools;
};

}  // namespace switchyard
