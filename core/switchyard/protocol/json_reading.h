#pragma once

#include <switchyard/config/json.h>

// Reading replies: a member that is missing or of another type reads as empty.
namespace switchyard::wire {

[[nodiscard]] inline const json::value& member(const json::value& parent, std::string_view key) {
    static const json::value missing;
    const json::value* found = parent.is_object() ? parent.get_object().if_contains(key) : nullptr;
    return found != nullptr ? *found : missing;
}

[[nodiscard]] inline const json::array& itemsOf(const json::value& value) {
    static const json::array none;
    return value.is_array() ? value.get_array() : none;
}

[[nodiscard]] inline const json::object& entriesOf(const json::value& value) {
    static const json::object none;
    return value.is_object() ? value.get_object() : none;
}

/// Clamped to what stays exact in a double and safe to add.
[[nodiscard]] inline std::int64_t numberOf(const json::value& value) {
    return value.is_int64() ? std::clamp<std::int64_t>(value.get_int64(), 0, std::int64_t{1} << 53) : 0;
}

[[nodiscard]] inline std::uint64_t countOf(const json::value& value) {
    return static_cast<std::uint64_t>(numberOf(value));
}

[[nodiscard]] inline std::chrono::milliseconds millisAt(const json::value& parent, std::string_view key) {
    constexpr std::int64_t longest = 9'000'000'000'000;
    return std::chrono::milliseconds{std::min(numberOf(member(parent, key)), longest)};
}

[[nodiscard]] inline std::string textAt(const json::value& parent, std::string_view key) {
    const json::value& value = member(parent, key);
    return value.is_string() ? std::string{value.get_string()} : std::string{};
}

[[nodiscard]] inline bool flagAt(const json::value& parent, std::string_view key) {
    return member(parent, key) == true;
}

template <NamedEnum Enum>
[[nodiscard]] std::optional<Enum> enumAt(const json::value& parent, std::string_view key) {
    return parseEnum<Enum>(textAt(parent, key));
}

}  // namespace switchyard::wire
