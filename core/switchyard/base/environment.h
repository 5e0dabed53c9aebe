#pragma once

#include <switchyard/base/clock.h>
#include <switchyard/base/events.h>

#include <optional>

namespace switchyard {

/// What the library takes from the outside world. Tests pass a `ManualClock` and a seed.
struct Environment {
    std::shared_ptr<Clock> clock = makeSystemClock();
    /// Without one, each run differs.
    std::optional<std::uint64_t> seed{};
    /// Runs on the listeners' thread. Empty means no log.
    LogSink log = logToStandardError;
};

}  // namespace switchyard
