#pragma once

#include <switchyard/config/node.h>
#include <switchyard/fleet/changes/change_plan.h>

namespace switchyard::fleet {

/// A named batch of overrides, in a file that a team can share.
struct Playbook {
    static constexpr int formatVersion = 1;

    struct Step {
        /// Empty, for a route, means all its callers.
        std::vector<std::string> services{};
        OverrideKey key{};
        std::string value = "{}";
    };

    std::string name{};
    std::string description{};
    std::optional<Duration> ttl{};
    std::vector<Step> steps{};
};

/// Without a `name` in it, it is named for the file. Throws `InvalidValue`.
[[nodiscard]] Playbook readPlaybook(const Node& root, const std::filesystem::path& file);
/// Throws `ConfigError` with the file, the line and what would be right.
[[nodiscard]] Playbook loadPlaybook(const std::filesystem::path& file);

/// Each instance gets all its steps or none. An override that another has set to the same, for good, stays theirs.
[[nodiscard]] ChangePlan planPlaybook(const Snapshot& snapshot, const Playbook& playbook);
/// The services and routes that it names, and that no agent has.
[[nodiscard]] std::set<std::string> unknownTargetsOf(const Snapshot& snapshot, const Playbook& playbook);
/// The instances on which each playbook owns something.
[[nodiscard]] ByName<std::set<std::string>> playbooksInForce(const std::vector<const AgentView*>& agents);
/// Lifts the overrides that the playbook of that name still owns, and no others.
[[nodiscard]] ChangePlan planLiftPlaybook(const Snapshot& snapshot, const std::string& name);

}  // namespace switchyard::fleet
