#pragma once

#include <switchyard/protocol/status.h>

namespace switchyard {

/// Prometheus's text format, version 0.0.4. The status must have its setup.
[[nodiscard]] std::string encodeMetrics(const Status& status);

}  // namespace switchyard
