#pragma once

#include <switchyard/net/http_reader.h>

namespace switchyard::net {

/// One request and its response. Dropping it unanswered closes the connection.
class Exchange {
public:
    virtual ~Exchange() = default;

    /// Valid until the response is complete.
    [[nodiscard]] virtual const Head& request() const = 0;
    /// One that the server's present authority for clients trusts.
    [[nodiscard]] virtual bool hasClientCertificate() const = 0;
    /// The next piece of the body. Nothing more is read from the client until it is asked for.
    virtual void readSome(HttpReader::OnBody onBody) = 0;
    /// The whole body. If it is malformed or longer than `limit`, the server answers instead.
    virtual void readAll(std::size_t limit, std::function<void(std::string)> onBody) = 0;

    /// The whole response. Thread-safe.
    virtual void respond(Response response) = 0;

    /// A streamed response: begin, write pieces, then end, each after the last is done.
    virtual void beginResponse(int status, const Headers& headers, Done done) = 0;
    virtual void write(std::string_view piece, Done done) = 0;
    virtual void endResponse() = 0;
};

struct ServerOptions {
    std::string host = "127.0.0.1";
    std::uint16_t port = 0;
    /// Null for plain HTTP.
    std::shared_ptr<TlsContext> tls{};
    /// Further connections are answered 503, unless one that has had no request for `idleGrace` can make room.
    std::size_t maxConnections = 256;
    Duration idleGrace = std::chrono::seconds{2};
    /// How long a client may take over a whole head, a whole `readAll`, or any other read or write.
    Duration clientTimeout = std::chrono::seconds{30};
    /// Words the server's own refusals.
    std::function<Response(int status, const std::string& detail)> refusal = [](int status, const std::string& detail) {
        return Response{.status = status, .body = detail};
    };
};

/// HTTP/1.1 with keep-alive. May be made on any thread; handlers run on the loop.
class HttpServer {
public:
    using Handler = std::function<void(const std::shared_ptr<Exchange>&)>;

    /// Throws `ConfigError` if it cannot listen.
    HttpServer(EventLoop& loop, ServerOptions options, Handler handler);

    /// On the loop. A connection made under the old one closes after its present request.
    void setTls(const std::shared_ptr<TlsContext>& tls);

    [[nodiscard]] std::uint16_t port() const noexcept { return acceptor_.port(); }

private:
    struct Shared;
    class Connection;

    std::shared_ptr<Shared> shared_;
    Acceptor acceptor_;
};

}  // namespace switchyard::net
