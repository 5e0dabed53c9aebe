#pragma once

#include <switchyard/base/alarm.h>
#include <switchyard/base/environment.h>
#include <switchyard/base/worker.h>

#include <deque>
#include <map>
#include <mutex>
#include <vector>

namespace switchyard {

/// Keeps the latest events, and hands events and log lines to the host's callbacks on a thread of its own,
/// so that a callback can be slow, throw or call back in. Thread-safe.
class EventLog {
public:
    static constexpr std::size_t capacity = 1000;

    explicit EventLog(const Environment& environment)
        : clock_{environment.clock}, sink_{environment.log ? std::make_shared<LogSink>(environment.log) : nullptr} {}

    /// Fills in the sequence number and the time.
    void append(Event event);
    void log(LogLevel level, std::string_view line);

    /// Each appends an event, unless the alarm stands so already.
    void raise(AlarmKind kind, const std::string& message);
    void clear(AlarmKind kind, const std::string& message);
    [[nodiscard]] std::vector<Alarm> alarms() const;

    void addListener(Listener listener);
    /// `tap` runs inside `append`, under locks of the call path: it may only take a note or signal another thread.
    /// An empty one removes the owner's.
    void setTap(const void* owner, Listener tap);

    [[nodiscard]] std::vector<Event> after(std::uint64_t seq) const;
    [[nodiscard]] std::uint64_t lastSeq() const;

    void stop(TimePoint deadline) { callbacks_.stop(deadline); }

private:
    void appendLocked(Event event);
    void deliver(Task callback);

    std::shared_ptr<Clock> clock_;
    std::shared_ptr<LogSink> sink_;
    mutable std::mutex mutex_;
    std::deque<Event> events_;
    std::uint64_t lastSeq_ = 0;
    std::vector<std::shared_ptr<Listener>> listeners_;
    std::map<const void*, Listener> taps_;
    std::vector<Alarm> alarms_;
    Worker callbacks_{"yard-listeners"};
};

}  // namespace switchyard
