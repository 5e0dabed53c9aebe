#include <switchyard/base/result.h>

namespace switchyard {

std::string Failure::message() const {
    static constexpr std::array<std::string_view, outcomeCount> phrases{
        "succeeded",    "failed",           "timed out",       "ended without a result",
        "rate limited", "bulkhead is full", "breaker is open", "degraded"};
    std::string text{phrases.at(static_cast<std::size_t>(outcome))};
    if (const auto* error = returned<std::error_code>()) {
        return text + ": " + error->message();
    }
    try {
        if (exception) {
            std::rethrow_exception(exception);
        }
    } catch (const std::exception& thrown) {
        return text + ": " + thrown.what();
    } catch (...) {
        return text + ": an exception of unknown type";
    }
    return text;
}

}  // namespace switchyard
