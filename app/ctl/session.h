#pragma once

#include "options.h"
#include "terminal.h"

#include <switchyard/fleet/environments/environment_file.h>
#include <switchyard/fleet/poll/fleet.h>

namespace switchyard::ctl {

/// Runs the event loop until that holds.
void waitUntil(const std::function<bool()>& condition);

/// Those of `--agent`, of `--env` or `SWITCHYARD_ENV`, or else those saved by the console. There is at least one.
[[nodiscard]] fleet::EnvironmentFile chooseAgents(const Options& options);

/// The agents that a command concerns, narrowed by its service and `--instance`.
class Session {
public:
    enum class Need : std::uint8_t { AnyAnswer, Nothing };

    /// Returns once each agent has answered or failed. Throws `Refusal` for a name that none has and, unless nothing
    /// is needed, if none answers.
    explicit Session(const Options& options, Need need = Need::AnyAnswer);

    [[nodiscard]] fleet::Fleet& fleet() { return fleet_; }
    /// As it was then.
    [[nodiscard]] const fleet::Snapshot& snapshot() const { return *snapshot_; }
    [[nodiscard]] std::vector<const fleet::AgentView*> answering() const;

    /// These throw `Refusal`, with a suggestion.
    [[nodiscard]] const fleet::ResourceView& resource(const std::string& service, const std::string& name) const;
    [[nodiscard]] const fleet::RouteView& route(const std::string& name) const;
    void requireService(const std::string& name) const;

    /// Asks each agent that answers and has a path. `take` may throw `InvalidValue`. One that fails counts as silent
    /// from then on.
    void readEach(const std::function<QString(const fleet::AgentView&)>& path,
                  const std::function<void(const fleet::AgentView&, const std::string&)>& take);

    struct Silent {
        std::string url;
        std::string name;
        std::string problem;
    };
    [[nodiscard]] const std::vector<Silent>& silent() const { return silent_; }
    enum class Others : std::uint8_t { All, KnownOnes };
    /// Forgets the silent agents whose entry names a service that is not among these: any other service, or only one
    /// that some instance answers for.
    void careOnlyFor(const std::set<std::string>& services, Others others = Others::All);

    /// Ends a command that reads: prints the object or the table, names the silent agents, and says how it went.
    [[nodiscard]] Exit report(json::object object, const std::function<void()>& printForPeople) const;

private:
    /// A source stands for the agents that it lists now.
    void watch(const fleet::AgentEntry& entry, QString excuse);
    void connect();
    void awaitAnswers();
    void findPeers();
    [[nodiscard]] bool isAwaited(const fleet::AgentView& agent) const;
    void narrow();
    void narrowToInstances();
    void keepOnly(const std::function<bool(const fleet::AgentView&)>& wanted);
    [[nodiscard]] std::string serviceOf(const fleet::AgentView& agent) const;

    const Options* options_;
    fleet::EnvironmentFile environment_;
    fleet::Fleet fleet_{std::chrono::seconds{fleet::recentSeconds + 2}};
    fleet::SnapshotPtr snapshot_;
    ByName<std::string> listedServices_;
    ByName<fleet::AgentEntry> entries_;
    std::vector<Silent> silent_;
};

}  // namespace switchyard::ctl
