#pragma once

#include <switchyard/base/signal.h>
#include <switchyard/bulkhead/bulkhead.h>
#include <switchyard/guard/admission.h>

namespace switchyard::detail {

/// A call in a bulkhead's queue.
struct PlaceWait final : Semaphore::Waiter {
    PlaceWait(Bulkhead& in, Sleeper* driver, TimePoint end, Outcome outcome)
        : bulkhead{&in},
          sleeper{driver != nullptr ? driver->shared_from_this() : nullptr},
          until{end},
          ifLate{outcome} {}

    void wake() noexcept override {
        if (sleeper) {
            sleeper->wake(bulkhead);
        } else {
            signal.raise();
        }
    }

    Bulkhead* bulkhead;
    std::shared_ptr<Sleeper> sleeper;
    /// For a driver that blocks.
    Signal signal;
    TimePoint until;
    Outcome ifLate;
    /// It has left the queue with a place.
    bool served = false;
};

}  // namespace switchyard::detail
