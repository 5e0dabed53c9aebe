#pragma once

#include <switchyard/base/event_log.h>
#include <switchyard/base/random.h>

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

    std::shared_ptr<Clock> clock;
    Random random;
    EventLog events;
    SweepList toSweep;
};

}  // namespace switchyard::detail
