#pragma once

#include <switchyard/net/event_loop.h>
#include <switchyard/policy/config.h>

#include <filesystem>
#include <span>
#include <system_error>

namespace switchyard::net {

/// TLS 1.2 or later. Defined where Asio is.
struct TlsContext;

/// Both throw `ConfigError` for files they cannot use.
/// With a client authority, a client may come with no certificate but not with a bad one.
[[nodiscard]] std::shared_ptr<TlsContext> makeServerTls(const TlsConfig& files);
/// Trusts `caFile`, or without one the system's authorities.
[[nodiscard]] std::shared_ptr<TlsContext> makeClientTls(const std::filesystem::path& caFile = {});

[[nodiscard]] std::shared_ptr<TlsContext> makeClientTls(const ClientConfig& files);

using Done = std::function<void(std::error_code)>;

/// A connection, plain or TLS. One read and one write may be pending; their callbacks must keep it and the bytes alive.
class Stream {
public:
    /// Zero bytes with no error is the orderly end of the stream.
    using OnRead = std::function<void(std::error_code, std::size_t)>;

    virtual ~Stream() = default;

    /// For an accepted stream, before anything else.
    virtual void handshake(Done done) = 0;
    /// A TLS stream checks the certificate against `host`. The address, if given, is connected to in its place.
    virtual void connect(const std::string& host, const std::string& address, std::uint16_t port, Done done) = 0;
    virtual void readSome(std::span<char> buffer, OnRead onRead) = 0;
    virtual void write(std::string_view bytes, Done done) = 0;
    virtual void endWriting() = 0;
    /// Fails whatever is pending.
    virtual void close() = 0;
    /// Whether an idle connection is still open with nothing to read.
    [[nodiscard]] virtual bool isQuiet() = 0;
    /// One that this context trusts, which may be newer than the connection.
    [[nodiscard]] virtual bool hasPeerCertificate(const TlsContext& judge) = 0;
};

/// To be connected. Plain if `tls` is null.
[[nodiscard]] std::unique_ptr<Stream> makeStream(EventLoop& loop, std::shared_ptr<TlsContext> tls);

class Acceptor {
public:
    using OnAccept = std::function<void(std::unique_ptr<Stream>)>;

    /// May be made on any thread. Throws `ConfigError` if it cannot listen.
    Acceptor(EventLoop& loop, const std::string& host, std::uint16_t port, std::shared_ptr<TlsContext> tls,
             OnAccept onAccept);
    Acceptor(const Acceptor&) = delete;
    Acceptor& operator=(const Acceptor&) = delete;
    ~Acceptor();

    /// For the connections from here on.
    void setTls(std::shared_ptr<TlsContext> tls);

    [[nodiscard]] std::uint16_t port() const noexcept { return port_; }

private:
    struct State;
    std::shared_ptr<State> state_;
    std::uint16_t port_ = 0;
};

}  // namespace switchyard::net
