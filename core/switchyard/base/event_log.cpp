#include <switchyard/base/event_log.h>

#include <switchyard/base/text.h>

#include <algorithm>
#include <cstdio>
#include <format>
#include <print>
#include <utility>

namespace switchyard {

void logToStandardError(LogLevel level, std::string_view line) {
    std::println(stderr, "switchyard: {}{}", level == LogLevel::Warning ? "warning: " : "", line);
}

void EventLog::append(Event event) {
    const std::scoped_lock lock{mutex_};
    appendLocked(std::move(event));
}

void EventLog::appendLocked(Event event) {
    const bool alarming = event.kind == EventKind::Notice || event.kind == EventKind::Outbox || event.state == "open" ||
                          event.state == "began" || event.state == "raised" || event.state == "down" ||
                          event.kind == EventKind::Verdict;
    event.seq = ++lastSeq_;
    event.time = clock_->wallNow();
    log(alarming ? LogLevel::Warning : LogLevel::Info,
        std::format("{}{}: {}", event.subject.empty() ? event.topic : event.subject,
                    event.pool.empty() ? "" : " (" + event.pool + ")", event.message));
    for (const auto& listener : listeners_) {
        deliver([listener, event] { (*listener)(event); });
    }
    for (const auto& [owner, tap] : taps_) {
        tap(event);
    }
    events_.push_back(std::move(event));
    if (events_.size() > capacity) {
        events_.pop_front();
    }
}

void EventLog::raise(AlarmKind kind, const std::string& message) {
    const std::scoped_lock lock{mutex_};
    const auto found = std::ranges::find(alarms_, nameOf(kind), &Alarm::name);
    Alarm& alarm = found != alarms_.end() ? *found : alarms_.emplace_back(std::string{nameOf(kind)}, clock_->wallNow());
    if (std::exchange(alarm.message, message) != message) {
        appendLocked({.kind = EventKind::Alarm, .state = "raised", .message = message, .topic = alarm.name});
    }
}

void EventLog::clear(AlarmKind kind, const std::string& message) {
    const std::scoped_lock lock{mutex_};
    const std::string name{nameOf(kind)};
    if (std::erase_if(alarms_, [&](const Alarm& alarm) { return alarm.name == name; }) > 0) {
        appendLocked({.kind = EventKind::Alarm, .state = "cleared", .message = message, .topic = name});
    }
}

std::vector<Alarm> EventLog::alarms() const {
    const std::scoped_lock lock{mutex_};
    return alarms_;
}

void EventLog::log(LogLevel level, std::string_view line) {
    if (sink_) {
        deliver([sink = sink_, level, text = printable(line)] { (*sink)(level, text); });
    }
}

void EventLog::deliver(Task callback) {
    // A callback that hangs must not grow the host's memory without bound.
    constexpr std::size_t maxBacklog = 20'000;
    if (callbacks_.backlog() < maxBacklog) {
        callbacks_.post(std::move(callback));
    }
}

void EventLog::addListener(Listener listener) {
    const std::scoped_lock lock{mutex_};
    listeners_.push_back(std::make_shared<Listener>(std::move(listener)));
}

void EventLog::setTap(const void* owner, Listener tap) {
    const std::scoped_lock lock{mutex_};
    taps_.erase(owner);
    if (tap) {
        taps_.emplace(owner, std::move(tap));
    }
};

std::vector<Event> EventLog::after(std::uint64_t seq) const {
    const std::scoped_lock lock{mutex_};
    return {std::ranges::upper_bound(events_, seq, {}, &Event::seq), events_.end()};
}

std::uint64_t EventLog::lastSeq() const {
    const std::scoped_lock lock{mutex_};
    return lastSeq_;
}

}  // namespace switchyard
