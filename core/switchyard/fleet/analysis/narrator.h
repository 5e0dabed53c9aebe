#pragma once

#include <switchyard/fleet/snapshot.h>

namespace switchyard::fleet {

struct Remark {
    enum class About : std::uint8_t { Agent, Alarm, Resource };

    About about = About::Agent;
    std::string service{};
    /// An instance or a resource.
    std::string subject{};
    std::string state{};
    std::string detail{};
};

constexpr auto namesOf(Remark::About /*tag*/) {
    return std::to_array<std::string_view>({"agent", "alarm", "resource"});
}

/// Says what has changed from one snapshot to the next, for terminals and logs.
class Narrator {
public:
    /// The first time, all that is wrong.
    [[nodiscard]] std::vector<Remark> follow(const Snapshot& snapshot);

private:
    void followAgent(const AgentView& agent, std::vector<Remark>& remarks);

    std::map<ResourceKey, Condition> conditions_;
    ByName<std::string> agentProblems_;
    ByName<ByName<std::string>> alarms_;
};

}  // namespace switchyard::fleet
