#include <switchyard/outbox/backlog.h>

#include <switchyard/base/text.h>

namespace switchyard::detail {

void Backlog::place(Line& line, TimePoint due) {
    const Envelope& head = line.first.head;
    heads_.emplace(head.seq, &line);
    if (head.error) {
        dead_.emplace(head.seq, &line);
    } else {
        due_.emplace(due, &line);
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

Backlog::Turn Backlog::takeNext() { return due_.extract(due_.begin()).mapped()->first; }

std::optional<Backlog::Turn> Backlog::takeDead(std::string_view id) {
    const auto found =
        std::ranges::find_if(dead_, [id](const auto& entry) { return entry.second->first.head.id == id; });
    return found == dead_.end() ? std::nullopt : std::optional{dead_.extract(found).mapped()->first};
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
    for (auto entry = dead_.begin(); entry != dead_.end() && status.deadLetters.size() < OutboxStatus::mostListed;
         ++entry) {
        const Envelope& head = entry->second->first.head;
        status.deadLetters.push_back({excerpt(head.id, 64), excerpt(head.key, 64),
                                      excerpt(head.error.value_or(""), 400), head.attempts,
                                      std::ssize(entry->second->rest)});
    }
}

}  // namespace switchyard::detail
