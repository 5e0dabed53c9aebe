#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace switchyard::ui {

enum class Language : std::uint8_t { English, Chinese };

constexpr auto namesOf(Language /*tag*/) { return std::to_array<std::string_view>({"en", "zh_CN"}); }

/// The first of the desktop's languages that the console has.
[[nodiscard]] Language systemLanguage();
/// For all text that is made from here on, Qt's own too.
void applyLanguage(Language language);

}  // namespace switchyard::ui
