#pragma once

#include <switchyard/stats/comparison.h>
#include <switchyard/stats/recent_meter.h>

namespace switchyard {

/// What one group has sent to one pool.
struct Flow {
    std::string route;
    std::string group;
    std::string pool;
    /// Calls since the start, the refused ones too.
    std::uint64_t requests = 0;
    Usage usage{};
};

/// From the least to the most alarming.
enum class EndpointState : std::uint8_t {
    Healthy,
    /// In its slow start.
    Warming,
    Draining,
    /// Its breaker has tripped, but it is still used, since no more may be ejected.
    Failing,
    Ejected,
    /// It fails its health checks.
    Unhealthy
};

constexpr auto namesOf(EndpointState /*tag*/) {
    return std::to_array<std::string_view>({"healthy", "warming", "draining", "failing", "ejected", "unhealthy"});
}

/// One machine of a pool.
struct EndpointReport {
    std::string route;
    std::string pool;
    std::string url;
    /// If its pool resolves names.
    std::string address{};
    EndpointState state = EndpointState::Healthy;
    std::string cause{};
    std::int64_t inFlight = 0;
    Usage usage{};
};

/// For a group that sends calls to both the candidate and the stable pool, since it last changed.
struct VerdictReport {
    std::string route;
    std::string group;
    Verdict verdict = Verdict::NotEnoughData;
    std::string reason{};
    std::uint64_t candidateCalls = 0;
    std::uint64_t stableCalls = 0;
    /// Of the override that is judged, if the weights are an override's.
    std::string revision{};
    /// It was judged with only its share of the chance of a false alarm. Never on the wire.
    bool speaksForFleet = false;
};

struct RouteReport {
    std::vector<Flow> flows{};
    std::vector<EndpointReport> endpoints{};
    std::vector<VerdictReport> verdicts{};
};

/// Where a request would go.
struct Decision {
    std::string group;
    std::string pool;
};

}  // namespace switchyard
