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
    void takeProblem(const std::string& url, std::string problem, Health health = Health::Failing);

    /// Keeps this instance's own counts too, from its next reply on. Empty for none.
    void focusOn(const std::string& url);

    [[nodiscard]] std::size_t agentCount() const { return agents_.size(); }
    /// Null for an unknown address.
    [[nodiscard]] const AgentView* agentAt(const std::string& url) const;
    /// The counts that have changed since the last call.
    [[nodiscard]] std::vector<Block> takeBlocks();

    [[nodiscard]] Snapshot snapshot() const;

private:
    /// One run of one agent, whichever address it is reached at.
    struct Process {
        /// Kept steady, so that no second is skipped or met twice.
        std::int64_t offset = 0;
        std::int64_t nextSecond = 0;
        int lateReplies = 0;
        /// Where it last answered.
        std::string url{};

        void followClock(std::int64_t seenOffset);
    };
    using Members = std::vector<const AgentRecord*>;

    /// Unix time. It follows the wall clock forwards, as after a sleep, but never back.
    [[nodiscard]] Duration present() const;
    [[nodiscard]] std::int64_t presentSecond() const { return present() / std::chrono::seconds{1}; }
    void sharePolicies(Status& status);
    void mergeSeconds(const Status& status, Process& process, std::int64_t second);
    void forgetOld(std::int64_t second);
    [[nodiscard]] const Series& seriesOf(const std::string& subject) const;
    [[nodiscard]] std::int64_t endSecondOf(const Members& members) const;
    [[nodiscard]] ServiceView serviceView(const std::string& name, const Members& members, const Series& series) const;
    [[nodiscard]] RouteView routeView(const std::string& name, const Members& members) const;

    std::shared_ptr<Clock> clock_;
    ByName<AgentRecord> agents_;
    ByName<Process> processes_;
    mutable Duration slept_{};
    /// By subject.
    ByName<Series> series_;
    std::string focus_;
    Series focusSeries_;
    std::map<ResourceKey, std::shared_ptr<const ResourcePolicy>> policies_;
};

}  // namespace switchyard::fleet
