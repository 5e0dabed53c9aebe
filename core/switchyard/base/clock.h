#pragma once

#include <switchyard/base/time.h>

#include <cstdint>
#include <functional>
#include <memory>

namespace switchyard {

using Task = std::function<void()>;

/// Runs tasks one at a time, each once its time has come. Thread-safe.
/// Destroying it waits for a running task and drops the rest.
class Scheduler {
public:
    virtual ~Scheduler() = default;
    virtual void runAt(TimePoint when, Task task) = 0;
};

/// The source of all time and timers. Thread-safe.
class Clock {
public:
    virtual ~Clock() = default;

    [[nodiscard]] virtual TimePoint now() const noexcept = 0;
    [[nodiscard]] virtual WallTime wallNow() const noexcept = 0;
    virtual void sleepUntil(TimePoint when) = 0;
    /// The scheduler must not outlive this clock.
    [[nodiscard]] virtual std::unique_ptr<Scheduler> makeScheduler() = 0;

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
