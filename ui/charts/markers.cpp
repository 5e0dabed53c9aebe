#include "ui/charts/markers.h"

#include "ui/models/event_words.h"
#include "ui/theme/format.h"

#include <switchyard/fleet/analysis/journal.h>

#include <QObject>

namespace switchyard::ui {

std::vector<Marker> markersOf(const fleet::Events& events, fleet::Stretch stretch,
                              const std::function<bool(const fleet::FleetEvent&)>& concerns) {
    // Far enough back to tell a failed probe from a new outage.
    constexpr std::int64_t lead = 300;
    constexpr std::size_t most = 300;
    std::set<std::pair<std::string_view, std::string_view>> open;
    std::set<std::string_view> changes;
    std::map<QString, std::int64_t> lastSeen;
    std::vector<std::pair<const fleet::FleetEvent*, QString>> found;
    for (const fleet::EventPtr& event : fleet::eventsBetween(events, stretch.first - lead, stretch.end + 1)) {
        if (!concerns(*event)) {
            continue;
        }
        QString label;
        if (event->change) {
            label = changes.insert(event->change->id).second ? QObject::tr("change") : "";
        } else if (event->kind != nameOf(EventKind::Breaker)) {
            label = whatHappened(*event).toLower();
        } else if (event->state == nameOf(BreakerState::Open)) {
            label = open.empty() ? QObject::tr("opened") : "";
            open.emplace(event->url, event->pool);
        } else if (event->state == nameOf(BreakerState::Closed)) {
            open.erase({event->url, event->pool});
            label = open.empty() ? QObject::tr("closed") : "";
        }
        // What goes on happening is marked where it begins.
        const bool repeats =
            !event->change && event->kind != nameOf(EventKind::Breaker) &&
            std::exchange(lastSeen[label], event->second()) >= event->second() - (stretch.length() / 6);
        if (!label.isEmpty() && !repeats && event->second() >= stretch.first) {
            found.emplace_back(event.get(), label);
        }
    }
    std::vector<Marker> markers;
    for (const auto& [event, label] : std::span{found}.last(std::min(found.size(), most))) {
        markers.push_back({std::min(event->second(), stretch.end - 1), label,
                           qt(event->instance.empty() ? event->service : event->instance) + ": " + detailOf(*event)});
    }
    return markers;
}

}  // namespace switchyard::ui
