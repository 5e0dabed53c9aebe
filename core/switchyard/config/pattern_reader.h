#pragma once

#include <switchyard/config/field.h>

// Each pattern's settings, as config spells them.

namespace switchyard {

[[nodiscard]] LimitPolicy readLimit(const Field& field);
[[nodiscard]] BulkheadPolicy readBulkhead(const Field& field);
[[nodiscard]] BreakerPolicy readBreaker(const Field& field);
/// With other defaults, and further keys.
[[nodiscard]] BreakerPolicy readBreakerOver(BreakerPolicy breaker, const Field& field, std::vector<Field::Key> keys);
[[nodiscard]] RetryPolicy readRetry(const Field& field);
[[nodiscard]] StepAsidePolicy readStepAside(const Field& field);
[[nodiscard]] CachePolicy readCache(const Field& field);
[[nodiscard]] OutboxPolicy readOutbox(const Field& field);

}  // namespace switchyard
