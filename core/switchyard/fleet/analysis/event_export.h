#pragma once

#include <switchyard/config/json.h>
#include <switchyard/fleet/event.h>

#include <QString>

namespace switchyard::fleet {

[[nodiscard]] json::object toJson(const FleetEvent& event);
[[nodiscard]] FleetEvent fleetEventFrom(const json::value& value);

/// An object with a list under `events`.
[[nodiscard]] std::string eventsAsJson(const Events& events);
/// RFC 4180, in UTF-8 with the mark that spreadsheets need.
[[nodiscard]] std::string eventsAsCsv(const Events& events);

/// With control characters spelled out, and an apostrophe before what a spreadsheet would take for a formula.
[[nodiscard]] std::string spreadsheetText(std::string_view text);

}  // namespace switchyard::fleet
