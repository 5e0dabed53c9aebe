#pragma once

#include <switchyard/policy/config.h>

namespace switchyard {

/// Reads a YAML or JSON file of at most 16 MiB. Paths in it are relative to the file, which a `Service` then follows.
/// Throws `ConfigError` with the file, the line, the key and what would be right.
[[nodiscard]] Config loadConfig(const std::filesystem::path& file);

/// The same for text. `origin` names it in errors, and paths are relative to it.
[[nodiscard]] Config parseConfig(std::string_view text, const std::filesystem::path& origin = "config");

}  // namespace switchyard
