#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QString>

#include <functional>

namespace switchyard::ui {

/// An event on a chart.
struct Marker {
    std::int64_t second = 0;
    QString label;
    QString detail;
};

/// One for each outage and each change, whichever instances had it, and none for a probe. The oldest first.
[[nodiscard]] std::vector<Marker> markersOf(const fleet::Events& events, fleet::Stretch stretch,
                                            const std::function<bool(const fleet::FleetEvent&)>& concerns);

}  // namespace switchyard::ui
