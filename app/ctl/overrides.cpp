#include "commands.h"
#include "session.h"

#include <switchyard/base/text.h>
#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/protocol/records.h>
#include <switchyard/protocol/resolve.h>

#include <fmt/format.h>

namespace switchyard::ctl {
namespace {

/// One override, and the instances of a service that have it alike.
struct Holding {
    const Override* entry = nullptr;
    const fleet::AgentView* first = nullptr;
    std::string inactive{};
    std::vector<std::string> instances{};
    std::vector<std::string> missing{};
};

using Likeness = std::tuple<std::string, OverrideKey, std::string, std::string, std::string, std::string, bool, bool>;

std::map<Likeness, Holding> holdingsOf(const std::vector<const fleet::AgentView*>& agents) {
    std::map<Likeness, Holding> holdings;
    for (const fleet::AgentView* agent : agents) {
        for (const auto& [key, entry] : agent->setup->overrides) {
            const auto misfit = agent->setup->inactive.find(key);
            const std::string inactive = misfit == agent->setup->inactive.end() ? "" : misfit->second;
            const Likeness likeness{agent->identity.service,
                                    key,
                                    valueInWords(entry.value),
                                    entry.author,
                                    entry.reason,
                                    inactive,
                                    entry.memoryOnly,
                                    entry.expiresAt.has_value()};
            holdings.try_emplace(likeness, Holding{&entry, agent, inactive})
                .first->second.instances.push_back(agent->name());
        }
    }
    for (auto& [likeness, holding] : holdings) {
        for (const fleet::AgentView* agent : agents) {
            if (agent->identity.service == std::get<0>(likeness) &&
                !agent->setup->overrides.contains(std::get<1>(likeness))) {
                holding.missing.push_back(agent->name());
            }
        }
    }
    return holdings;
}

std::string notesOn(const Holding& holding) {
    std::string notes = holding.entry->reason;
    for (const auto& [applies, note] :
         {std::pair{!holding.entry->playbook.empty(), "playbook " + holding.entry->playbook},
          {holding.entry->memoryOnly, "IN MEMORY ONLY"},
          {!holding.inactive.empty(), "NOT IN FORCE: " + holding.inactive},
          {!holding.missing.empty(), "MISSING on " + listSome(holding.missing)}}) {
        notes += applies ? " [" + note + "]" : "";
    }
    return notes;
}

}  // namespace

Exit overrides(const Options& options) {
    const Session session{options};
    Table table{{"SERVICE", "KIND", "TARGET", "VALUE", "ON", "BY", ">AGE", ">LEFT", "REASON"}};
    json::array list;
    for (const auto& [likeness, holding] : holdingsOf(session.answering())) {
        const std::string& service = std::get<0>(likeness);
        const OverrideKey& key = std::get<1>(likeness);
        const Override& entry = *holding.entry;
        const auto span = [](auto time) {
            return fleet::roughly(std::clamp<decltype(time)>(time, {}, std::chrono::days{36'600}));
        };
        const int all = std::ranges::find(session.snapshot().services, service, &fleet::ServiceView::name)->answering;
        table.add({service, std::string{nameOf(key.kind)}, key.target, valueInWords(entry.value),
                   fmt::format("{} of {}", holding.instances.size(), all), entry.author,
                   span(holding.first->time - entry.createdAt),
                   entry.expiresAt ? span(*entry.expiresAt - holding.first->time) : "–", notesOn(holding)});

        json::object& object = list.emplace_back(wire::toJson(key, entry)).get_object();
        object.erase("revision");
        object["service"] = service;
        object["instances"] = json::array(holding.instances.begin(), holding.instances.end());
        object["missing_on"] = json::array(holding.missing.begin(), holding.missing.end());
        wire::putIfSet(object, "inactive", holding.inactive);
    }
    return session.report({{"overrides", std::move(list)}}, [&] { table.print("There are no overrides."); });
}

}  // namespace switchyard::ctl
