#include <switchyard/base/manual_clock.h>

namespace switchyard {

class ManualClock::ManualScheduler final : public Scheduler {
public:
    explicit ManualScheduler(ManualClock& clock) : clock_{&clock} {}
    ManualScheduler(const ManualScheduler&) = delete;
    ManualScheduler& operator=(const ManualScheduler&) = delete;
    ~ManualScheduler() override {
        const std::scoped_lock lock{clock_->firing_, clock_->timersMutex_};
        std::erase_if(clock_->timers_, [this](const auto& timer) { return timer.second.owner == this; });
    }

    void runAt(TimePoint when, Task task) override {
        const std::scoped_lock lock{clock_->timersMutex_};
        clock_->timers_.emplace(when, Timer{this, std::move(task)});
    }

private:
    ManualClock* clock_;
};

ManualClock::ManualClock(std::int64_t unixSecond)
    : Clock{Duration::zero()}, now_{TimePoint{std::chrono::seconds{unixSecond}}} {}

WallTime ManualClock::wallNow() const noexcept {
    return WallTime{std::chrono::floor<std::chrono::milliseconds>(sinceEpoch(now())) +
                    std::chrono::milliseconds{wallStep_.load()}};
}

void ManualClock::advance(Duration step) {
    const std::scoped_lock firing{firing_};
    sleepUntil(now() + step);
}

void ManualClock::sleepUntil(TimePoint when) {
    const std::scoped_lock firing{firing_};
    std::unique_lock lock{timersMutex_};
    while (!timers_.empty() && timers_.begin()->first <= when) {
        const auto timer = timers_.extract(timers_.begin());
        now_ = std::max(now(), timer.key());
        lock.unlock();
        timer.mapped().task();
        lock.lock();
    }
    now_ = std::max(now(), when);
}

std::unique_ptr<Scheduler> ManualClock::makeScheduler() { return std::make_unique<ManualScheduler>(*this); }

}  // namespace switchyard
