#pragma once

#include <switchyard/config/field.h>

// Each pattern's settings, as config spells them.

namespace switchyard {

[[nodiscard]] LimitPolicy readLimit(const Field& field);
[[nodiscard]] BulkheadPolicy readBulkhead(const Field& field);
[[nodiscard]] BreakerPolicy readBreaker(const Field& field);
[[nodiscard]] RetryPolicy readRetry(const Field& field);
[[nodiscard]] StepAsidePolicy readStepAside(const Field& field);
[[nodiscard]] CachePolicy readCache(const Field& field);
[[nodiscard]] OutboxPolicy readOutbox(const Field& field);

}  // namespace switchyard
