#pragma once

#include <switchyard/config/field.h>

namespace switchyard {

/// What the target held is the example in an error.
[[nodiscard]] Field::Reader intoListen(ListenAddress& target);
[[nodiscard]] TlsConfig readTlsFiles(const Field& field, const std::filesystem::path& folder);
/// Reads a path that is relative to the folder.
[[nodiscard]] Field::Reader intoPath(std::filesystem::path& target, const std::filesystem::path& folder);

}  // namespace switchyard
