#include "commands.h"
#include "session.h"

#include <switchyard/base/text.h>
#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/analysis/holdings.h>
#include <switchyard/protocol/records.h>
#include <switchyard/protocol/resolve.h>

#include <format>

namespace switchyard::ctl {
namespace {

using fleet::Holding;

std::string notesOn(const Holding& holding) {
    std::string notes = holding.entry->reason;
    for (const auto& [applies, note] :
         {std::pair{!holding.entry->playbook.empty(), "playbook " + holding.entry->playbook},
          {holding.liesOverService(), "the instances' own"},
          {!holding.maskedOn.empty(), "MASKED on " + listSome(holding.maskedOn)},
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
    for (const Holding& holding : fleet::holdingsOf(session.answering())) {
        const Override& entry = *holding.entry;
        const std::optional<Duration> left = holding.timeLeft();
        table.add({holding.service, std::string{nameOf(holding.key.kind)}, holding.key.target, holding.value,
                   std::format("{} of {}", holding.appliedOn(), holding.peers), entry.author,
                   fleet::roughly(holding.age()), left ? fleet::roughly(*left) : "–", notesOn(holding)});

        json::object& object = list.emplace_back(wire::toJson(holding.key, entry)).get_object();
        object.erase("revision");
        object["service"] = holding.service;
        json::array& instances = object["instances"].emplace_array();
        for (const fleet::AgentView* agent : holding.agents) {
            instances.emplace_back(agent->name());
        }
        object["missing_on"] = json::array(holding.missing.begin(), holding.missing.end());
        object["masked_on"] = json::array(holding.maskedOn.begin(), holding.maskedOn.end());
        wire::putIfSet(object, "inactive", holding.inactive);
    }
    return session.report({{"overrides", std::move(list)}}, [&] { table.print("There are no overrides."); });
}

}  // namespace switchyard::ctl
