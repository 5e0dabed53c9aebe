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
    /// Leaves other threads the whole span, in real time, to raise the signal or move this clock. Then moves it.
    bool waitFor(Signal& signal, TimePoint until) override;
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
    std::map<TimerId, Timer> timers_;
    std::uint64_t lastSerial_ = 0;
};

}  // namespace switchyard
