#pragma once

#include <switchyard/config/field.h>

namespace switchyard {

/// Paths are relative to `folder`.
[[nodiscard]] ClusterConfig readCluster(const Field& field, const std::filesystem::path& folder);

}  // namespace switchyard
