#include <switchyard/base/manual_clock.h>

#include <switchyard/base/signal.h>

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

    TimerId runAt(TimePoint when, Task task) override {
        const std::scoped_lock lock{clock_->timersMutex_};
        return clock_->timers_.emplace(TimerId{when, ++clock_->lastSerial_}, Timer{this, std::move(task)}).first->first;
    }

    void cancel(TimerId timer) override {
        std::unique_lock lock{clock_->timersMutex_};
        const auto dropped = clock_->timers_.extract(timer);
        lock.unlock();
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
    while (!timers_.empty() && timers_.begin()->first.when <= when) {
        auto timer = timers_.extract(timers_.begin());
        now_ = std::max(now(), timer.key().when);
        lock.unlock();
        timer.mapped().task();
        timer = {};
        lock.lock();
    }
    now_ = std::max(now(), when);
}

bool ManualClock::waitFor(Signal& signal, TimePoint until) {
    using Steady = std::chrono::steady_clock;
    const TimePoint start = Steady::now();
    for (const Duration span = until - now(); now() < until && Steady::now() - start < span;) {
        if (signal.waitUntil(Steady::now() + std::chrono::milliseconds{1})) {
            return true;
        }
    }
    sleepUntil(until);
    return signal.waitUntil(start);
}

std::unique_ptr<Scheduler> ManualClock::makeScheduler() { return std::make_unique<ManualScheduler>(*this); }

}  // namespace switchyard
