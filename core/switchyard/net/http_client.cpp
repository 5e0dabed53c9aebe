#include <switchyard/net/http_client.h>

#include <switchyard/net/url.h>

#include <fmt/format.h>

#include <future>

namespace switchyard::net {
namespace {

struct Link {
    explicit Link(std::unique_ptr<Stream> opened) : stream{std::move(opened)} {}

    std::unique_ptr<Stream> stream;
    HttpReader reader{*stream};
};

}  // namespace

struct HttpClient::Shared {
    EventLoop* loop = nullptr;
    std::shared_ptr<TlsContext> tls;
    std::map<std::string, std::vector<std::unique_ptr<Link>>> idle;
};

class HttpClient::Transfer : public std::enable_shared_from_this<Transfer> {
public:
    Transfer(std::shared_ptr<Shared> client, Receiver receiver)
        : client_{std::move(client)}, receiver_{std::move(receiver)} {}

    void start(const Request& request) {
        const std::optional<Url> url = parseUrl(request.url);
        if (!url || !compose(request, *url)) {
            finish(std::make_error_code(std::errc::invalid_argument));
            return;
        }
        origin_ = fmt::format("{} {}", url->tls, url->authority);
        deadline_.start(request.deadline,
                        [self = shared_from_this()] { self->finish(std::make_error_code(std::errc::timed_out)); });
        for (auto& idle = client_->idle[origin_]; !link_ && !idle.empty(); idle.pop_back()) {
            link_ = idle.back()->stream->isQuiet() ? std::move(idle.back()) : nullptr;
        }
        if (link_) {
            sendRequest();
            return;
        }
        if (url->tls && !client_->tls) {
            client_->tls = makeClientTls();
        }
        link_ = std::make_unique<Link>(makeStream(*client_->loop, url->tls ? client_->tls : nullptr));
        link_->stream->connect(url->host, url->port, then(&Transfer::sendRequest));
    }

private:
    bool compose(const Request& request, const Url& url) {
        expect_ = request.method == "HEAD" ? HttpReader::Expect::ResponseToHead : HttpReader::Expect::Response;
        output_ = fmt::format("{} {} HTTP/1.1\r\nHost: {}\r\n", request.method, url.target, url.authority);
        try {
            appendHeaders(output_, request.headers);
        } catch (const std::invalid_argument&) {
            return false;
        }
        if (!request.body.empty() || (request.method != "GET" && request.method != "HEAD")) {
            output_ += fmt::format("Content-Length: {}\r\n", request.body.size());
        }
        output_.append("\r\n").append(request.body);
        return request.method.find_first_of(" \r\n") == std::string::npos;
    }

    Done then(void (Transfer::*step)()) {
        return [self = shared_from_this(), step](std::error_code error) {
            if (error) {
                self->finish(error);
            } else if (!self->finished_) {
                (*self.*step)();
            }
        };
    }

    void sendRequest() { link_->stream->write(output_, then(&Transfer::readHead)); }
    void readHead() { link_->reader.readHead(expect_, then(&Transfer::takeHead)); }

    void takeHead() {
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

    void finish(std::error_code error) {
        if (std::exchange(finished_, true)) {
            return;
        }
        deadline_.cancel();
        constexpr std::size_t mostIdle = 64;
        if (link_ && !error && link_->reader.isReusable() && client_->idle[origin_].size() < mostIdle) {
            client_->idle[origin_].push_back(std::move(link_));
        } else if (link_) {
            link_->stream->close();
        }
        receiver_.onDone(error);
    }

    std::shared_ptr<Shared> client_;
    Receiver receiver_;
    Timer deadline_{*client_->loop};
    std::string origin_;
    std::string output_;
    HttpReader::Expect expect_ = HttpReader::Expect::Response;
    std::unique_ptr<Link> link_;
    bool finished_ = false;
};

HttpClient::HttpClient(EventLoop& loop, std::shared_ptr<TlsContext> tls) : shared_{std::make_shared<Shared>()} {
    shared_->loop = &loop;
    shared_->tls = std::move(tls);
}

void HttpClient::stream(Request request, Receiver receiver) {
    shared_->loop->post([shared = shared_, request = std::move(request), receiver = std::move(receiver)]() mutable {
        std::make_shared<Transfer>(shared, std::move(receiver))->start(request);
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
