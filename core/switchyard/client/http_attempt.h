#pragma once

#include <switchyard/client/http_client.h>
#include <switchyard/net/http_client.h>

namespace switchyard::detail {

/// A response, unless there is an error.
struct HttpEnding {
    HttpResponse response{};
    std::error_code error{};
};

/// Makes one attempt for a blocked caller, and tells the call how it went. What a stream's callback throws passes
/// through.
[[nodiscard]] HttpEnding attemptHttp(net::EventLoop& loop, net::HttpClient& client, net::Request wire,
                                     const HttpRequest& request, std::size_t largestBody, Call& call);

}  // namespace switchyard::detail
