#pragma once

#include <switchyard/net/http_reader.h>

#include <expected>

namespace switchyard::net {

class ConnectionPool;

struct Request {
    /// Called on the loop with the next piece, or an empty one at the end. An error ends the exchange.
    using OnUpload = std::function<void(std::error_code, std::string_view)>;
    using Upload = std::function<void(OnUpload)>;

    std::string method = "GET";
    std::string url{};
    Headers headers{};
    std::string body{};
    /// For the whole exchange. Past it the error is `timed_out`.
    TimePoint deadline = std::chrono::steady_clock::now() + std::chrono::seconds{30};
    /// For the name, the connection and TLS.
    Duration timeToConnect = std::chrono::hours{1};
    /// To connect to, in place of the URL's host.
    std::string address{};
    /// It may be sent again if a kept connection turns out to be closed.
    bool idempotent = false;
    /// In place of the body.
    Upload upload{};
};

using Reply = std::expected<Response, std::error_code>;

/// Takes a response as it comes. `onDone` is called once, last.
struct Receiver {
    std::function<void(const Head&)> onHead;
    /// Nothing more is read, and the piece stays valid, until `resume` is called on the loop. An error ends the
    /// exchange.
    std::function<void(std::string_view piece, Done resume)> onPiece;
    Done onDone;
    /// Optional. Is called before `onDone` if the request failed before any byte of it left.
    Task onNotSent{};
    /// Optional. Is given, on the loop, a task that ends the exchange and is to be run there.
    std::function<void(Task cancel)> onStarted{};
};

/// HTTP/1.1 with kept-alive connections. It follows no redirect, and sends a request twice only if it is idempotent.
/// Thread-safe; callbacks run on the loop.
class HttpClient {
public:
    /// Without `tls`, `https` trusts the system's authorities.
    explicit HttpClient(EventLoop& loop, std::shared_ptr<TlsContext> tls = {});

    void stream(Request request, Receiver receiver);
    /// A body past 64 MiB is the error `message_size`.
    void send(Request request, std::function<void(Reply)> onReply);
    /// Blocks, so not for the loop's own thread.
    [[nodiscard]] Reply fetch(Request request);

private:
    std::shared_ptr<ConnectionPool> pool_;
};

}  // namespace switchyard::net
