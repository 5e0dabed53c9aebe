#pragma once

#include <switchyard/fleet/analysis/agent_record.h>
#include <switchyard/fleet/analysis/series.h>

namespace switchyard::fleet {

/// Turns the replies of many agents into snapshots. It does no I/O, and is not thread-safe.
class FleetState {
public:
    explicit FleetState(std::shared_ptr<Clock> clock) : clock_{std::move(clock)} {}

    void add(const std::string& url) { agents_.try_emplace(url, url); }
    void remove(const std::string& url) { agents_.erase(url); }

    /// Returns whether the reply counted. If not, the next poll must start afresh, with no cursor.
    bool takeStatus(const std::string& url, Status status);
    void takeProblem(const std::string& url, std::string problem);

    [[nodiscard]] Snapshot snapshot() const;

private:
    /// One run of one agent, whichever address it is reached at.
    struct Process {
        /// Kept steady, so that no second is skipped or met twice.
        std::int64_t offset = 0;
        std::int64_t nextSecond = 0;
        int lateReplies = 0;

        void followClock(std::int64_t seenOffset);
    };
    using Members = std::vector<const AgentRecord*>;

    void sharePolicies(Status& status);
    void mergeSeconds(const Status& status, Process& process, std::int64_t second);
    void forgetOld(std::int64_t second);
    [[nodiscard]] std::int64_t endSecondOf(const Members& members) const;
    [[nodiscard]] ServiceView serviceView(const std::string& name, const Members& members) const;
    [[nodiscard]] RouteView routeView(const std::string& name, const Members& members) const;

    std::shared_ptr<Clock> clock_;
    ByName<AgentRecord> agents_;
    ByName<Process> processes_;
    std::map<ResourceKey, Series> resourceSeries_;
    std::map<ResourceKey, std::shared_ptr<const ResourcePolicy>> policies_;
    /// By route and pool.
    std::map<std::pair<std::string, std::string>, Series> poolSeries_;
};

}  // namespace switchyard::fleet
