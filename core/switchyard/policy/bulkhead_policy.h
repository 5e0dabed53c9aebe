#pragma once

#include <switchyard/base/enum_names.h>
#include <switchyard/base/time.h>

#include <cstdint>
#include <string>

namespace switchyard {

enum class BulkheadKind : std::uint8_t { Semaphore, Auto, Threads };

constexpr auto namesOf(BulkheadKind /*tag*/) {
    return std::to_array<std::string_view>({"semaphore", "auto", "threads"});
}

struct BulkheadPolicy {
    /// The places of a semaphore, or the threads of a pool.
    int concurrency = 32;
    BulkheadKind kind = BulkheadKind::Semaphore;
    /// How long a call may wait for a place. With zero, only work submitted to a pool waits, for up to its timeout.
    Duration maxWait{};
    /// How many may wait.
    int queue = 64;
    /// The range of an automatic limit.
    int minConcurrency = 4;
    int maxConcurrency = 1000;
    /// Names a resource whose bulkhead is used instead. The other members then mean nothing.
    std::string shared{};

    bool operator==(const BulkheadPolicy&) const = default;
};

/// How much work matters. An automatic limit sheds the optional first, and a whole tier can be degraded at once.
enum class Tier : std::uint8_t { Critical, Normal, Optional };

constexpr auto namesOf(Tier /*tag*/) { return std::to_array<std::string_view>({"critical", "normal", "optional"}); }

}  // namespace switchyard
