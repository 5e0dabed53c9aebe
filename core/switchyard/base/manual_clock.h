#pragma once

#include <switchyard/base/clock.h>

#include <atomic>
#include <map>
#include <mutex>

namespace switchyard {

/// Time for tests: it stands still until told to move, and fires due timers on the thread that moves it. Thread-safe.
class ManualClock final : public Clock {
public:
    explicit ManualClock(std::int64_t unixSecond = 1'000'000'000);

    void advance(Duration step);
    /// Moves the wall clock alone, as an administrator or NTP might.
    void stepWallClock(std::chrono::milliseconds step) { wallStep_ += step.count(); }

    [[nodiscard]] TimePoint now() const noexcept override { return now_.load(); }
    [[nodiscard]] WallTime wallNow() const noexcept override;
    /// Moves time to `when` instead of waiting for it.
    void sleepUntil(TimePoint when) override;
    [[nodiscard]] std::unique_ptr<Scheduler> makeScheduler() override;

private:
    class ManualScheduler;
    struct Timer {
        const Scheduler* owner;
        Task task;
    };

    std::atomic<TimePoint> now_;
    std::atomic<std::int64_t> wallStep_{0};
    std::recursive_mutex firing_;
    std::mutex timersMutex_;
    std::multimap<TimePoint, Timer> timers_;
};

}  // namespace switchyard
