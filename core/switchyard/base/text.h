#pragma once

#include <switchyard/base/time.h>

#include <span>
#include <string>
#include <string_view>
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
