#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace switchyard {

/// An enum gets its spelling in config and on the wire from an overload `namesOf(Enum)` that lists it in order.
template <class Enum>
concept NamedEnum = requires(Enum value) { namesOf(value); };

template <NamedEnum Enum>
[[nodiscard]] constexpr std::string_view nameOf(Enum value) {
    return namesOf(value).at(static_cast<std::size_t>(value));
}

template <NamedEnum Enum>
[[nodiscard]] constexpr std::optional<Enum> parseEnum(std::string_view text) {
    const auto names = namesOf(Enum{});
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (names.at(index) == text) {
            return static_cast<Enum>(index);
        }
    }
    return std::nullopt;
}

}  // namespace switchyard
