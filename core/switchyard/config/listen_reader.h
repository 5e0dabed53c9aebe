#pragma once

#include <switchyard/config/field.h>

namespace switchyard {

[[nodiscard]] ListenAddress readListen(const Field& field);
[[nodiscard]] TlsConfig readTlsFiles(const Field& field, const std::filesystem::path& folder);
/// Reads a path that is relative to the folder.
[[nodiscard]] Field::Reader intoPath(std::filesystem::path& target, const std::filesystem::path& folder);

}  // namespace switchyard
