#include <switchyard/outbox/backlog.h>

#include <switchyard/base/text.h>

namespace switchyard::detail {

DeadLetter Backlog::Line::describe() const {
    const Envelope& head = first.head;
    return {excerpt(head.id, 64), excerpt(head.key, 64), excerpt(head.error.value_or(first.lastError), 400),
            head.attempts, std::ssize(rest)};
}

void Backlog::place(Line& line, TimePoint due) {
    const Envelope& head = line.first.head;
    heads_.emplace(head.seq, &line);
    if (head.error) {
        dead_.emplace(head.seq, &line);
    } else {
        due_.at(static_cast<std::size_t>(line.first.lane())).emplace(due, &line);
    }
}

void Backlog::add(Envelope envelope, TimePoint now) {
    ++messages_;
    bytes_ += envelope.bytes;
    const auto [line, isNew] = lines_.try_emplace(envelope.key);
    if (isNew) {
        line->second.first.head = std::move(envelope);
        place(line->second, now);
    } else {
        line->second.rest.push_back(std::move(envelope));
    }
}

TimePoint Backlog::nextDue(Lane lane) const {
    const auto& waiting = due_.at(static_cast<std::size_t>(lane));
    return waiting.empty() ? never : waiting.begin()->first;
}

Backlog::Turn Backlog::take(Lane lane, TimePoint now, bool newest) {
    auto& waiting = due_.at(static_cast<std::size_t>(lane));
    return waiting.extract(newest ? std::prev(waiting.upper_bound(now)) : waiting.begin()).mapped()->first;
}

std::optional<Backlog::Turn> Backlog::take(std::string_view id, bool waitingToo) {
    const auto takeFrom = [id](auto& lines) {
        const auto found =
            std::ranges::find_if(lines, [id](const auto& entry) { return entry.second->first.head.id == id; });
        return found == lines.end() ? std::nullopt : std::optional{lines.extract(found).mapped()->first};
    };
    std::optional<Turn> dead = takeFrom(dead_);
    return dead || !waitingToo ? dead : takeFrom(due_.at(static_cast<std::size_t>(Lane::Tried)));
}

void Backlog::finish(const Turn& turn, TimePoint now) {
    --messages_;
    bytes_ -= turn.head.bytes;
    Line& line = *heads_.extract(turn.head.seq).mapped();
    if (line.rest.empty()) {
        lines_.erase(turn.head.key);
        return;
    }
    line.first = {std::move(line.rest.front())};
    line.rest.pop_front();
    place(line, now);
}

void Backlog::keep(Turn turn, TimePoint due) {
    Line& line = *heads_.at(turn.head.seq);
    line.first = std::move(turn);
    place(line, due);
}

std::vector<std::string> Backlog::deadIds() const {
    std::vector<std::string> ids;
    std::ranges::transform(dead_, std::back_inserter(ids),
                           [](const auto& entry) { return entry.second->first.head.id; });
    return ids;
}

void Backlog::describe(OutboxStatus& status, WallTime now) const {
    status.messages = messages_;
    status.bytes = bytes_;
    status.dead = std::ssize(dead_);
    if (!heads_.empty()) {
        constexpr std::chrono::milliseconds longest = std::chrono::years{100};
        status.oldest = now - std::clamp(heads_.begin()->second->first.head.acceptedAt, now - longest, now);
    }
    if (const auto oldest = heads_.begin();
        oldest != heads_.end() && !oldest->second->first.lastError.empty() && !oldest->second->first.head.error) {
        status.failing = oldest->second->describe();
    }
    for (auto entry = dead_.begin(); entry != dead_.end() && status.deadLetters.size() < OutboxStatus::mostListed;
         ++entry) {
        status.deadLetters.push_back(entry->second->describe());
    }
}

}  // namespace switchyard::detail
