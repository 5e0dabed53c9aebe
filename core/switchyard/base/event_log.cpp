#include <switchyard/base/event_log.h>

#include <switchyard/base/text.h>

#include <fmt/format.h>

#include <cstdio>

namespace switchyard {

void logToStandardError(LogLevel level, std::string_view line) {
    fmt::print(stderr, "switchyard: {}{}\n", level == LogLevel::Warning ? "warning: " : "", line);
}

void EventLog::append(Event event) {
    const bool alarming = event.kind == EventKind::Notice || event.kind == EventKind::Outbox || event.state == "open" ||
                          event.state == "began";
    const std::scoped_lock lock{mutex_};
    event.seq = ++lastSeq_;
    event.time = clock_->wallNow();
    log(alarming ? LogLevel::Warning : LogLevel::Info,
        fmt::format("{}{}: {}", event.subject, event.pool.empty() ? "" : " (" + event.pool + ")", event.message));
    for (const auto& listener : listeners_) {
        deliver([listener, event] { (*listener)(event); });
    }
    events_.push_back(std::move(event));
    if (events_.size() > capacity) {
        events_.pop_front();
    }
    if (wake_) {
        wake_();
    }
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

void EventLog::onAppend(Task wake) {
    const std::scoped_lock lock{mutex_};
    wake_ = std::move(wake);
}

std::vector<Event> EventLog::after(std::uint64_t seq) const {
    const std::scoped_lock lock{mutex_};
    return {std::ranges::upper_bound(events_, seq, {}, &Event::seq), events_.end()};
}

std::uint64_t EventLog::lastSeq() const {
    const std::scoped_lock lock{mutex_};
    return lastSeq_;
}

}  // namespace switchyard
