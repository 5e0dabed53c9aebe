#include <switchyard/alerts/payloads.h>

#include <switchyard/protocol/records.h>
#include <switchyard/protocol/timestamp.h>

#include <boost/json/value_from.hpp>

namespace switchyard {

std::string webhookBody(const AlertSender& sender, const EventFeed::Batch& batch) {
    json::array events;
    for (const EventFeed::Item& item : batch.items) {
        wire::putIfSet(events.emplace_back(wire::toJson(item.event)).get_object(), "folded", item.folded);
    }
    return toText(json::object{{"version", 1},
                               {"service", sender.identity.service},
                               {"instance", sender.identity.instance},
                               {"boot", sender.identity.boot},
                               {"labels", json::value_from(sender.labels)},
                               {"dropped", batch.dropped},
                               {"events", std::move(events)}});
}

// One that fires has no end, so Alertmanager times it out by its own clock rather than by ours.
std::string alertmanagerBody(const AlertSender& sender, std::span<const Alert> alerts) {
    json::array list;
    for (const Alert& alert : alerts) {
        Alert::Labels labels = alert.labels;
        labels.insert(sender.labels.begin(), sender.labels.end());
        labels["service"] = sender.identity.service;
        labels["instance"] = sender.identity.instance;
        json::object object{{"labels", json::value_from(labels)},
                            {"annotations", json::object{{"summary", alert.summary}}},
                            {"startsAt", formatTimestamp(alert.startsAt)}};
        if (alert.endsAt) {
            object["endsAt"] = formatTimestamp(*alert.endsAt);
        }
        list.emplace_back(std::move(object));
    }
    return toText(list);
}

}  // namespace switchyard
