#pragma once

#include <switchyard/base/event_log.h>
#include <switchyard/base/random.h>

namespace switchyard::detail {

/// What all the resources of one registry share. It lives as long as any of them.
struct Runtime {
    explicit Runtime(const Environment& environment)
        : clock{environment.clock},
          random{environment.seed ? *environment.seed : std::random_device{}()},
          events{environment} {}

    std::shared_ptr<Clock> clock;
    Random random;
    EventLog events;
};

}  // namespace switchyard::detail
