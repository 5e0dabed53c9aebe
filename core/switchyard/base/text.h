#pragma once

#include <switchyard/base/time.h>

#include <array>
#include <charconv>
#include <format>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace switchyard {

/// Exact, in the largest unit that keeps it short, as config spells it: `800ms`, `1.5s`, `30m`.
[[nodiscard]] std::string formatDuration(Duration duration);

/// Spells out control characters, so that text cannot drive a terminal or forge a log line.
[[nodiscard]] std::string printable(std::string_view text);

/// Any bytes as printable UTF-8, made from at most `mostBytes` of them and ending in `…` if there were more.
[[nodiscard]] std::string excerpt(std::string_view bytes, std::size_t mostBytes);

[[nodiscard]] bool isUtf8(std::string_view text);

// These two fold ASCII letters only, as HTTP header names do.
[[nodiscard]] bool equalIgnoringCase(std::string_view left, std::string_view right);
[[nodiscard]] std::string lowerCased(std::string_view text);

/// The end of an error message: the choice closest to a mistyped word, or else a list of the choices.
[[nodiscard]] std::string suggest(std::string_view typed, std::span<const std::string_view> choices);

[[nodiscard]] std::string suggest(std::string_view typed, const std::vector<std::string>& choices);

/// `a, b, c`, or the first ten and how many more there are.
[[nodiscard]] std::string listSome(std::span<const std::string> items);

template <std::ranges::input_range Texts>
[[nodiscard]] std::string joinedBy(const Texts& texts, std::string_view separator) {
    std::string joined;
    for (std::string_view gap; const auto& text : texts) {
        std::format_to(std::back_inserter(joined), "{}{}", std::exchange(gap, separator), text);
    }
    return joined;
}

[[nodiscard]] std::string hexOf(std::span<const std::byte> bytes);

/// The shortest text that reads back as the number, without an exponent: `100000`, where `{}` gives `1e+05`.
[[nodiscard]] std::string plainNumber(double number);

/// A number as text, without an allocation.
class Digits {
public:
    template <class Number>
    explicit Digits(Number number) {
        size_ = static_cast<std::size_t>(std::to_chars(text_.begin(), text_.end(), number).ptr - text_.begin());
    }

    [[nodiscard]] std::string_view view() const { return {text_.data(), size_}; }

private:
    std::array<char, 24> text_{};
    std::size_t size_ = 0;
};

template <class Map>
[[nodiscard]] std::vector<std::string_view> keysOf(const Map& map) {
    std::vector<std::string_view> keys;
    keys.reserve(map.size());
    for (const auto& entry : map) {
        keys.emplace_back(entry.first);
    }
    return keys;
}

}  // namespace switchyard
