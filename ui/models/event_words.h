#pragma once

#include <switchyard/fleet/event.h>

#include <QString>

namespace switchyard::ui {

/// `Breaker opened`, `Change`. As the agent names it, if this version does not know it.
[[nodiscard]] QString whatHappened(const fleet::FleetEvent& event);
/// Its message, and the reason of a change.
[[nodiscard]] QString detailOf(const fleet::FleetEvent& event);
[[nodiscard]] bool isBadNews(const fleet::FleetEvent& event);

}  // namespace switchyard::ui
