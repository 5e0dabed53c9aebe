#pragma once

#include <switchyard/policy/resource_policy.h>

// A pattern's settings as a phrase for an operator.

namespace switchyard::fleet {

[[nodiscard]] std::string settingsOf(const LimitPolicy& limit);
[[nodiscard]] std::string settingsOf(const BulkheadPolicy& bulkhead);
/// `recovery` is what is in force, which is trial calls where the service has set no probe.
[[nodiscard]] std::string settingsOf(const BreakerPolicy& breaker, Recovery recovery);

}  // namespace switchyard::fleet
