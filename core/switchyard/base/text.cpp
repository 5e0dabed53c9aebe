#include <switchyard/base/text.h>

#include <algorithm>
#include <array>
#include <format>
#include <locale>
#include <numeric>

namespace switchyard {
namespace {

char lowerAscii(char letter) { return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter; }

/// By the last two of its three bytes: a line separator, or a control that reverses the direction of what follows.
bool isLayoutControl(unsigned char second, unsigned char third) {
    return (second == 0x80 && third >= 0xa8 && third <= 0xae) || (second == 0x81 && third >= 0xa6 && third <= 0xa9);
}

std::size_t editDistance(std::string_view left, std::string_view right) {
    std::vector<std::size_t> row(right.size() + 1);
    std::ranges::iota(row, std::size_t{0});
    for (const char letter : left) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t replaced = diagonal + (lowerAscii(letter) == lowerAscii(right[column - 1]) ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string formatDuration(Duration duration) {
    using namespace std::chrono_literals;
    if (duration != 0s && duration % 1h == 0s) {
        return std::format("{}h", duration / 1h);
    }
    if (duration != 0s && duration % 1min == 0s) {
        return std::format("{}m", duration / 1min);
    }
    if (duration == 0s || (duration >= 1s && duration % 1ms == 0s)) {
        return plainNumber(std::chrono::duration<double>{duration}.count()) + "s";
    }
    return duration % 1ms == 0s ? std::format("{}ms", duration / 1ms)
                                : plainNumber(std::chrono::duration<double, std::micro>{duration}.count()) + "us";
}

std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const auto byte = static_cast<unsigned char>(text[index]);
        const auto next = static_cast<unsigned char>(index + 1 < text.size() ? text[index + 1] : '\0');
        if (byte < 0x20 || byte == 0x7f) {
            result += std::format("\\x{:02x}", byte);
        } else if (byte == 0xc2 && next >= 0x80 && next < 0xa0) {
            result += std::format("\\u{:04x}", next);
            ++index;
        } else if (const std::string_view three = text.substr(index, 3);
                   byte == 0xe2 && three.size() == 3 && isLayoutControl(next, static_cast<unsigned char>(three[2]))) {
            result += std::format("\\u20{:02x}", ((next & 1U) << 6U) | (static_cast<unsigned char>(three[2]) & 0x3fU));
            index += 2;
        } else {
            result += text[index];
        }
    }
    return result;
}

std::string excerpt(std::string_view bytes, std::size_t mostBytes) {
    std::string_view kept = bytes.substr(0, mostBytes);
    while (!kept.empty() && kept.size() < bytes.size() &&
           (static_cast<unsigned char>(bytes[kept.size()]) & 0xc0U) == 0x80) {
        kept.remove_suffix(1);
    }
    std::string text;
    const bool valid = isUtf8(kept);
    for (const char letter : kept) {
        const auto byte = static_cast<unsigned char>(letter);
        text += valid || byte < 0x80 ? std::string(1, letter) : std::format("\\x{:02x}", byte);
    }
    return printable(text) + (kept.size() < bytes.size() ? "…" : "");
}

std::string hexOf(std::span<const std::byte> bytes) {
    std::string hex;
    for (const std::byte byte : bytes) {
        std::format_to(std::back_inserter(hex), "{:02x}", std::to_integer<unsigned>(byte));
    }
    return hex;
}

std::string plainNumber(double number) {
    std::array<char, 400> text{};
    return {text.begin(), std::to_chars(text.begin(), text.end(), number, std::chars_format::fixed).ptr};
}

bool isUtf8(std::string_view text) {
    const auto& decoder = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    const std::u8string bytes{text.begin(), text.end()};
    std::mbstate_t state{};
    const int valid = decoder.length(state, bytes.data(), bytes.data() + bytes.size(), bytes.size());
    return static_cast<std::size_t>(valid) == bytes.size();
}

std::string lowerCased(std::string_view text) {
    std::string lower{text};
    std::ranges::transform(lower, lower.begin(), [](char letter) { return lowerAscii(letter); });
    return lower;
}

bool equalIgnoringCase(std::string_view left, std::string_view right) {
    return left == right || std::ranges::equal(left, right, {}, lowerAscii, lowerAscii);
}

std::string suggest(std::string_view typed, const std::vector<std::string>& choices) {
    return suggest(typed, std::vector<std::string_view>{choices.begin(), choices.end()});
}

std::string listSome(std::span<const std::string> items) {
    const std::size_t shown = std::min<std::size_t>(items.size(), 10);
    return std::format("{}{}", joinedBy(items.first(shown), ", "),
                       shown < items.size() ? std::format(" and {} more", items.size() - shown) : "");
}

std::string suggest(std::string_view typed, std::span<const std::string_view> choices) {
    if (choices.empty()) {
        return "there are none";
    }
    const auto distance = [start = typed.substr(0, 256)](std::string_view choice) {
        return editDistance(start, choice);
    };
    const std::string_view closest = std::ranges::min(choices, {}, distance);
    if (distance(closest) <= std::min<std::size_t>(closest.size() / 2, 2)) {
        return std::format("did you mean \"{}\"?", closest);
    }
    constexpr std::size_t mostListed = 20;
    return std::format("expected one of: {}{}", joinedBy(choices.first(std::min(choices.size(), mostListed)), ", "),
                       choices.size() > mostListed ? ", ..." : "");
}

}  // namespace switchyard
