#pragma once

#include <switchyard/base/time.h>

#include <functional>
#include <string>

namespace switchyard {

struct ProbeCall {
    TimePoint deadline;
    /// For a routed resource, the pool whose breaker is open.
    std::string pool;
};

/// Says whether the dependency is well. An exception says that it is not.
using ProbeFunction = std::function<bool(const ProbeCall&)>;

}  // namespace switchyard
