#include <switchyard/base/fault_detail.h>

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <sstream>

namespace switchyard {

FaultDetail detailOf(const std::error_code& error) noexcept {
    if (error == std::errc::connection_refused) {
        return {Cause::Refused};
    }
    const std::string_view category = error.category().name();
    return {error && (category == "asio.netdb" || category == "asio.addrinfo") ? Cause::Dns : Cause::Unknown};
}

FaultDetail detailOf(const std::exception_ptr& exception) noexcept {
    try {
        std::rethrow_exception(exception);
    } catch (const std::system_error& error) {
        return detailOf(error.code());
    } catch (...) {
        return {};
    }
}

Duration parseRetryAfter(std::string_view header, std::chrono::system_clock::time_point now) {
    header.remove_prefix(std::min(header.find_first_not_of(" \t"), header.size()));
    header = header.substr(0, header.find_last_not_of(" \t") + 1);
    constexpr std::int64_t longest = std::chrono::seconds{std::chrono::years{1}}.count();
    std::int64_t seconds = longest;
    if (header.empty() || header.find_first_not_of("0123456789") != std::string_view::npos) {
        std::tm date{};
        std::istringstream input{std::string{header}};
        input.imbue(std::locale::classic());
        input >> std::get_time(&date, "%a, %d %b %Y %H:%M:%S GMT");
        seconds = input.fail() ? 0 : timegm(&date) - std::chrono::system_clock::to_time_t(now);
    } else {
        std::from_chars(header.begin(), header.end(), seconds);
    }
    return std::chrono::seconds{std::clamp<std::int64_t>(seconds, 0, longest)};
}

}  // namespace switchyard
