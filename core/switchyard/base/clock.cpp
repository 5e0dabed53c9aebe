#include <switchyard/base/clock.h>

#include <switchyard/base/cycle_timer.h>
#include <switchyard/base/signal.h>
#include <switchyard/base/worker.h>

#include <thread>

namespace switchyard {
namespace {

class SystemClock final : public Clock {
public:
    SystemClock()
        : Clock{std::chrono::system_clock::now().time_since_epoch() -
                std::chrono::steady_clock::now().time_since_epoch()} {}

    TimePoint now() const noexcept override { return timer_.now(); }
    WallTime wallNow() const noexcept override {
        return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
    }
    void sleepUntil(TimePoint when) override { std::this_thread::sleep_until(when); }
    bool waitFor(Signal& signal, TimePoint until) override { return signal.waitUntil(until); }
    std::unique_ptr<Scheduler> makeScheduler() override { return std::make_unique<Worker>("yard-timers"); }

    CycleTimer* cycleTimer() noexcept override { return &timer_; }

private:
    mutable CycleTimer timer_;
};

}  // namespace

std::shared_ptr<Clock> makeSystemClock() { return std::make_shared<SystemClock>(); }

}  // namespace switchyard
