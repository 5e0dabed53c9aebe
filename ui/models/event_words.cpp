#include "ui/models/event_words.h"

#include "ui/theme/format.h"

#include <QCoreApplication>

namespace switchyard::ui {
namespace {

struct KnownEvent {
    std::string_view kind;
    std::string_view state;
    const char* words;
    bool isBad;
};

constexpr auto knownEvents = std::to_array<KnownEvent>({
    {"breaker", "open", QT_TRANSLATE_NOOP("Event", "Breaker opened"), true},
    {"breaker", "half_open", QT_TRANSLATE_NOOP("Event", "Breaker half-open"), false},
    {"breaker", "closed", QT_TRANSLATE_NOOP("Event", "Breaker closed"), false},
    {"change", "", QT_TRANSLATE_NOOP("Event", "Change"), false},
    {"degradation", "began", QT_TRANSLATE_NOOP("Event", "Degraded by itself"), true},
    {"degradation", "ended", QT_TRANSLATE_NOOP("Event", "Restored by itself"), false},
    {"outbox", "dead_letter", QT_TRANSLATE_NOOP("Event", "Dead letter"), true},
    {"outbox", "damaged", QT_TRANSLATE_NOOP("Event", "Outbox damaged"), true},
    {"config", "reloaded", QT_TRANSLATE_NOOP("Event", "Config reloaded"), false},
    {"alarm", "raised", QT_TRANSLATE_NOOP("Event", "Alarm raised"), true},
    {"alarm", "cleared", QT_TRANSLATE_NOOP("Event", "Alarm cleared"), false},
    {"endpoint", "down", QT_TRANSLATE_NOOP("Event", "Endpoint down"), true},
    {"endpoint", "up", QT_TRANSLATE_NOOP("Event", "Endpoint up"), false},
    {"verdict", "worse", QT_TRANSLATE_NOOP("Event", "Release is worse"), true},
    {"notice", "", QT_TRANSLATE_NOOP("Event", "Notice"), false},
    {"agent", "live", QT_TRANSLATE_NOOP("Event", "Agent is back"), false},
    {"agent", "failing", QT_TRANSLATE_NOOP("Event", "Agent lost"), true},
    {"agent", "departed", QT_TRANSLATE_NOOP("Event", "Agent departed"), false},
});

const KnownEvent* findKnown(const fleet::FleetEvent& event) {
    const auto* found = std::ranges::find_if(
        knownEvents, [&](const KnownEvent& known) { return known.kind == event.kind && known.state == event.state; });
    return found == knownEvents.end() ? nullptr : found;
}

}  // namespace

QString whatHappened(const fleet::FleetEvent& event) {
    const KnownEvent* known = findKnown(event);
    return known == nullptr ? qt(event.kind + " " + event.state) : QCoreApplication::translate("Event", known->words);
}

QString detailOf(const fleet::FleetEvent& event) {
    // A breaker's message begins with what `whatHappened` says.
    if (const std::size_t colon = event.message.find(": ");
        event.message.starts_with("breaker ") && event.kind == "breaker" && colon != std::string::npos) {
        return qt(event.message.substr(colon + 2));
    }
    return event.change ? QString{"“%2” · %1"}.arg(qt(event.message), qt(event.change->reason)) : qt(event.message);
}

bool isBadNews(const fleet::FleetEvent& event) {
    const KnownEvent* known = findKnown(event);
    return known != nullptr && known->isBad;
}

}  // namespace switchyard::ui
