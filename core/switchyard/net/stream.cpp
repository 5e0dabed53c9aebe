#include <switchyard/net/stream.h>

#include <switchyard/net/lookup.h>

#include <fmt/format.h>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>

#include <optional>

namespace switchyard::net {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using AsioError = boost::system::error_code;

struct TlsContext {
    explicit TlsContext(asio::ssl::context::method method) : ssl{method} {
        SSL_CTX_set_min_proto_version(ssl.native_handle(), TLS1_2_VERSION);
    }
    asio::ssl::context ssl;
    X509_STORE* authorities = SSL_CTX_get_cert_store(ssl.native_handle());
};

namespace {

// Asio opens descriptors without close-on-exec, and a host's children must not inherit ours.
template <class Socket>
AsioError openClosingOnExec(Socket& socket, Tcp protocol) {
    const int descriptor = ::socket(protocol.family(), SOCK_STREAM | SOCK_CLOEXEC, 0);
    AsioError error{descriptor < 0 ? errno : 0, boost::system::system_category()};
    return error ? error : socket.assign(protocol, descriptor, error);
}

void sendWithoutDelay(Tcp::socket& socket) {
    AsioError ignored;
    std::ignore = socket.set_option(Tcp::no_delay{true}, ignored);
}

class SocketStream final : public Stream {
public:
    SocketStream(EventLoop& loop, Tcp::socket socket, std::shared_ptr<TlsContext> context)
        : loop_{&loop}, socket_{std::move(socket)}, context_{std::move(context)} {
        if (context_) {
            tls_.emplace(socket_, context_->ssl);
        }
    }

    void handshake(Done done) override {
        if (tls_) {
            tls_->async_handshake(asio::ssl::stream_base::server, std::move(done));
        } else {
            done({});
        }
    }

    void connect(const std::string& host, const std::string& address, std::uint16_t port, Done done) override {
        AsioError notNumeric;
        auto numeric = asio::ip::make_address(host, notNumeric);
        if (tls_) {
            tls_->set_verify_callback(asio::ssl::host_name_verification{host});
            if (notNumeric) {
                SSL_ctrl(tls_->native_handle(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name,
                         std::string{host}.data());
            }
        }
        if (!address.empty()) {
            numeric = asio::ip::make_address(address, notNumeric);
        }
        if (!notNumeric) {
            connectToAny({{numeric, port}}, std::move(done));
            return;
        }
        lookUp(*loop_, host, [this, port, done = std::move(done)](const Addresses& found) {
            std::vector<Tcp::endpoint> endpoints;
            for (const std::string& text : found.value_or(std::vector<std::string>{})) {
                endpoints.emplace_back(asio::ip::make_address(text), port);
            }
            if (closed_ || endpoints.empty()) {
                done(closed_ ? std::make_error_code(std::errc::operation_canceled) : found.error());
            } else {
                connectToAny(std::move(endpoints), done);
            }
        });
    }

    void readSome(std::span<char> buffer, OnRead onRead) override {
        auto finish = [onRead = std::move(onRead)](AsioError error, std::size_t size) {
            onRead(error == asio::error::eof ? AsioError{} : error, size);
        };
        if (tls_) {
            tls_->async_read_some(asio::buffer(buffer.data(), buffer.size()), std::move(finish));
        } else {
            socket_.async_read_some(asio::buffer(buffer.data(), buffer.size()), std::move(finish));
        }
    }

    void write(std::string_view bytes, Done done) override {
        auto finish = [done = std::move(done)](AsioError error, std::size_t /*size*/) { done(error); };
        if (tls_) {
            asio::async_write(*tls_, asio::buffer(bytes), std::move(finish));
        } else {
            asio::async_write(socket_, asio::buffer(bytes), std::move(finish));
        }
    }

    void endWriting() override { ::shutdown(socket_.native_handle(), SHUT_WR); }

    void close() override {
        closed_ = true;
        closeSocket();
    }

    bool isQuiet() override {
        char byte = 0;
        return ::recv(socket_.native_handle(), &byte, 1, MSG_PEEK | MSG_DONTWAIT) < 0 && errno == EAGAIN;
    }

    bool hasPeerCertificate(const TlsContext& judge) override {
        SSL* ssl = tls_ ? tls_->native_handle() : nullptr;
        X509* peer = ssl != nullptr ? SSL_get0_peer_certificate(ssl) : nullptr;
        if (peer == nullptr || &judge == context_.get()) {
            return peer != nullptr && SSL_get_verify_result(ssl) == X509_V_OK;
        }
        const std::unique_ptr<X509_STORE_CTX, decltype(&X509_STORE_CTX_free)> check{X509_STORE_CTX_new(),
                                                                                    X509_STORE_CTX_free};
        return check && X509_STORE_CTX_init(check.get(), judge.authorities, peer, SSL_get_peer_cert_chain(ssl)) == 1 &&
               X509_verify_cert(check.get()) == 1;
    }

private:
    void closeSocket() {
        AsioError ignored;
        std::ignore = socket_.close(ignored);
    }

    void connectToAny(std::vector<Tcp::endpoint> candidates, Done done) {
        const Tcp::endpoint first = candidates.front();
        candidates.erase(candidates.begin());
        closeSocket();
        const AsioError cannotOpen = openClosingOnExec(socket_, first.protocol());
        auto next = [this, rest = std::move(candidates), done = std::move(done)](AsioError error) {
            if (error && !rest.empty() && !closed_) {
                connectToAny(rest, done);
                return;
            }
            sendWithoutDelay(socket_);
            if (!error && tls_) {
                tls_->async_handshake(asio::ssl::stream_base::client, done);
            } else {
                done(error);
            }
        };
        if (cannotOpen) {
            next(cannotOpen);
        } else {
            socket_.async_connect(first, std::move(next));
        }
    }

    EventLoop* loop_;
    Tcp::socket socket_;
    std::shared_ptr<TlsContext> context_;
    std::optional<asio::ssl::stream<Tcp::socket&>> tls_;
    bool closed_ = false;
};

void requireLoaded(AsioError error, std::string_view what, const std::filesystem::path& file) {
    if (error) {
        throw ConfigError{fmt::format("cannot use {} as the TLS {}: {}", file.string(), what,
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
        throw ConfigError{fmt::format("{} is not the key of the certificate {}", key.string(), cert.string())};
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

std::unique_ptr<Stream> makeStream(EventLoop& loop, std::shared_ptr<TlsContext> tls) {
    return std::make_unique<SocketStream>(loop, Tcp::socket{loop.context()}, std::move(tls));
}

struct Acceptor::State : std::enable_shared_from_this<State> {
    State(EventLoop& on, std::shared_ptr<TlsContext> context, OnAccept handler)
        : loop{&on}, acceptor{on.context()}, pause{on}, tls{std::move(context)}, onAccept{std::move(handler)} {}

    Task resume() {
        return [weak = weak_from_this()] {
            if (const auto self = weak.lock()) {
                self->acceptAll();
            }
        };
    }

    void acceptAll() {
        for (int descriptor = 0;
             (descriptor = ::accept4(acceptor.native_handle(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
            try {
                Tcp::socket socket{acceptor.get_executor(), protocol, descriptor};
                sendWithoutDelay(socket);
                onAccept(std::make_unique<SocketStream>(*loop, std::move(socket), tls));
            } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): lose this connection, keep accepting
            }
        }
        if (errno == EAGAIN) {
            acceptor.async_wait(Tcp::acceptor::wait_read, [next = resume()](AsioError /*error*/) { next(); });
        } else {
            // Out of descriptors, most likely: retrying at once would spin.
            pause.start(std::chrono::milliseconds{50}, resume());
        }
    }

    EventLoop* loop;
    Tcp::acceptor acceptor;
    Tcp protocol = Tcp::v4();
    Timer pause;
    std::shared_ptr<TlsContext> tls;
    OnAccept onAccept;
};

Acceptor::Acceptor(EventLoop& loop, const std::string& host, std::uint16_t port, std::shared_ptr<TlsContext> tls,
                   OnAccept onAccept)
    : state_{std::make_shared<State>(loop, std::move(tls), std::move(onAccept))} {
    Tcp::acceptor& acceptor = state_->acceptor;
    try {
        const Tcp::endpoint endpoint{asio::ip::make_address(host == "localhost" ? "127.0.0.1" : host), port};
        state_->protocol = endpoint.protocol();
        if (const AsioError error = openClosingOnExec(acceptor, endpoint.protocol())) {
            throw boost::system::system_error{error};
        }
        acceptor.set_option(Tcp::acceptor::reuse_address{true});
        acceptor.non_blocking(true);
        acceptor.bind(endpoint);
        acceptor.listen();
        port_ = acceptor.local_endpoint().port();
    } catch (const boost::system::system_error& error) {
        throw ConfigError{fmt::format("cannot listen on {}:{}: {}", host, port, error.code().message())};
    }
    loop.post(state_->resume());
}

Acceptor::~Acceptor() = default;

void Acceptor::setTls(std::shared_ptr<TlsContext> tls) { state_->tls = std::move(tls); }

}  // namespace switchyard::net
