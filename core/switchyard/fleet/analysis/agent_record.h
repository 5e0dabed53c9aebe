#pragma once

#include <switchyard/fleet/snapshot.h>

#include <deque>

namespace switchyard::fleet {

/// The latest that is known of one resource on one instance.
struct ResourceRecord {
    /// Without its seconds, which go to the fleet's series.
    ResourceReport report;
    bool stateKnown = true;
    /// On the console's time line.
    std::int64_t lastLimited = 0;
    Ring<Counts> recent{recentSeconds};
    std::vector<ConditionChange> timeline;
    /// When its present failure began.
    std::optional<std::int64_t> troubledSince;

    [[nodiscard]] Condition condition() const {
        return timeline.empty() ? Condition::NoData : timeline.back().condition;
    }
};

/// The latest that is known of the agent at one address.
class AgentRecord {
public:
    explicit AgentRecord(std::string url) : view_{.url = std::move(url)} {}

    /// `offset` turns the agent's numbers of seconds into the console's; `second` is the console's present one.
    void takeStatus(Status status, std::int64_t offset, std::int64_t second, WallTime wallNow);
    void takeProblem(Health health, std::string problem, TimePoint now, std::int64_t second);

    /// Notes which process answered. True while the address keeps going back to one it had left.
    [[nodiscard]] bool isAlternating(const std::string& boot, TimePoint now);

    [[nodiscard]] const AgentView& view() const { return view_; }
    [[nodiscard]] AgentView viewAt(TimePoint now) const;
    [[nodiscard]] bool isLive() const { return view_.health == Health::Live; }
    /// On the console's time line: the first second that it has not reported.
    [[nodiscard]] std::int64_t nextSecond() const { return nextSecond_; }
    /// Turns its numbers of seconds into the console's.
    [[nodiscard]] std::int64_t offset() const { return offset_; }
    [[nodiscard]] const ByName<ResourceRecord>& resources() const { return resources_; }
    [[nodiscard]] const RouteReport& routing() const { return routing_; }
    /// Adds its requests a second over about the last ten seconds, by group and pool.
    void addRates(const std::string& route, ByName<ByName<double>>& rates) const;

private:
    struct FlowReading {
        std::chrono::milliseconds clock;
        std::map<std::tuple<std::string, std::string, std::string>, std::uint64_t> requests;
    };

    void takeFlows(const Status& status);

    AgentView view_;
    TimePoint failingSince_;
    std::int64_t nextSecond_ = 0;
    std::int64_t offset_ = 0;
    ByName<ResourceRecord> resources_;
    std::deque<FlowReading> flows_;
    RouteReport routing_;
    std::deque<std::string> boots_;
    TimePoint alternatingUntil_;
};

/// Greatest for the breaker that has been open longest or, with all closed, that closed last.
[[nodiscard]] std::tuple<Condition, bool, Duration> newsworthiness(const BreakerStatus& breaker);
/// The most newsworthy breaker, and its pool if the resource is routed.
[[nodiscard]] std::pair<std::string, const BreakerStatus*> worstBreaker(const ResourceReport& report);
[[nodiscard]] Condition conditionOf(const BreakerStatus& breaker, const ResourcePolicy& policy);

}  // namespace switchyard::fleet
