#pragma once

#include <switchyard/base/enum_names.h>
#include <switchyard/base/time.h>

#include <cstdint>
#include <functional>
#include <string>

namespace switchyard {

enum class EventKind : std::uint8_t {
    Notice,
    Breaker,
    Override,
    Degradation,
    Outbox,
    Action,
    Config,
    Alarm,
    Endpoint,
    Verdict
};

constexpr auto namesOf(EventKind /*tag*/) {
    return std::to_array<std::string_view>(
        {"notice", "breaker", "override", "degradation", "outbox", "action", "config", "alarm", "endpoint", "verdict"});
}

[[nodiscard]] constexpr bool canFlap(EventKind kind) {
    return kind == EventKind::Breaker || kind == EventKind::Degradation || kind == EventKind::Endpoint;
}

/// Something an operator would want to know happened.
struct Event {
    /// Counts from 1 in each run of the process.
    std::uint64_t seq = 0;
    WallTime time{};
    EventKind kind = EventKind::Notice;
    /// The resource, or the target of the override.
    std::string subject{};
    /// For a breaker of a routed resource.
    std::string pool{};
    /// A breaker's new state; `set` or `lifted` for an override; `began` or `ended` for an automatic degradation;
    /// `dead_letter` or `damaged` for an outbox; the name of an action; `reloaded`; `raised` or `cleared` for an alarm;
    /// `down` or `up` for an endpoint; `worse`.
    std::string state{};
    std::string message{};
    /// The kind of an override, the name of an alarm, an endpoint, or what degrades: `block_for` or `step_aside`.
    std::string topic{};
    /// The policy is observe-only, so no call is affected.
    bool observeOnly = false;
};

using Listener = std::function<void(const Event&)>;

enum class LogLevel : std::uint8_t { Info, Warning };

/// Gets one line at a time, with control characters escaped.
using LogSink = std::function<void(LogLevel, std::string_view)>;

void logToStandardError(LogLevel level, std::string_view line);

}  // namespace switchyard
