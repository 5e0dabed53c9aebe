#pragma once

#include <switchyard/protocol/status.h>

// What the console knows at one moment. Made on the fleet's thread, immutable, and all that models read.
namespace switchyard::fleet {

/// How far back charts go, and how many seconds rates, shares and percentiles cover.
inline constexpr int chartSeconds = 60;
inline constexpr int recentSeconds = 5;

enum class Health : std::uint8_t {
    Connecting,
    Live,
    Failing,
    /// The same process as another address, which counts for both.
    Duplicate,
    /// Several processes answer in turn at this address, so it is neither counted nor changed.
    Alternating,
};

struct AgentView {
    std::string url;
    Health health = Health::Connecting;
    /// What is wrong, unless it is live.
    std::string problem{};
    Duration failingFor{};
    /// These stay as last seen. The identity is empty if it has never answered.
    Identity identity{};
    std::string tokenName{};
    Role role = Role::Viewer;
    WallTime time{};
    /// How far its wall clock is ahead of ours.
    std::chrono::seconds skew{};
    std::shared_ptr<const Setup> setup = std::make_shared<Setup>();
    std::vector<Alarm> alarms{};

    [[nodiscard]] const std::string& name() const { return identity.instance.empty() ? url : identity.instance; }
};

/// From the least to the most alarming.
enum class Condition : std::uint8_t {
    NoData,
    Unprotected,
    Observing,
    Guarded,
    Closed,
    Limiting,
    /// Its outbox is falling behind.
    Queuing,
    /// It has stepped aside for another resource.
    Aside,
    Degraded,
    Failing,
    /// Its outbox has dead letters, or cannot store messages.
    Stuck,
    HalfOpen,
    Open
};

constexpr auto namesOf(Condition /*tag*/) {
    return std::to_array<std::string_view>({"No data", "Unprotected", "Observing", "Guarded", "Closed", "Limiting",
                                            "Queuing", "Aside", "Degraded", "Failing", "Stuck", "Half-open", "Open"});
}

[[nodiscard]] constexpr bool isProblem(Condition condition) {
    return condition == Condition::NoData || condition >= Condition::Limiting;
}

/// Calls over some span of time, merged across instances.
struct Sample {
    Counts counts;
    /// From merged histograms. Empty if nothing ran.
    std::optional<Duration> p50;
    std::optional<Duration> p99;

    [[nodiscard]] static Sample of(const Tally& tally) {
        return {tally.counts, tally.latency.quantile(0.5), tally.latency.quantile(0.99)};
    }

    /// Of the attempts that ran.
    [[nodiscard]] std::optional<double> failedShare() const {
        const std::uint64_t ran = counts.passed() + counts.faults();
        return ran == 0 ? std::nullopt : std::optional{static_cast<double>(counts.faults()) / static_cast<double>(ran)};
    }
};

struct Activity {
    /// One for each of the `chartSeconds` before `endSecond`, oldest first.
    std::vector<Sample> seconds;
    std::int64_t endSecond = 0;
    Sample recent;

    [[nodiscard]] double rate() const { return static_cast<double>(recent.counts.attempts()) / recentSeconds; }
};

struct ConditionChange {
    std::int64_t second = 0;
    Condition condition = Condition::NoData;
};

/// One resource on one instance.
struct InstanceView {
    std::string url;
    std::string name;
    Condition condition = Condition::NoData;
    /// Of a routed resource, the worst pool's.
    BreakerStatus breaker{};
    std::string pool{};
    bool degraded = false;
    FallbackUse fallback = FallbackUse::Unknown;
    std::vector<ConditionChange> timeline{};
    std::shared_ptr<const ResourcePolicy> policy{};
};

struct ResourceKey {
    std::string service;
    std::string name;
    auto operator<=>(const ResourceKey&) const = default;
};

struct HeldLetter {
    /// Of the instance that has it.
    std::string url;
    DeadLetter letter;
    std::int64_t deadOnInstance = 0;
};

/// The state of a resource's patterns: sums over its instances and pools, or the worst where a sum means nothing.
struct PatternTotals {
    Evidence evidence{};
    int repeats = 0;
    Recovery recovery = Recovery::Trial;
    LimiterStatus limit{};
    /// A key is among the heaviest once for each instance that names it.
    KeysStatus keys{};
    std::optional<BulkheadStatus> bulkhead{};
    RetryStatus retry{};
    std::optional<CacheStatus> cache{};
    std::optional<OutboxStatus> outbox{};
    std::vector<HeldLetter> deadLetters{};
    std::array<std::uint64_t, outcomeCount> wouldReject{};
    std::string asideFor{};
    int asideOn = 0;
};

/// One resource across a service. Figures come only from the instances that are answering.
struct ResourceView {
    ResourceKey key;
    Condition condition = Condition::NoData;
    std::shared_ptr<const ResourcePolicy> policy = std::make_shared<ResourcePolicy>();
    std::vector<InstanceView> instances{};
    int answering = 0;
    int degradedOn = 0;
    FallbackUse fallback = FallbackUse::Unknown;
    Activity activity{};
    /// Since each instance started.
    Counts totals{};
    RingReading ring{};
    std::int64_t inFlight = 0;
    PatternTotals patterns{};
    /// Why there is no data, if there is none.
    std::string problem{};

    [[nodiscard]] bool hasData() const { return answering > 0; }
};

struct ServiceView {
    std::string name;
    int instances = 0;
    int answering = 0;
    std::vector<ResourceView> resources{};
};

struct PoolView {
    std::string name;
    Condition condition = Condition::NoData;
    /// Of the callers' breakers for it.
    int breakersNotClosed = 0;
    Activity activity{};
};

/// One machine, as all its callers see it.
struct EndpointView {
    /// The most alarming, and on how many instances it is so.
    EndpointState state = EndpointState::Healthy;
    int on = 0;
    std::string cause{};
    std::int64_t inFlight = 0;
    Sample recent{};
};

/// Each instance judges its own calls.
struct InstanceVerdict {
    std::string instance;
    Verdict verdict = Verdict::NotEnoughData;
    std::string reason;
};

/// A route across all its callers.
struct RouteView {
    std::string name;
    std::set<std::string> callers{};
    /// As most of the instances have it.
    RoutePolicy policy{};
    int instances = 0;
    int answering = 0;
    /// By group: the answering instances on which it is otherwise.
    ByName<std::vector<std::string>> dissenters{};
    /// Requests a second, by group and pool.
    ByName<ByName<double>> rates{};
    ByName<PoolView> pools{};
    /// The attempts of the last few seconds, by group and pool.
    ByName<ByName<Sample>> flows{};
    /// By pool, URL and address.
    std::map<std::array<std::string, 3>, EndpointView> endpoints{};
    /// By group, the most alarming first.
    ByName<std::vector<InstanceVerdict>> verdicts{};
};

struct Snapshot {
    /// All in order of name.
    std::vector<AgentView> agents;
    std::vector<ServiceView> services;
    std::vector<RouteView> routes;

    [[nodiscard]] const ResourceView* find(const ResourceKey& key) const;
    [[nodiscard]] const RouteView* findRoute(std::string_view name) const;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

}  // namespace switchyard::fleet
