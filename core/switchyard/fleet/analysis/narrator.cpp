#include <switchyard/fleet/analysis/narrator.h>

#include <switchyard/fleet/analysis/explain.h>

namespace switchyard::fleet {

void Narrator::followAgent(const AgentView& agent, std::vector<Remark>& remarks) {
    const std::string& service = agent.identity.service;
    if (std::exchange(agentProblems_[agent.url], agent.problem) != agent.problem) {
        remarks.push_back({Remark::About::Agent, service, agent.name(), agent.problem.empty() ? "Answering" : "No data",
                           agent.problem});
    }
    ByName<std::string> earlier = std::exchange(alarms_[agent.url], {});
    for (const Alarm& alarm : agent.alarms) {
        alarms_[agent.url][alarm.name] = alarm.message;
        if (const auto known = earlier.extract(alarm.name); !known || known.mapped() != alarm.message) {
            remarks.push_back({Remark::About::Alarm, service, agent.name(), "Alarm", alarm.message});
        }
    }
    for (const auto& [name, message] : earlier) {
        remarks.push_back({Remark::About::Alarm, service, agent.name(), "Cleared", name});
    }
}

std::vector<Remark> Narrator::follow(const Snapshot& snapshot) {
    std::vector<Remark> remarks;
    for (const AgentView& agent : snapshot.agents) {
        followAgent(agent, remarks);
    }
    for (const ServiceView& service : snapshot.services) {
        for (const ResourceView& resource : service.resources) {
            const auto [known, isNew] = conditions_.try_emplace(resource.key, resource.condition);
            if (std::exchange(known->second, resource.condition) != resource.condition ||
                (isNew && isProblem(resource.condition))) {
                remarks.push_back({Remark::About::Resource, service.name, resource.key.name,
                                   std::string{nameOf(resource.condition)}, explain(resource, snapshot)});
            }
        }
    }
    return remarks;
}

}  // namespace switchyard::fleet
