#include <switchyard/net/server_connection.h>

#include <switchyard/base/text.h>

#include <format>

// How a connection comes by its requests. Writing their responses is in server_response.cpp.

namespace switchyard::net {
namespace {

constexpr std::chrono::seconds lastCall{1};

}  // namespace

ServerConnection::ServerConnection(std::shared_ptr<ServerLane> lane, std::unique_ptr<Stream> stream)
    : lane_{std::move(lane)},
      stream_{std::move(stream)},
      place_{++*lane_->connections},
      reading_{*lane_->loop,
               [this] {
                   timedOut_ = closing_ = true;
                   isShakingHands_ ? stream_->close() : stream_->expireReads();
               }},
      writing_{*lane_->loop, [this] { abort(); }} {}

void ServerConnection::start() {
    if (place_ <= options().maxConnections || evictLongestIdle()) {
        place_ = 0;
    }
    // Saying why costs a descriptor too, so a flood is only hung up on.
    if (place_ > options().maxConnections + 32) {
        return;
    }
    const TimePoint now = std::chrono::steady_clock::now();
    *entry_ = weak_from_this();
    beginIdling(now);
    reading_.set(now + (lane_->draining ? lastCall : patience()));
    stream_->handshake(options().tls, [self = shared_from_this()](std::error_code error) {
        self->isShakingHands_ = false;
        self->endIdling();
        if (!error) {
            self->awaitRequest(self->patience());
        }
    });
}

/// One that is only to be refused must not hold its place for long.
Duration ServerConnection::patience() const { return place_ > 0 ? options().idleGrace : options().clientTimeout; }

void ServerConnection::beginIdling(TimePoint now) {
    idleSince_ = now;
    lane_->idle.splice(lane_->idle.end(), parked_);
}

void ServerConnection::endIdling() {
    if (parked_.empty()) {
        parked_.splice(parked_.end(), lane_->idle, entry_);
    }
}

void ServerConnection::leave() {
    if (std::exchange(isCounted_, false)) {
        --*lane_->connections;
    }
}

// Clients that connect and say nothing must not lock others out.
bool ServerConnection::evictLongestIdle() {
    std::shared_ptr<ServerConnection> longest;
    while (!longest && !lane_->idle.empty()) {
        longest = lane_->idle.front().lock();
        if (!longest) {
            lane_->idle.pop_front();
        }
    }
    if (!longest || std::chrono::steady_clock::now() - longest->idleSince_ < options().idleGrace) {
        return false;
    }
    longest->endIdling();
    longest->leave();
    longest->stream_->close();
    return true;
}

void ServerConnection::hurry() {
    if (isSilent_ || isShakingHands_) {
        reading_.set(std::chrono::steady_clock::now() + lastCall);
    }
}

void ServerConnection::awaitRequest(Duration longest) {
    const TimePoint now = std::chrono::steady_clock::now();
    beginIdling(now);
    isSilent_ = true;
    reading_.set(now + (lane_->draining ? lastCall : longest));
    awaitFirstByte();
}

void ServerConnection::awaitFirstByte() {
    reader_.skipLineBreaks();
    if (reader_.hasSurplus()) {
        isSilent_ = false;
        readRequest();
        return;
    }
    reader_.awaitBytes([self = shared_from_this()](std::error_code error) {
        if (error) {
            self->endIdling();
            self->stream_->close();
        } else {
            self->awaitFirstByte();
        }
    });
}

void ServerConnection::readRequest() {
    reading_.set(std::chrono::steady_clock::now() + patience());
    reader_.readHead(HttpReader::Expect::Request,
                     [self = shared_from_this()](std::error_code error) { self->takeRequest(error); });
}

void ServerConnection::takeRequest(std::error_code error) {
    endIdling();
    reading_.set(never);
    if (error) {
        refuseUnreadable(error);
    } else if (place_ > 0) {
        refuse(503, std::format("more than {} connections are open", options().maxConnections));
    } else {
        uploadSlack_ = options().clientTimeout;
        mustInvite_ = !reader_.isDone() && request().isHttp11 &&
                      equalIgnoringCase(headerValue(request().headers, "Expect"), "100-continue");
        lane_->handler(shared_from_this());
    }
}

std::optional<std::uint64_t> ServerConnection::bodyLength() const {
    const std::optional<std::uint64_t> stated = reader_.contentLength();
    return !stated && reader_.isDone() ? 0 : stated;
}

bool ServerConnection::hasClientCertificate() const {
    return options().tls && stream_->hasPeerCertificate(*options().tls);
}

void ServerConnection::readSome(HttpReader::OnBody onBody) {
    if (std::exchange(mustInvite_, false) && !framing_) {
        writeAhead(std::string_view{"HTTP/1.1 100 Continue\r\n\r\n"}.substr(std::exchange(bytesSentAhead_, 0)));
    }
    const TimePoint askedAt = std::chrono::steady_clock::now();
    reading_.set(isTunnel_ ? never : askedAt + uploadSlack_);
    reader_.readBody([self = shared_from_this(), askedAt, onBody = std::move(onBody)](std::error_code error,
                                                                                      std::string_view piece) {
        self->reading_.set(never);
        const Duration earned = Duration{std::chrono::seconds{piece.size()}} / slowestUpload;
        self->uploadSlack_ = std::min(self->uploadSlack_ + earned - (std::chrono::steady_clock::now() - askedAt),
                                      self->options().clientTimeout);
        onBody(self->timedOut_ ? std::make_error_code(std::errc::timed_out) : error, piece);
    });
}

void ServerConnection::readAll(std::size_t limit, std::function<void(std::string)> onBody) {
    gather(limit, {}, std::move(onBody));
}

void ServerConnection::gather(std::size_t limit, std::string body, std::function<void(std::string)> onBody) {
    if (std::max<std::uint64_t>(body.size(), bodyLength().value_or(0)) > limit) {
        refuse(413, std::format("the body can be at most {} bytes long", limit));
        return;
    }
    readSome([this, limit, body = std::move(body), onBody = std::move(onBody)](std::error_code error,
                                                                               std::string_view piece) mutable {
        if (error) {
            refuseUnreadable(error);
        } else if (piece.empty()) {
            onBody(std::move(body));
        } else {
            gather(limit, std::move(body.append(piece)), std::move(onBody));
        }
    });
}

// A client that has ended its sending may still listen, and only one that has gone resets the connection when it gets
// more. Every response begins with the same letter, so that can be sent at once. Within a response, the next piece
// tells.
void ServerConnection::watch(Task onGone) {
    stream_->awaitEnd(
        Stream::End::OfSending, [self = shared_from_this(), onGone = std::move(onGone)](std::error_code error) {
            if (error) {
                onGone();
                return;
            }
            if (!self->framing_) {
                self->writeAhead("H");
                self->bytesSentAhead_ = 1;
            } else if (!self->isTunnel_) {
                self->mayBeGone_ = true;
                if (!self->isWriting_) {
                    self->awaitNextPiece();
                }
            }
            self->stream_->awaitEnd(Stream::End::OfConnection, [self, onGone](std::error_code /*error*/) { onGone(); });
        });
}

void ServerConnection::awaitNextPiece() {
    writing_.set(mayBeGone_ ? std::chrono::steady_clock::now() + lastCall : never);
}

void ServerConnection::refuseUnreadable(std::error_code error) {
    if (error == std::errc::timed_out) {
        refuse(408, std::format("the request took more than {} to arrive", formatDuration(patience())));
    } else if (error == std::errc::message_size) {
        refuse(431, std::format("the request line and headers can be at most {} KiB long, with {} headers",
                                HttpReader::largestHead >> 10U, HttpReader::mostHeaders));
    } else if (error == std::errc::bad_message) {
        refuse(400, "the request is not valid HTTP/1.1, or its length is ambiguous");
    }
}

void ServerConnection::refuse(int status, const std::string& detail) {
    closing_ = true;
    if (options().onRefused) {
        options().onRefused(*this, status);
    }
    respond(options().refusal(status, detail));
}

}  // namespace switchyard::net
