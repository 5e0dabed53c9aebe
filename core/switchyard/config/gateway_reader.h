#pragma once

#include <switchyard/config/field.h>

namespace switchyard {

/// Files are named relative to the folder.
[[nodiscard]] GatewayConfig readGateway(const Field& field, const std::filesystem::path& folder);

}  // namespace switchyard
