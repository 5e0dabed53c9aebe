#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace switchyard {

/// From the system's secure source, as lower-case hexadecimal.
[[nodiscard]] std::string randomHex(std::size_t bytes);
[[nodiscard]] inline std::string newToken() { return randomHex(32); }
/// One word, from the environment variable or, if none is named, the file. Throws `ConfigError`, which begins with
/// `owner` and never holds the secret.
[[nodiscard]] std::string readSecret(std::string_view owner, const std::string& variable,
                                     const std::filesystem::path& file);
[[nodiscard]] std::string sha256Hex(std::string_view text);
[[nodiscard]] bool equalInConstantTime(std::string_view left, std::string_view right);

}  // namespace switchyard
