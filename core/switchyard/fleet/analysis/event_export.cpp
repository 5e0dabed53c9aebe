#include <switchyard/fleet/analysis/event_export.h>

#include <switchyard/base/text.h>
#include <switchyard/protocol/json_reading.h>
#include <switchyard/protocol/records.h>
#include <switchyard/protocol/timestamp.h>

#include <iomanip>
#include <sstream>

namespace switchyard::fleet {
namespace {

constexpr auto eventTexts = std::to_array<std::pair<std::string_view, std::string FleetEvent::*>>({
    {"service", &FleetEvent::service},
    {"instance", &FleetEvent::instance},
    {"kind", &FleetEvent::kind},
    {"subject", &FleetEvent::subject},
    {"pool", &FleetEvent::pool},
    {"state", &FleetEvent::state},
    {"message", &FleetEvent::message},
});

}  // namespace

json::object toJson(const FleetEvent& event) {
    json::object object{{"id", event.id}, {"time", formatTimestamp(event.time)}, {"url", event.url}};
    for (const auto& [key, text] : eventTexts) {
        object[key] = event.*text;
    }
    if (event.change) {
        object["change"] = wire::toJson(*event.change);
    }
    return object;
}

FleetEvent fleetEventFrom(const json::value& value) {
    FleetEvent event{wire::textAt(value, "id"), parseTimestamp(wire::textAt(value, "time")).value_or(WallTime{}),
                     wire::textAt(value, "url")};
    for (const auto& [key, text] : eventTexts) {
        event.*text = wire::textAt(value, key);
    }
    if (const json::value& change = wire::member(value, "change"); change.is_object()) {
        event.change = std::make_shared<const ChangeRecord>(wire::recordFrom(change));
    }
    return event;
}

std::string eventsAsJson(const Events& events) {
    json::array list;
    for (const EventPtr& event : events) {
        list.emplace_back(toJson(*event));
    }
    return toText(json::object{{"events", std::move(list)}}) + "\n";
}

std::string spreadsheetText(std::string_view text) {
    const std::string plain = printable(text);
    const std::size_t first = plain.find_first_not_of(' ');
    const bool isFormula = first != std::string::npos && first == plain.find_first_of("=+-@");
    return isFormula ? "'" + plain : plain;
}

std::string eventsAsCsv(const Events& events) {
    std::ostringstream out;
    out << "\ufefftime";
    for (const auto& [key, text] : eventTexts) {
        out << ',' << key;
    }
    out << ",author,reason,change_id\r\n";
    const auto cell = [&out](const std::string& text) { out << ',' << std::quoted(spreadsheetText(text), '"', '"'); };
    const ChangeRecord none;
    for (const EventPtr& event : events) {
        out << formatTimestamp(event->time);
        for (const auto& [key, text] : eventTexts) {
            cell((*event).*text);
        }
        const ChangeRecord& change = event->change ? *event->change : none;
        std::ranges::for_each(std::array{change.author, change.reason, change.id}, cell);
        out << "\r\n";
    }
    return out.str();
}

}  // namespace switchyard::fleet
