#include <switchyard/net/http_client.h>

#include <switchyard/net/connection_pool.h>
#include <switchyard/net/url.h>

#include <fmt/format.h>

#include <future>

namespace switchyard::net {

struct HttpClient::Shared {
    Shared(EventLoop& on, std::shared_ptr<TlsContext> trust) : loop{&on}, tls{std::move(trust)}, tidying{on} {}

    void tidySoon() {
        if (!std::exchange(willTidy, true)) {
            tidying.start(std::chrono::seconds{10}, [this] {
                willTidy = false;
                if (idle.dropOld()) {
                    tidySoon();
                }
            });
        }
    }

    EventLoop* loop;
    std::shared_ptr<TlsContext> tls;
    ConnectionPool idle;
    Timer tidying;
    bool willTidy = false;
};

class HttpClient::Transfer : public std::enable_shared_from_this<Transfer> {
public:
    Transfer(std::shared_ptr<Shared> client, Request request, Receiver receiver)
        : client_{std::move(client)}, request_{std::move(request)}, receiver_{std::move(receiver)} {}

    void start() {
        const std::optional<Url> url = parseUrl(request_.url);
        url_ = url.value_or(Url{});
        if (!url || !compose()) {
            finish(std::make_error_code(std::errc::invalid_argument));
            return;
        }
        origin_ = fmt::format("{} {} {}", url_.tls, url_.authority, request_.address);
        client_->tidySoon();
        link_ = client_->idle.take(origin_, canResend());
        reused_ = link_ != nullptr;
        reused_ ? sendRequest() : connect();
    }

private:
    [[nodiscard]] bool canResend() const { return request_.idempotent && !request_.upload; }

    bool compose() {
        const std::string& method = request_.method;
        output_ = fmt::format("{} {} HTTP/1.1\r\nHost: {}\r\n", method, url_.target, url_.authority);
        try {
            appendHeaders(output_, request_.headers);
        } catch (const std::invalid_argument&) {
            return false;
        }
        if (request_.upload) {
            output_ += "Transfer-Encoding: chunked\r\n";
        } else if (!request_.body.empty() || (method != "GET" && method != "HEAD")) {
            output_ += fmt::format("Content-Length: {}\r\n", request_.body.size());
        }
        output_.append("\r\n").append(request_.upload ? "" : std::exchange(request_.body, {}));
        return !method.empty() && method.find_first_of(" \r\n") == std::string::npos;
    }

    Done then(void (Transfer::*step)()) {
        return [self = shared_from_this(), step](std::error_code error) {
            if (error) {
                self->fail(error);
            } else if (!self->finished_) {
                (*self.*step)();
            }
        };
    }

    void allowUntil(TimePoint when) {
        deadline_.start(when,
                        [self = shared_from_this()] { self->finish(std::make_error_code(std::errc::timed_out)); });
    }

    void connect() {
        allowUntil(std::min(request_.connectBy, request_.deadline));
        try {
            client_->tls = url_.tls && !client_->tls ? makeClientTls() : client_->tls;
            link_ = std::make_unique<Link>(makeStream(*client_->loop, url_.tls ? client_->tls : nullptr));
            link_->stream->connect(url_.host, request_.address, url_.port, then(&Transfer::sendRequest));
        } catch (const std::exception&) {
            finish(std::make_error_code(std::errc::resource_unavailable_try_again));
        }
    }

    void sendRequest() {
        allowUntil(request_.deadline);
        if (receiver_.onSending) {
            receiver_.onSending();
        }
        // A server that refuses a request may answer, and stop reading, before all of it is sent.
        write(!request_.upload);
        readHead();
    }

    // An error is left for the read to meet, since an answer may have come first.
    void write(bool isLast) {
        link_->stream->write(output_, [self = shared_from_this(), link = link_.get(), isLast](std::error_code error) {
            if (error || self->finished_ || self->link_.get() != link) {
                return;
            }
            self->sentWhole_ = isLast;
            if (!isLast) {
                self->askForUpload();
            }
        });
    }

    void askForUpload() {
        request_.upload([self = shared_from_this()](std::error_code error, std::string_view piece) {
            if (error || self->finished_) {
                self->finish(error);
                return;
            }
            self->output_ = fmt::format("{:x}\r\n{}\r\n", piece.size(), piece);
            self->write(piece.empty());
        });
    }

    void readHead() {
        link_->reader.readHead(
            request_.method == "HEAD" ? HttpReader::Expect::ResponseToHead : HttpReader::Expect::Response,
            then(&Transfer::takeHead));
    }

    void takeHead() {
        reused_ = false;
        if (link_->reader.head().status < 200) {
            client_->loop->post([next = then(&Transfer::readHead)] { next({}); });
            return;
        }
        receiver_.onHead(link_->reader.head());
        readPiece();
    }

    void readPiece() {
        link_->reader.readBody([self = shared_from_this()](std::error_code error, std::string_view piece) {
            if (error || piece.empty()) {
                self->finish(error);
            } else if (!self->finished_) {
                self->receiver_.onPiece(piece, self->then(&Transfer::readPiece));
            }
        });
    }

    // A kept connection that ends with no answer at all was most likely closed by the server just then.
    void fail(std::error_code error) {
        if (!finished_ && std::exchange(reused_, false) && canResend() && !link_->reader.hasBegun()) {
            closed_ = std::move(link_);
            closed_->stream->close();
            sentWhole_ = false;
            if (request_.connectBy < request_.deadline) {
                request_.connectBy += std::chrono::steady_clock::now() - startedAt_;
            }
            connect();
        } else {
            finish(error);
        }
    }

    void finish(std::error_code error) {
        if (std::exchange(finished_, true)) {
            return;
        }
        deadline_.cancel();
        if (link_ && !error && sentWhole_ && link_->reader.isReusable() && !link_->reader.hasSurplus()) {
            client_->idle.keep(origin_, std::move(link_));
            client_->tidySoon();
        } else if (link_) {
            link_->stream->close();
        }
        receiver_.onDone(error);
    }

    std::shared_ptr<Shared> client_;
    Request request_;
    Receiver receiver_;
    Timer deadline_{*client_->loop};
    TimePoint startedAt_ = std::chrono::steady_clock::now();
    Url url_;
    std::string origin_;
    std::string output_;
    std::unique_ptr<Link> link_;
    /// Its callback may still be running.
    std::unique_ptr<Link> closed_;
    bool reused_ = false;
    bool sentWhole_ = false;
    bool finished_ = false;
};

HttpClient::HttpClient(EventLoop& loop, std::shared_ptr<TlsContext> tls)
    : shared_{std::make_shared<Shared>(loop, std::move(tls))} {}

void HttpClient::stream(Request request, Receiver receiver) {
    shared_->loop->post([shared = shared_, request = std::move(request), receiver = std::move(receiver)]() mutable {
        std::make_shared<Transfer>(shared, std::move(request), std::move(receiver))->start();
    });
}

void HttpClient::send(Request request, std::function<void(Reply)> onReply) {
    const auto response = std::make_shared<Response>();
    stream(
        std::move(request),
        {.onHead = [response](const Head& head) { *response = {.status = head.status, .headers = head.headers}; },
         .onPiece =
             [response](std::string_view piece, const Done& resume) {
                 constexpr std::size_t largest = 64 << 20;
                 response->body += piece;
                 resume(response->body.size() > largest ? std::make_error_code(std::errc::message_size)
                                                        : std::error_code{});
             },
         .onDone = [response, onReply = std::move(onReply)](
                       std::error_code error) { onReply(error ? Reply{tl::unexpect, error} : std::move(*response)); }});
}

Reply HttpClient::fetch(Request request) {
    auto promise = std::make_shared<std::promise<Reply>>();
    std::future<Reply> reply = promise->get_future();
    send(std::move(request), [promise = std::move(promise)](Reply result) { promise->set_value(std::move(result)); });
    return reply.get();
}

}  // namespace switchyard::net
