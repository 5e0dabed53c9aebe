#pragma once

#include <switchyard/base/alarm.h>
#include <switchyard/base/events.h>
#include <switchyard/config/json.h>
#include <switchyard/protocol/change.h>

// The JSON of the records that several messages carry: replies, webhooks and what yardctl prints.
namespace switchyard::wire {

[[nodiscard]] json::object toJson(const Override& entry);
[[nodiscard]] json::object toJson(const OverrideKey& key, const Override& entry);
[[nodiscard]] json::object toJson(const Event& event);
[[nodiscard]] json::object toJson(const Alarm& alarm);
[[nodiscard]] json::object toJson(const ChangeRecord& record);
[[nodiscard]] json::array toJson(const Overrides& overrides);
[[nodiscard]] json::array stepsToJson(const std::vector<Step>& steps);
void putAction(json::object& object, const Action& action);

template <class Record>
[[nodiscard]] json::array listOf(const std::vector<Record>& records) {
    json::array list;
    for (const Record& record : records) {
        list.emplace_back(toJson(record));
    }
    return list;
}

template <class Value>
void putIfSet(json::object& object, std::string_view key, const Value& value) {
    if (value != Value{}) {
        object[key] = value;
    }
}

/// Skips the kinds that it does not know.
[[nodiscard]] Overrides overridesFrom(const json::value& list);
[[nodiscard]] Override overrideFrom(const json::value& value);
[[nodiscard]] Event eventFrom(const json::value& value);
[[nodiscard]] ChangeRecord recordFrom(const json::value& value);
[[nodiscard]] Alarm alarmFrom(const json::value& value);
[[nodiscard]] std::vector<Step> stepsFrom(const json::value& list);

}  // namespace switchyard::wire
