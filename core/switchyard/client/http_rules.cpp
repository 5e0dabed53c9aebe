#include <switchyard/client/http_rules.h>

#include <algorithm>

namespace switchyard::detail {

bool isIdempotentMethod(std::string_view method) {
    constexpr auto methods = std::to_array<std::string_view>({"GET", "HEAD", "OPTIONS", "PUT", "DELETE"});
    return std::ranges::find(methods, method) != methods.end();
}

Duration timeToConnect(const ClientConfig& config, Duration time, bool isRouted) {
    return std::min(config.connectTimeout, isRouted ? time / 2 : time);
}

FaultDetail faultOfError(std::error_code error, bool wasSent) {
    FaultDetail detail = detailOf(error);
    const Progress unlessLate = error == std::errc::timed_out ? Progress::Unknown : Progress::CutOff;
    detail.progress = wasSent ? unlessLate : Progress::NotSent;
    // It is this process that has run out.
    detail.excused = error == std::errc::too_many_files_open || error == std::errc::too_many_files_open_in_system;
    return detail;
}

FaultDetail faultOfResponse(int status, const net::Headers& headers) {
    return {.status = status, .retryAfter = parseRetryAfter(net::headerValue(headers, "Retry-After"))};
}

}  // namespace switchyard::detail
