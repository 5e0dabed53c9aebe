#pragma once

#include <switchyard/base/event_log.h>
#include <switchyard/base/random.h>
#include <switchyard/bulkhead/thread_pool.h>
#include <switchyard/guard/fleet_limits.h>
#include <switchyard/policy/validate.h>

namespace switchyard::detail {

class Resource;

/// The resources that need the next sweep, so that idle ones cost nothing. Only the registry takes from it, and the
/// registry keeps them all alive. Thread-safe.
class SweepList {
public:
    void add(Resource& resource) {
        const std::scoped_lock lock{mutex_};
        resources_.push_back(&resource);
    }
    /// Swaps in an empty list, whose memory is used again.
    void takeInto(std::vector<Resource*>& taken) {
        taken.clear();
        const std::scoped_lock lock{mutex_};
        resources_.swap(taken);
    }

private:
    std::mutex mutex_;
    std::vector<Resource*> resources_;
};

/// What all the resources of one registry share. It lives as long as any of them.
struct Runtime {
    explicit Runtime(const Environment& environment)
        : clock{environment.clock},
          random{environment.seed ? *environment.seed : std::random_device{}()},
          events{environment} {}

    /// For calls that wait without a thread. They may outlive the registry, and so its own timers.
    [[nodiscard]] Scheduler& timers() {
        std::call_once(timersMade_, [this] { timers_ = clock->makeScheduler(); });
        return *timers_;
    }

    /// Background work holds one of these, so that a shutdown can wait for it.
    [[nodiscard]] std::shared_ptr<void> noteBusy() const noexcept { return busy_; }
    [[nodiscard]] bool isBusy() const noexcept { return busy_.use_count() > 1; }

    std::shared_ptr<Clock> clock;
    Random random;
    EventLog events;
    SweepList toSweep;
    FleetLimits fleetLimits;
    /// For probes, and for submitted work that is only observed.
    ThreadPool spareThreads{maxThreads, std::numeric_limits<int>::max(), "yard-spare"};
    /// False once the registry is gone.
    std::atomic<bool> swept{true};

private:
    std::shared_ptr<void> busy_ = std::make_shared<char>();
    std::once_flag timersMade_;
    std::unique_ptr<Scheduler> timers_;
};

}  // namespace switchyard::detail
