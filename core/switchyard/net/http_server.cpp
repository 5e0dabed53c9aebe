#include <switchyard/net/http_server.h>

#include <switchyard/base/text.h>

#include <fmt/format.h>

#include <atomic>
#include <map>

namespace switchyard::net {

struct HttpServer::Shared {
    Shared(EventLoop& on, ServerOptions given, Handler handle)
        : loop{&on}, options{std::move(given)}, handler{std::move(handle)} {}

    EventLoop* loop;
    ServerOptions options;
    Handler handler;
    std::atomic<std::size_t> connections{0};
    /// Those that wait for a request, by when they began to. Used on the loop only.
    std::map<TimerId, std::weak_ptr<Connection>> idle;
    std::uint64_t lastSerial = 0;
    std::uint64_t tlsVersion = 0;
};

class HttpServer::Connection final : public Exchange, public std::enable_shared_from_this<Connection> {
public:
    Connection(std::shared_ptr<Shared> server, std::unique_ptr<Stream> stream)
        : server_{std::move(server)}, stream_{std::move(stream)}, place_{++server_->connections} {}
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() override { leave(); }

    void start() {
        if (place_ > server_->options.maxConnections && evictLongestIdle()) {
            place_ = 0;
        }
        // Saying why costs a descriptor too, so a flood is only hung up on.
        if (place_ > server_->options.maxConnections + 32) {
            return;
        }
        beginIdling();
        allow(patience());
        stream_->handshake([self = shared_from_this()](std::error_code error) {
            self->endIdling();
            if (!error) {
                self->readRequest();
            }
        });
    }

    bool hasClientCertificate() const override {
        return server_->options.tls && stream_->hasPeerCertificate(*server_->options.tls);
    }

    const Head& request() const override { return reader_.head(); }

    void readSome(HttpReader::OnBody onBody) override {
        allow(server_->options.clientTimeout);
        readPiece([this, onBody = std::move(onBody)](std::error_code error, std::string_view piece) {
            timeout_.cancel();
            onBody(error, piece);
        });
    }

    void readAll(std::size_t limit, std::function<void(std::string)> onBody) override {
        allowForRequest();
        body_.clear();
        gather(limit, std::move(onBody));
    }

    void respond(Response response) override {
        server_->loop->post([self = shared_from_this(), response = std::move(response)] {
            self->compose(response);
            self->flushAndFinish();
        });
    }

    void beginResponse(int status, const Headers& headers, Done done) override {
        closing_ = closing_ || !request().isHttp11;
        startHead(status, headers, request().isHttp11 ? "Transfer-Encoding: chunked\r\n" : "");
        flush(std::move(done));
    }

    void write(std::string_view piece, Done done) override {
        output_.clear();
        if (wantsBody() && !piece.empty()) {
            output_ = request().isHttp11 ? fmt::format("{:x}\r\n{}\r\n", piece.size(), piece) : piece;
        }
        flush(std::move(done));
    }

    void endResponse() override {
        output_ = wantsBody() && request().isHttp11 ? "0\r\n\r\n" : "";
        flushAndFinish();
    }

private:
    [[nodiscard]] bool wantsBody() const { return request().method != "HEAD"; }

    void allow(Duration time) {
        timeout_.start(time, [this] { stream_->close(); });
    }

    /// One that is only to be refused must not hold its place for long.
    [[nodiscard]] Duration patience() const {
        const ServerOptions& options = server_->options;
        return place_ > options.maxConnections ? options.idleGrace : options.clientTimeout;
    }

    void allowForRequest() {
        timeout_.start(patience(), [this] {
            if (!reader_.hasBegun()) {
                stream_->close();
                return;
            }
            // A read is pending, so the connection ends with this answer.
            timedOut_ = closing_ = true;
            compose(server_->options.refusal(
                408, fmt::format("the request took more than {} to arrive", formatDuration(patience()))));
            allow(std::chrono::seconds{2});
            stream_->write(output_, [self = shared_from_this()](std::error_code /*error*/) { self->stream_->close(); });
        });
    }

    void beginIdling() {
        idleSince_ = {std::chrono::steady_clock::now(), ++server_->lastSerial};
        server_->idle.emplace(idleSince_, weak_from_this());
    }
    void endIdling() { server_->idle.erase(idleSince_); }

    void leave() {
        if (std::exchange(counted_, false)) {
            --server_->connections;
        }
    }

    // Clients that connect and say nothing must not lock an operator out.
    bool evictLongestIdle() {
        const auto longest = server_->idle.begin();
        if (longest == server_->idle.end() ||
            std::chrono::steady_clock::now() - longest->first.when < server_->options.idleGrace) {
            return false;
        }
        if (const auto other = server_->idle.extract(longest).mapped().lock()) {
            other->leave();
            other->stream_->close();
        }
        return true;
    }

    void readRequest() {
        beginIdling();
        allowForRequest();
        reader_.readHead(HttpReader::Expect::Request, [self = shared_from_this()](std::error_code error) {
            self->endIdling();
            if (self->timedOut_) {
                return;
            }
            self->timeout_.cancel();
            if (error) {
                self->refuseUnreadable(error);
            } else if (self->place_ > self->server_->options.maxConnections) {
                self->refuse(503,
                             fmt::format("more than {} connections are open", self->server_->options.maxConnections));
            } else {
                self->mustInvite_ = equalIgnoringCase(headerValue(self->request().headers, "Expect"), "100-continue");
                self->server_->handler(self);
            }
        });
    }

    void readPiece(HttpReader::OnBody onBody) {
        auto read = [self = shared_from_this(), onBody = std::move(onBody)](std::error_code /*failsAgainInRead*/) {
            self->reader_.readBody(
                [self, onBody](std::error_code error, std::string_view piece) { onBody(error, piece); });
        };
        if (std::exchange(mustInvite_, false)) {
            stream_->write("HTTP/1.1 100 Continue\r\n\r\n", std::move(read));
        } else {
            read({});
        }
    }

    void gather(std::size_t limit, std::function<void(std::string)> onBody) {
        if (std::max<std::uint64_t>(body_.size(), reader_.contentLength().value_or(0)) > limit) {
            refuse(413, fmt::format("the body can be at most {} bytes long", limit));
            return;
        }
        readPiece([this, limit, onBody = std::move(onBody)](std::error_code error, std::string_view piece) {
            if (timedOut_) {
                return;
            }
            if (error) {
                refuseUnreadable(error);
            } else if (piece.empty()) {
                timeout_.cancel();
                onBody(std::move(body_));
            } else {
                body_ += piece;
                gather(limit, onBody);
            }
        });
    }

    void refuseUnreadable(std::error_code error) {
        if (error == std::errc::message_size) {
            refuse(431, "the request line and headers can be at most 32 KiB long");
        } else if (error == std::errc::bad_message) {
            refuse(400, "the request is not valid HTTP/1.1");
        }
    }

    void refuse(int status, const std::string& detail) {
        closing_ = true;
        respond(server_->options.refusal(status, detail));
    }

    void compose(const Response& response) {
        startHead(response.status, response.headers, fmt::format("Content-Length: {}\r\n", response.body.size()));
        output_.append(wantsBody() ? std::string_view{response.body} : "");
    }

    void startHead(int status, const Headers& headers, std::string_view framing) {
        closing_ = closing_ || !reader_.isReusable() || tlsVersion_ != server_->tlsVersion;
        output_ = fmt::format("HTTP/1.1 {} {}\r\n{}", status, reasonPhrase(status), framing);
        appendHeaders(output_, headers);
        if (closing_ || !request().isHttp11) {
            output_ += closing_ ? "Connection: close\r\n" : "Connection: keep-alive\r\n";
        }
        output_ += "\r\n";
    }

    void flush(Done done) {
        allow(server_->options.clientTimeout);
        stream_->write(output_, [self = shared_from_this(), done = std::move(done)](std::error_code error) {
            self->timeout_.cancel();
            done(error);
        });
    }

    void flushAndFinish() {
        flush([this](std::error_code error) {
            std::string{}.swap(output_);
            if (!error && !closing_) {
                readRequest();
            } else if (!error) {
                // Closing with bytes unread resets the connection, and the client may lose the answer.
                stream_->endWriting();
                allow(std::chrono::seconds{2});
                reader_.discardRest([self = shared_from_this()] {});
            }
        });
    }

    std::shared_ptr<Shared> server_;
    std::unique_ptr<Stream> stream_;
    std::size_t place_;
    HttpReader reader_{*stream_};
    Timer timeout_{*server_->loop};
    std::string body_;
    std::string output_;
    bool mustInvite_ = false;
    bool closing_ = false;
    bool timedOut_ = false;
    bool counted_ = true;
    TimerId idleSince_;
    std::uint64_t tlsVersion_ = server_->tlsVersion;
};

HttpServer::HttpServer(EventLoop& loop, ServerOptions options, Handler handler)
    : shared_{std::make_shared<Shared>(loop, std::move(options), std::move(handler))},
      acceptor_{loop, shared_->options.host, shared_->options.port, shared_->options.tls,
                [shared = shared_](std::unique_ptr<Stream> stream) {
                    std::make_shared<Connection>(shared, std::move(stream))->start();
                }} {}

void HttpServer::setTls(const std::shared_ptr<TlsContext>& tls) {
    if (std::exchange(shared_->options.tls, tls) != tls) {
        ++shared_->tlsVersion;
        acceptor_.setTls(tls);
    }
}

}  // namespace switchyard::net
