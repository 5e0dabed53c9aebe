#pragma once

#include <string>
#include <string_view>

namespace switchyard {

/// From the system's secure source, as lower-case hexadecimal.
[[nodiscard]] std::string randomHex(std::size_t bytes);
[[nodiscard]] std::string sha256Hex(std::string_view text);
[[nodiscard]] bool equalInConstantTime(std::string_view left, std::string_view right);

}  // namespace switchyard
