#include <switchyard/protocol/timestamp.h>

#include <algorithm>
#include <charconv>
#include <ctime>
#include <format>

namespace switchyard {

std::string formatTimestamp(WallTime time) { return std::format("{:%FT%TZ}", time); }

std::optional<WallTime> parseTimestamp(const std::string& text) {
    std::tm parts{};
    const char* fraction = strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S.", &parts);
    int millis = 0;
    if (fraction == nullptr || std::from_chars(fraction, text.data() + text.size(), millis).ec != std::errc{}) {
        return std::nullopt;
    }
    // The time between any two must fit in a `Duration`.
    const std::chrono::seconds whole =
        std::clamp<std::chrono::seconds>(std::chrono::seconds{timegm(&parts)}, {}, std::chrono::years{250});
    return WallTime{whole + std::chrono::milliseconds{std::clamp(millis, 0, 999)}};
}

}  // namespace switchyard
