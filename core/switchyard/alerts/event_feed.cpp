#include <switchyard/alerts/event_feed.h>

#include <algorithm>

namespace switchyard {

void EventFeed::take(const Event& event, TimePoint now) {
    if (!canFlap(event.kind)) {
        push({event});
        return;
    }
    Window& recent = windows_.try_emplace({event.subject, event.pool, event.topic}, Window{now + window}).first->second;
    if (recent.left > 0) {
        --recent.left;
        push({event});
    } else {
        recent.held = Item{event, recent.held ? recent.held->folded + 1 : 0};
    }
}

void EventFeed::advance(TimePoint now) {
    std::erase_if(windows_, [now](const auto& entry) { return entry.second.end <= now && !entry.second.held; });
    for (auto& [key, recent] : windows_) {
        if (recent.held && recent.end <= now) {
            push(std::move(*recent.held));
            recent = {.end = now + window, .left = 0};
        }
    }
}

void EventFeed::push(Item item) {
    items_.push_back(std::move(item));
    if (items_.size() > capacity) {
        items_.pop_front();
        ++first_;
    }
}

EventFeed::Batch EventFeed::from(std::uint64_t position, std::size_t most) const {
    Batch batch{.dropped = first_ - std::min(position, first_), .next = std::max(position, first_)};
    for (; batch.next < end() && batch.items.size() < most; ++batch.next) {
        batch.items.push_back(items_[batch.next - first_]);
    }
    return batch;
}

}  // namespace switchyard
