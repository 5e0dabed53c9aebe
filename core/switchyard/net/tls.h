#pragma once

#include <switchyard/policy/config.h>

#include <span>
#include <system_error>

struct ssl_st;  // NOLINT(readability-identifier-naming): OpenSSL's

namespace switchyard::net {

/// TLS 1.2 or later.
struct TlsContext;

/// These throw `ConfigError` for files they cannot use.
/// With a client authority, a client may come with no certificate but not with a bad one.
[[nodiscard]] std::shared_ptr<TlsContext> makeServerTls(const TlsConfig& files);
/// Trusts `caFile`, or without one the system's authorities.
[[nodiscard]] std::shared_ptr<TlsContext> makeClientTls(const std::filesystem::path& caFile = {});
[[nodiscard]] std::shared_ptr<TlsContext> makeClientTls(const ClientConfig& files);

struct IoResult {
    std::error_code error{};
    std::size_t size = 0;
};

/// TLS on a socket that does not block. An empty result means: ask the same again once the socket is ready.
class TlsSession {
public:
    /// A client names the server whose certificate it expects, and a server names none.
    TlsSession(std::shared_ptr<TlsContext> context, int descriptor, const std::string& serverName);

    [[nodiscard]] std::optional<IoResult> handshake();
    /// No bytes and no error only if the peer has ended TLS properly.
    [[nodiscard]] std::optional<IoResult> read(std::span<char> buffer);
    [[nodiscard]] std::optional<IoResult> write(std::string_view bytes);
    [[nodiscard]] std::optional<IoResult> endWriting();

    /// Whether it has taken bytes from the socket that have not been read.
    [[nodiscard]] bool hasBuffered() const;
    [[nodiscard]] bool hasPeerCertificate(const TlsContext& judge) const;

private:
    std::optional<IoResult> resultOf(int returned, std::size_t size);

    std::shared_ptr<TlsContext> context_;
    std::unique_ptr<ssl_st, void (*)(ssl_st*)> ssl_;
};

}  // namespace switchyard::net
