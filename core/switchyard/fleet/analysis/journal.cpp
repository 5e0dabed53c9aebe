#include <switchyard/fleet/analysis/journal.h>

#include <switchyard/fleet/words.h>
#include <switchyard/protocol/resolve.h>

#include <ranges>

#include <switchyard/base/text.h>
#include <switchyard/fleet/analysis/explain.h>

namespace switchyard::fleet {

void Journal::add(const AgentView& agent, FleetEvent event) {
    if (ids_.contains(event.id)) {
        return;
    }
    event.url = agent.url;
    event.service = agent.identity.service;
    event.instance = event.change && event.change->scope == Scope::Service ? "" : agent.name();
    unsaved_.push_back(arrivals_.emplace_back(std::make_shared<const FleetEvent>(std::move(event))));
    ids_.insert(arrivals_.back()->id);
}

bool Journal::takeEvents(const AgentView& agent, const std::vector<Event>& events) {
    bool audited = false;
    for (const Event& event : events) {
        if (event.kind == EventKind::Override || event.kind == EventKind::Action) {
            audited = true;
            continue;
        }
        add(agent, {.id = std::format("{}/{}", agent.identity.boot, event.seq),
                    .time = event.time - agent.skew,
                    .kind = std::string{nameOf(event.kind)},
                    .subject = event.subject.empty() ? event.topic : event.subject,
                    .pool = event.pool,
                    .state = event.state,
                    .message = event.message});
    }
    return audited;
}

std::size_t Journal::takeAudit(const AgentView& agent, const std::vector<ChangeRecord>& records) {
    const std::size_t before = arrivals_.size();
    for (const ChangeRecord& record : std::views::reverse(records)) {
        const std::string target = record.steps.empty() ? "" : record.steps.front().key.target;
        add(agent, {.id = std::format("{}/{}/{}/{}", agent.identity.service,
                                      record.scope == Scope::Service ? "" : agent.name(), record.id,
                                      record.time.time_since_epoch().count()),
                    .time = record.time - agent.skew,
                    .kind = std::string{FleetEvent::changeKind},
                    .subject = record.action ? record.action->target : target,
                    .message = joinedBy(whatWasDone(record), "; "),
                    .change = std::make_shared<const ChangeRecord>(record)});
    }
    return arrivals_.size() - before;
}

void Journal::takeHealth(const AgentView& agent, WallTime time) {
    add(agent, {.id = std::format("{}/{}/{}", agent.url, time.time_since_epoch().count(), nameOf(agent.health)),
                .time = time,
                .kind = std::string{FleetEvent::agentKind},
                .state = std::string{nameOf(agent.health)},
                .message = agent.health == Health::Live ? Words::say("it answers again") : agent.problem});
}

void Journal::restore(const Events& events) {
    std::ranges::copy_if(events, std::back_inserter(arrivals_),
                         [this](const EventPtr& event) { return ids_.insert(event->id).second; });
}

std::shared_ptr<const Events> Journal::events() {
    if (arrivals_.empty()) {
        return published_;
    }
    std::ranges::stable_sort(arrivals_, {}, &FleetEvent::time);
    Events all;
    all.reserve(published_->size() + arrivals_.size());
    std::ranges::merge(*published_, arrivals_, std::back_inserter(all), {}, &FleetEvent::time, &FleetEvent::time);
    std::array<std::size_t, 2> newer{};
    for (EventPtr& event : std::views::reverse(all)) {
        if (++newer.at(event->change ? 1 : 0) > capacity) {
            ids_.erase(event->id);
            event.reset();
        }
    }
    std::erase(all, nullptr);
    arrivals_.clear();
    return published_ = std::make_shared<const Events>(std::move(all));
}

std::vector<std::string> whatWasDone(const ChangeRecord& record) {
    const auto words = [](const OverrideKey& key, const std::optional<Override>& entry) {
        return entry ? describeSetting(key, entry->value) : Words::say("the file");
    };
    std::vector<std::string> lines;
    if (const auto& action = record.action) {
        lines.push_back(std::format("{} {}{}{}", nameOf(action->kind), action->target,
                                    action->message.empty() ? "" : " ", action->message));
    }
    for (const Step& step : record.steps) {
        lines.push_back(
            std::format("{}: {} → {}", step.key.describe(), words(step.key, step.before), words(step.key, step.after)));
    }
    return lines;
}

ByName<ChangeRecord> recordsOf(const Snapshot& snapshot, const std::string& changeId) {
    ByName<ChangeRecord> records;
    for (const EventPtr& event : *snapshot.events) {
        if (!event->change || event->change->id != changeId) {
            continue;
        }
        for (const AgentView& agent : snapshot.agents) {
            if (agent.identity.service == event->service && event->isOf(agent.name())) {
                records[agent.url] = *event->change;
            }
        }
    }
    return records;
}

std::span<const EventPtr> eventsBetween(const Events& events, std::int64_t first, std::int64_t end) {
    return {std::ranges::lower_bound(events, first, {}, &FleetEvent::second),
            std::ranges::lower_bound(events, std::max(first, end), {}, &FleetEvent::second)};
}

}  // namespace switchyard::fleet
