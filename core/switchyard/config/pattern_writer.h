#pragma once

#include <switchyard/config/json.h>

// Each pattern's settings, as config spells them. A key that suits only some algorithms or kinds is left out while it
// has its default, so that a patch can change the algorithm without naming it.

namespace switchyard {

[[nodiscard]] json::object toJson(const LimitPolicy& limit);
[[nodiscard]] json::object toJson(const BulkheadPolicy& bulkhead);
[[nodiscard]] json::object toJson(const BreakerPolicy& breaker);
[[nodiscard]] json::object toJson(const RetryPolicy& retry);
[[nodiscard]] json::object toJson(const StepAsidePolicy& stepAside);
[[nodiscard]] json::object toJson(const CachePolicy& cache);
[[nodiscard]] json::object toJson(const OutboxPolicy& outbox);

}  // namespace switchyard
