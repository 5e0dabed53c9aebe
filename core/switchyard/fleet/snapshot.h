#pragma once

#include <switchyard/fleet/event.h>
#include <switchyard/protocol/status.h>

// What the console knows at one moment. Made on the fleet's thread, immutable, and all that models read.
namespace switchyard::fleet {

/// How far back charts go, and how many seconds rates, shares and percentiles cover.
inline constexpr int chartSeconds = 60;
inline constexpr int recentSeconds = 5;

/// From one second up to but not including another.
struct Stretch {
    std::int64_t first = 0;
    std::int64_t end = 0;

    [[nodiscard]] std::int64_t length() const { return end - first; }
    [[nodiscard]] bool contains(std::int64_t second) const { return second >= first && second < end; }
    bool operator==(const Stretch&) const = default;
};

enum class Health : std::uint8_t {
    Connecting,
    Live,
    Failing,
    /// The same process as another address, which counts for both.
    Duplicate,
    /// Several processes answer in turn at this address, so it is neither counted nor changed.
    Alternating,
    /// Its name or its file no longer lists it, so it is not polled.
    Departed,
    /// In the past, at a time when no console was running.
    Unwatched,
};

constexpr auto namesOf(Health /*tag*/) {
    return std::to_array<std::string_view>(
        {"connecting", "live", "failing", "duplicate", "alternating", "departed", "unwatched"});
}

struct AgentView {
    std::string url;
    Health health = Health::Connecting;
    /// What is wrong, unless it is live.
    std::string problem{};
    Duration failingFor{};
    /// Stays after it answers again.
    std::string lastError{};
    WallTime lastErrorAt{};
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
    /// Whether it is one of the fleet's instances, answering or not.
    [[nodiscard]] bool counts() const { return health != Health::Duplicate && health != Health::Departed; }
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

/// Its calls fail, or its breaker has found that they do.
[[nodiscard]] constexpr bool isFailure(Condition condition) {
    return condition == Condition::Failing || condition >= Condition::HalfOpen;
}

/// Calls over some span of time, merged across instances.
struct Sample {
    Counts counts{};
    /// From merged histograms. Empty if nothing ran.
    std::optional<Duration> p50{};
    std::optional<Duration> p99{};
    /// How many seconds of the span were reported. With none, nothing is known of it.
    int seconds = 0;

    [[nodiscard]] static Sample of(const Tally& tally, int seconds = recentSeconds) {
        return {tally.counts, tally.latency.quantile(0.5), tally.latency.quantile(0.99), seconds};
    }

    [[nodiscard]] double perSecond(std::uint64_t count) const {
        return static_cast<double>(count) / std::max(seconds, 1);
    }
    [[nodiscard]] double rate() const { return perSecond(counts.attempts()); }

    /// Of the attempts that ran.
    [[nodiscard]] std::optional<double> failedShare() const {
        const std::uint64_t ran = counts.passed() + counts.faults();
        return ran == 0 ? std::nullopt : std::optional{static_cast<double>(counts.faults()) / static_cast<double>(ran)};
    }
};

struct Activity {
    /// The oldest first, each of `step` seconds, up to `endSecond`.
    std::vector<Sample> samples{};
    std::int64_t endSecond = 0;
    int step = 1;
    /// Just before the snapshot's second.
    Sample recent{};

    [[nodiscard]] Stretch stretch() const { return {endSecond - (std::ssize(samples) * step), endSecond}; }
    [[nodiscard]] double rate() const { return recent.rate(); }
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
    /// Its own attempts a second, and the share of them that failed. Known only live.
    std::optional<double> rate{};
    std::optional<double> failedShare{};
};

struct ResourceKey {
    std::string service;
    std::string name;
    [[nodiscard]] std::string describe() const { return service + " › " + name; }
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
    /// For a fleet's limit: how many instances Redis knows to share it, and how many of ours have no lease.
    std::int64_t sharedBy = 0;
    int withoutLease = 0;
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
    /// If its calls are routed.
    std::string route{};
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

    /// The second at which its present failure began, on the first instance to have it.
    std::optional<std::int64_t> troubledSince{};

    [[nodiscard]] bool hasData() const { return answering > 0; }
    /// Not only because an operator holds its breaker open.
    [[nodiscard]] bool failsByItself() const { return troubledSince.has_value(); }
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
    /// The moment that it describes, in Unix time.
    std::int64_t second = 0;
    /// All in order of name.
    std::vector<AgentView> agents{};
    std::vector<ServiceView> services{};
    std::vector<RouteView> routes{};
    /// The service of the instance in focus, as if it had no other.
    std::optional<ServiceView> focus{};
    /// The oldest first.
    std::shared_ptr<const Events> events = std::make_shared<Events>();
    /// Where its timelines are not known, since no console was running.
    std::vector<Stretch> gaps{};

    [[nodiscard]] const ResourceView* find(const ResourceKey& key) const;
    [[nodiscard]] const ServiceView* findService(std::string_view name) const;
    [[nodiscard]] const AgentView* findAgent(std::string_view url) const;
    [[nodiscard]] const RouteView* findRoute(std::string_view name) const;
};

using SnapshotPtr = std::shared_ptr<const Snapshot>;

}  // namespace switchyard::fleet
