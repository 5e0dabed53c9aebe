#include <switchyard/net/http_client.h>

#include <switchyard/net/transfer.h>

#include <format>
#include <future>

namespace switchyard::net {
namespace {

/// Empty if the request would not be valid.
std::optional<Outgoing> outgoingOf(const Request& request) {
    const std::string& method = request.method;
    std::optional<Url> url = parseUrl(request.url);
    if (!url || method.empty() || method.find_first_of(" \r\n") != std::string::npos) {
        return std::nullopt;
    }
    std::string bytes = std::format("{} {} HTTP/1.1\r\nHost: {}\r\n", method, url->target, url->authority);
    try {
        appendHeaders(bytes, request.headers);
    } catch (const std::invalid_argument&) {
        return std::nullopt;
    }
    if (request.upload) {
        appendHeader(bytes, "Transfer-Encoding", "chunked");
    } else if (!request.body.empty() || (method != "GET" && method != "HEAD")) {
        appendHeader(bytes, "Content-Length", request.body.size());
    }
    bytes.append("\r\n").append(request.upload ? std::string_view{} : request.body);
    return Outgoing{.origin = std::make_shared<const Origin>(std::move(*url), request.address),
                    .bytes = std::move(bytes),
                    .upload = request.upload ? std::optional{Framing::Chunked} : std::nullopt,
                    .isHead = method == "HEAD",
                    .idempotent = request.idempotent,
                    .timeToConnect = request.timeToConnect,
                    .deadline = request.deadline};
}

/// Moves a request's upload into a transfer, and its response out to a receiver.
class Pump : public std::enable_shared_from_this<Pump> {
public:
    Pump(std::shared_ptr<Transfer> transfer, Request::Upload upload, Receiver receiver)
        : transfer_{std::move(transfer)}, upload_{std::move(upload)}, receiver_{std::move(receiver)} {}

    void start() {
        const auto self = shared_from_this();
        transfer_->start([self](std::error_code error) { self->takeHead(error); }, [self] { self->askForUpload(); });
        if (receiver_.onStarted) {
            receiver_.onStarted([weak = std::weak_ptr{transfer_}] {
                if (const auto transfer = weak.lock()) {
                    transfer->cancel();
                }
            });
        }
    }

private:
    void askForUpload() {
        if (finished_) {
            return;
        }
        upload_([self = shared_from_this()](std::error_code error, std::string_view piece) {
            if (error) {
                self->transfer_->cancel(error);
            } else {
                self->transfer_->write(piece, piece.empty() ? Task{} : [self] { self->askForUpload(); });
            }
        });
    }

    void takeHead(std::error_code error) {
        if (!error) {
            receiver_.onHead(transfer_->head());
        }
        readUnless(error);
    }

    void readUnless(std::error_code problem) {
        if (problem) {
            finish(problem);
            return;
        }
        transfer_->readSome([self = shared_from_this()](std::error_code error, std::string_view piece) {
            if (error || piece.empty()) {
                self->finish(error);
            } else {
                self->receiver_.onPiece(piece, [self](std::error_code refusal) { self->readUnless(refusal); });
            }
        });
    }

    void finish(std::error_code error) {
        finished_ = true;
        transfer_->cancel();
        if (!transfer_->wasSent() && receiver_.onNotSent) {
            receiver_.onNotSent();
        }
        receiver_.onDone(error);
    }

    std::shared_ptr<Transfer> transfer_;
    Request::Upload upload_;
    Receiver receiver_;
    bool finished_ = false;
};

}  // namespace

HttpClient::HttpClient(EventLoop& loop, std::shared_ptr<TlsContext> tls)
    : pool_{std::make_shared<ConnectionPool>(loop, std::move(tls))} {}

void HttpClient::stream(Request request, Receiver receiver) {
    pool_->loop().post([pool = pool_, request = std::move(request), receiver = std::move(receiver)]() mutable {
        if (std::optional<Outgoing> outgoing = outgoingOf(request)) {
            std::make_shared<Pump>(std::make_shared<Transfer>(pool, std::move(*outgoing)), std::move(request.upload),
                                   std::move(receiver))
                ->start();
            return;
        }
        if (receiver.onNotSent) {
            receiver.onNotSent();
        }
        receiver.onDone(std::make_error_code(std::errc::invalid_argument));
    });
}

void HttpClient::send(Request request, std::function<void(Reply)> onReply) {
    const auto response = std::make_shared<Response>();
    stream(std::move(request),
           {.onHead = [response](const Head& head) { *response = {.status = head.status, .headers = head.headers}; },
            .onPiece =
                [response](std::string_view piece, const Done& resume) {
                    constexpr std::size_t largest = 64 << 20;
                    response->body += piece;
                    resume(response->body.size() > largest ? std::make_error_code(std::errc::message_size)
                                                           : std::error_code{});
                },
            .onDone =
                [response, onReply = std::move(onReply)](std::error_code error) {
                    onReply(error ? Reply{std::unexpect, error} : std::move(*response));
                }});
}

Reply HttpClient::fetch(Request request) {
    auto promise = std::make_shared<std::promise<Reply>>();
    std::future<Reply> reply = promise->get_future();
    send(std::move(request), [promise = std::move(promise)](Reply result) { promise->set_value(std::move(result)); });
    return reply.get();
}

}  // namespace switchyard::net
