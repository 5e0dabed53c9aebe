#include <switchyard/alerts/alert_book.h>

#include <algorithm>

namespace switchyard {
namespace {

struct AlertRule {
    EventKind kind;
    std::string_view name;
    std::string_view severity;
    /// The state that makes it fire. Empty for any, and then only time ends it.
    std::string_view firing;
    /// So does this one. Any other ends it.
    std::string_view alsoFiring{};
};

constexpr std::array alertRules{AlertRule{EventKind::Breaker, "SwitchyardBreakerOpen", "warning", "open", "half_open"},
                                AlertRule{EventKind::Degradation, "SwitchyardDegraded", "warning", "began"},
                                AlertRule{EventKind::Endpoint, "SwitchyardEndpointDown", "warning", "down"},
                                AlertRule{EventKind::Verdict, "SwitchyardCandidateWorse", "warning", ""},
                                AlertRule{EventKind::Override, "SwitchyardOverride", "info", "set"},
                                AlertRule{EventKind::Outbox, "SwitchyardOutbox", "critical", ""},
                                AlertRule{EventKind::Alarm, "SwitchyardAlarm", "critical", "raised"}};

}  // namespace

void AlertBook::take(const Event& event, TimePoint now) {
    const auto* rule = std::ranges::find(alertRules, event.kind, &AlertRule::kind);
    if (rule == alertRules.end()) {
        return;
    }
    Alert::Labels labels{
        {"alertname", std::string{rule->name}},
        {"severity", std::string{rule->severity}},
        {"resource", event.subject},
        {"pool", event.pool},
        {event.kind == EventKind::Endpoint ? "endpoint" : "kind", rule->firing.empty() ? event.state : event.topic}};
    std::erase_if(labels, [](const auto& label) { return label.second.empty(); });
    if (rule->firing.empty()) {
        fire(std::move(labels), event, now + oneOff);
    } else if ((event.state == rule->firing || event.state == rule->alsoFiring) && !event.observeOnly) {
        fire(std::move(labels), event, never);
    } else {
        end(labels, event, now);
        // A breaker that was forced open at the start had no pool until the program asked for its route.
        labels.erase("pool");
        end(labels, event, now);
    }
}

void AlertBook::fire(Alert::Labels labels, const Event& event, TimePoint until) {
    const auto [place, isNew] = entries_.try_emplace(labels, Entry{{labels}});
    Entry& entry = place->second;
    const bool automatic = canFlap(event.kind);
    const bool begins = isNew || entry.alert.endsAt;
    if (begins) {
        entry.flapping = automatic && !isNew;
        entry.alert.startsAt = event.time;
        entry.alert.endsAt.reset();
    }
    // A breaker that keeps failing its probes is no news; the next refresh carries its latest words.
    if (begins || (!automatic && event.kind != EventKind::Outbox)) {
        entry.version = ++version_;
    }
    entry.alert.summary = event.subject.empty() ? event.message : event.subject + ": " + event.message;
    entry.due = until;
    nextDue_ = std::min(nextDue_, until);
}

void AlertBook::end(const Alert::Labels& labels, const Event& event, TimePoint now) {
    const auto place = entries_.find(labels);
    if (place == entries_.end() || place->second.due != never) {
        return;
    }
    Entry& entry = place->second;
    if (entry.flapping) {
        entry.due = now + calm;
        nextDue_ = std::min(nextDue_, entry.due);
    } else {
        resolve(entry, now, event.time);
    }
}

void AlertBook::resolve(Entry& entry, TimePoint now, WallTime wallNow) {
    entry.alert.endsAt = std::max(wallNow, entry.alert.startsAt);
    entry.version = ++version_;
    entry.due = now + memory;
    nextDue_ = std::min(nextDue_, entry.due);
}

void AlertBook::advance(TimePoint now, WallTime wallNow) {
    if (now < nextDue_) {
        return;
    }
    nextDue_ = never;
    std::erase_if(entries_, [now](const auto& entry) { return entry.second.alert.endsAt && entry.second.due <= now; });
    for (auto& [labels, entry] : entries_) {
        if (entry.due <= now) {
            resolve(entry, now, wallNow);
        }
        nextDue_ = std::min(nextDue_, entry.due);
    }
}

std::vector<Alert> AlertBook::since(std::uint64_t version, bool allFiring) const {
    std::vector<Alert> alerts;
    for (const auto& [labels, entry] : entries_) {
        if (entry.version > version || (allFiring && !entry.alert.endsAt)) {
            alerts.push_back(entry.alert);
        }
    }
    return alerts;
}

}  // namespace switchyard
