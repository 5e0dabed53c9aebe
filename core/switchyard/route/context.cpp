#include <switchyard/route/context.h>

#include <charconv>

namespace switchyard {

OnwardHeaders onwardHeaders(const Call& call) {
    OnwardHeaders headers;
    if (!call.onwardPool().empty()) {
        headers.emplace_back(poolHeader, call.onwardPool());
    }
    if (call.deadline() != never) {
        headers.emplace_back(deadlineHeader, std::to_string(call.remaining() / std::chrono::milliseconds{1}));
    }
    return headers;
}

TimePoint deadlineFrom(Attributes headers, TimePoint now) {
    const std::string_view text = headers.find(deadlineHeader).value_or("");
    std::uint32_t millis = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), millis);
    return error == std::errc{} && end == text.end() ? now + std::chrono::milliseconds{millis} : never;
}

}  // namespace switchyard
