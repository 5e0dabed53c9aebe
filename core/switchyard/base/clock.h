#pragma once

#include <switchyard/base/time.h>

#include <cstdint>
#include <functional>
#include <memory>

namespace switchyard {

class CycleTimer;
class Signal;

using Task = std::function<void()>;

struct TimerId {
    TimePoint when{};
    /// Zero for no timer.
    std::uint64_t serial = 0;

    auto operator<=>(const TimerId&) const = default;
};

/// Runs tasks one at a time, each once its time has come. Thread-safe.
/// Destroying it waits for a running task and drops the rest.
class Scheduler {
public:
    virtual ~Scheduler() = default;
    virtual TimerId runAt(TimePoint when, Task task) = 0;
    /// Drops the task, unless it has begun.
    virtual void cancel(TimerId timer) = 0;
};

/// The source of all time and timers. Thread-safe.
class Clock {
public:
    virtual ~Clock() = default;

    [[nodiscard]] virtual TimePoint now() const noexcept = 0;
    [[nodiscard]] virtual WallTime wallNow() const noexcept = 0;
    virtual void sleepUntil(TimePoint when) = 0;
    /// Blocks until the signal is raised or the time has come. Returns whether it was raised.
    virtual bool waitFor(Signal& signal, TimePoint until) = 0;
    /// The scheduler must not outlive this clock.
    [[nodiscard]] virtual std::unique_ptr<Scheduler> makeScheduler() = 0;

    /// For the call path, which reads it without a virtual call. Null unless `now` is that timer's.
    [[nodiscard]] virtual CycleTimer* cycleTimer() noexcept { return nullptr; }

    /// Seconds are numbered as Unix time stood when the clock was made, and go on monotonically from there.
    [[nodiscard]] Duration sinceEpoch(TimePoint time) const noexcept { return time.time_since_epoch() + epochOffset_; }
    [[nodiscard]] std::int64_t secondOf(TimePoint time) const noexcept {
        return std::chrono::floor<std::chrono::seconds>(sinceEpoch(time)).count();
    }
    [[nodiscard]] TimePoint startOf(std::int64_t second) const noexcept {
        return TimePoint{std::chrono::seconds{second} - epochOffset_};
    }

protected:
    explicit Clock(Duration epochOffset) : epochOffset_{epochOffset} {}

private:
    Duration epochOffset_;
};

/// Real time, comparable with `std::chrono::steady_clock`.
[[nodiscard]] std::shared_ptr<Clock> makeSystemClock();

}  // namespace switchyard
