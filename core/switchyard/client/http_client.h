#pragma once

#include <switchyard/guard/guard.h>
#include <switchyard/net/http_message.h>
#include <switchyard/policy/config.h>
#include <switchyard/route/route.h>

namespace switchyard {

struct HttpResponse {
    int status = 0;
    net::Headers headers{};
    /// Empty if it was streamed.
    std::string body{};
    /// That answered. Empty for a request to a URL.
    std::string pool{};
    std::string endpoint{};

    /// The first with that name, ignoring case. Empty if there is none.
    [[nodiscard]] std::string_view header(std::string_view name) const;
};

struct HttpRequest {
    std::string method = "GET";
    /// Through a route: a path that begins with `/`, with any query. Through a guard: a whole URL. Percent-encoded.
    std::string target{};
    /// The client writes Host, the framing headers, and those of the pool and the deadline itself.
    net::Headers headers{};
    std::string body{};

    /// By default, true for GET, HEAD, OPTIONS, PUT and DELETE.
    std::optional<bool> idempotent{};
    /// What a route goes by, before the headers. They are not sent, and must last as long as the call.
    std::vector<Attribute> attributes{};

    // Streaming. These run on the calling thread, and the network waits for them. Once one has run, there is no retry.
    /// In place of `body`: gives the next piece, and an empty one at the end.
    std::function<std::string()> upload{};
    /// Takes the body of a response that is not a failure, piece by piece. Returning false ends the request.
    std::function<bool(const HttpResponse& head, std::string_view piece)> download{};
};

/// Guarded HTTP/1.1, with kept-alive connections and TLS. It follows no redirect and uses no proxy.
/// Cheap to copy, thread-safe, and still usable after its service is gone.
///
/// `send` blocks. It gives the response unless that is a 5xx or a 429; then `Failure::returned<HttpResponse>()` has it.
/// After an error of the network, `Failure::returned<std::error_code>()` has that.
class HttpClient {
public:
    /// Starts a thread. Throws `ConfigError`.
    explicit HttpClient(const ClientConfig& config = {});

    [[nodiscard]] Result<HttpResponse> send(const Route& route, const HttpRequest& request,
                                            CallOptions options = {}) const;
    [[nodiscard]] Result<HttpResponse> send(const Guard& guard, const HttpRequest& request,
                                            CallOptions options = {}) const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

}  // namespace switchyard
