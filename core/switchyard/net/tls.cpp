#include <switchyard/net/tls.h>

#include <switchyard/policy/match.h>

#include <boost/asio/ssl/context.hpp>
#include <boost/asio/ssl/error.hpp>

#include <format>

namespace switchyard::net {

namespace asio = boost::asio;
using AsioError = boost::system::error_code;

struct TlsContext {
    explicit TlsContext(asio::ssl::context::method method) : ssl{method} {
        SSL_CTX_set_min_proto_version(ssl.native_handle(), TLS1_2_VERSION);
    }
    asio::ssl::context ssl;
    X509_STORE* authorities = SSL_CTX_get_cert_store(ssl.native_handle());
};

namespace {

class CertificateCategory final : public std::error_category {
public:
    [[nodiscard]] const char* name() const noexcept override { return "certificate"; }
    [[nodiscard]] std::string message(int code) const override {
        return std::format("certificate verify failed: {}", X509_verify_cert_error_string(code));
    }
};

void requireLoaded(AsioError error, std::string_view what, const std::filesystem::path& file) {
    if (error) {
        throw ConfigError{std::format("cannot use {} as the TLS {}: {}", file.string(), what,
                                      std::filesystem::exists(file) ? error.message() : "there is no such file")};
    }
}

void useCertificate(TlsContext& context, const std::filesystem::path& cert, const std::filesystem::path& key) {
    // Without this, OpenSSL asks for the password of an encrypted key on the host's terminal.
    context.ssl.set_password_callback([](std::size_t /*size*/, int /*purpose*/) { return std::string{}; });
    AsioError error;
    requireLoaded(context.ssl.use_certificate_chain_file(cert, error), "certificate", cert);
    requireLoaded(context.ssl.use_private_key_file(key, asio::ssl::context::pem, error), "key", key);
    if (SSL_CTX_check_private_key(context.ssl.native_handle()) != 1) {
        throw ConfigError{std::format("{} is not the key of the certificate {}", key.string(), cert.string())};
    }
}

}  // namespace

std::shared_ptr<TlsContext> makeServerTls(const TlsConfig& files) {
    const auto& [cert, key, clientCa] = files;
    auto context = std::make_shared<TlsContext>(asio::ssl::context::tls_server);
    useCertificate(*context, cert, key);
    if (!clientCa.empty()) {
        AsioError error;
        requireLoaded(context->ssl.load_verify_file(clientCa, error), "authority for clients", clientCa);
        context->ssl.set_verify_mode(asio::ssl::verify_peer);
        // Without one, OpenSSL fails a client that tries to resume its session.
        constexpr std::array<unsigned char, 1> sessionContext{1};
        SSL_CTX_set_session_id_context(context->ssl.native_handle(), sessionContext.data(), sessionContext.size());
    }
    return context;
}

std::shared_ptr<TlsContext> makeClientTls(const std::filesystem::path& caFile) {
    auto context = std::make_shared<TlsContext>(asio::ssl::context::tls_client);
    context->ssl.set_verify_mode(asio::ssl::verify_peer);
    AsioError error;
    requireLoaded(
        caFile.empty() ? context->ssl.set_default_verify_paths(error) : context->ssl.load_verify_file(caFile, error),
        "authority", caFile);
    return context;
}

std::shared_ptr<TlsContext> makeClientTls(const ClientConfig& files) {
    auto context = makeClientTls(files.caFile);
    if (!files.cert.empty()) {
        useCertificate(*context, files.cert, files.key);
    }
    return context;
}

TlsSession::TlsSession(std::shared_ptr<TlsContext> context, int descriptor, const std::string& serverName)
    : context_{std::move(context)}, ssl_{SSL_new(context_->ssl.native_handle()), SSL_free} {
    SSL* ssl = ssl_.get();
    // It reads an IP address as one.
    if (ssl == nullptr || SSL_set_fd(ssl, descriptor) != 1 ||
        (!serverName.empty() && SSL_set1_host(ssl, serverName.c_str()) != 1)) {
        throw std::bad_alloc{};
    }
    SSL_set_read_ahead(ssl, 1);
    SSL_set_options(ssl, SSL_OP_NO_RENEGOTIATION);
    SSL_set_mode(ssl, SSL_MODE_RELEASE_BUFFERS);
    if (serverName.empty()) {
        SSL_set_accept_state(ssl);
        return;
    }
    SSL_set_connect_state(ssl);
    if (!parseIpAddress(serverName)) {
        SSL_ctrl(ssl, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, std::string{serverName}.data());
    }
}

std::optional<IoResult> TlsSession::resultOf(int returned, std::size_t size) {
    const int systemError = errno;
    const int kind = SSL_get_error(ssl_.get(), returned);
    if (kind == SSL_ERROR_NONE) {
        return IoResult{{}, size};
    }
    const unsigned long code = ERR_get_error();
    ERR_clear_error();
    if (kind == SSL_ERROR_WANT_READ || kind == SSL_ERROR_WANT_WRITE) {
        return std::nullopt;
    }
    if (kind == SSL_ERROR_ZERO_RETURN) {
        return IoResult{std::make_error_code(std::errc::connection_aborted)};
    }
    if (kind == SSL_ERROR_SSL && ERR_GET_REASON(code) == SSL_R_CERTIFICATE_VERIFY_FAILED &&
        SSL_get_verify_result(ssl_.get()) != X509_V_OK) {
        static const CertificateCategory category;
        return IoResult{{static_cast<int>(SSL_get_verify_result(ssl_.get())), category}};
    }
    if (kind == SSL_ERROR_SSL && code != 0) {
        return IoResult{AsioError{static_cast<int>(code), asio::error::get_ssl_category()}};
    }
    return IoResult{{systemError != 0 ? systemError : ECONNRESET, std::system_category()}};
}

std::optional<IoResult> TlsSession::handshake() { return resultOf(SSL_do_handshake(ssl_.get()), 0); }

std::optional<IoResult> TlsSession::read(std::span<char> buffer) {
    std::size_t size = 0;
    const int returned = SSL_read_ex(ssl_.get(), buffer.data(), buffer.size(), &size);
    const std::optional<IoResult> result = resultOf(returned, size);
    return result && result->error == std::errc::connection_aborted ? IoResult{} : result;
}

std::optional<IoResult> TlsSession::write(std::string_view bytes) {
    std::size_t size = 0;
    const int returned = SSL_write_ex(ssl_.get(), bytes.data(), bytes.size(), &size);
    return resultOf(returned, size);
}

std::optional<IoResult> TlsSession::endWriting() {
    const int returned = SSL_shutdown(ssl_.get());
    return returned >= 0 ? IoResult{} : resultOf(returned, 0);
}

bool TlsSession::hasBuffered() const { return SSL_has_pending(ssl_.get()) == 1; }

bool TlsSession::hasPeerCertificate(const TlsContext& judge) const {
    const SSL* ssl = ssl_.get();
    X509* peer = SSL_get0_peer_certificate(ssl);
    if (peer == nullptr || &judge == context_.get()) {
        return peer != nullptr && SSL_get_verify_result(ssl) == X509_V_OK;
    }
    const std::unique_ptr<X509_STORE_CTX, decltype(&X509_STORE_CTX_free)> check{X509_STORE_CTX_new(),
                                                                                X509_STORE_CTX_free};
    const bool isTrusted =
        check && X509_STORE_CTX_init(check.get(), judge.authorities, peer, SSL_get_peer_cert_chain(ssl)) == 1 &&
        X509_verify_cert(check.get()) == 1;
    // What is left would be taken for an error of the thread's next connection.
    ERR_clear_error();
    return isTrusted;
}

}  // namespace switchyard::net
