#pragma once

#include <switchyard/net/acceptor.h>
#include <switchyard/net/exchange.h>

namespace switchyard::net {

struct ServerOptions {
    std::string host = "127.0.0.1";
    std::uint16_t port = 0;
    /// Null for plain HTTP.
    std::shared_ptr<TlsContext> tls{};
    /// Further connections are answered 503, unless one that has had no request for `idleGrace` can make room.
    std::size_t maxConnections = 256;
    Duration idleGrace = std::chrono::seconds{2};
    /// How long a client may take over a whole head or any write, and how far it may fall behind `slowestUpload`.
    Duration clientTimeout = std::chrono::seconds{30};
    /// Between the requests of a connection.
    Duration keepAlive = std::chrono::seconds{30};
    /// Words the server's own refusals.
    std::function<Response(int status, const std::string& detail)> refusal = [](int status, const std::string& detail) {
        return Response{.status = status, .body = detail};
    };
    /// Optional. Is told of each of them.
    std::function<void(const Exchange&, int status)> onRefused{};
};

/// In bytes a second.
inline constexpr std::int64_t slowestUpload = 500;

struct ServerLane;

/// HTTP/1.1 with keep-alive. May be made and used on any thread; handlers run on their loops.
class HttpServer {
public:
    using Handler = std::function<void(const std::shared_ptr<Exchange>&)>;

    /// Both throw `ConfigError` if they cannot listen.
    HttpServer(EventLoop& loop, const ServerOptions& options, Handler handler)
        : HttpServer{options, {{&loop, std::move(handler)}}} {}
    /// The loops take new connections in turn.
    HttpServer(const ServerOptions& options, const std::vector<std::pair<EventLoop*, Handler>>& handlers);

    /// Keeps the address. A connection made under another `tls` closes after its present request.
    void configure(const ServerOptions& options);

    /// Stops listening. Each connection ends with its present request or, if it is idle, with one that comes within a
    /// second.
    void drain();
    [[nodiscard]] bool isDrained() const;

    [[nodiscard]] std::uint16_t port() const noexcept { return acceptor_->port(); }

private:
    std::vector<std::shared_ptr<ServerLane>> lanes_;
    std::shared_ptr<Acceptor> acceptor_;
};

}  // namespace switchyard::net
