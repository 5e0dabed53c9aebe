#include <switchyard/base/text.h>
#include <switchyard/net/server_connection.h>

namespace switchyard::net {

void ServerConnection::respond(Response response) {
    lane_->loop->post([self = shared_from_this(), response = std::move(response)] {
        std::string lines;
        appendHeaders(lines, response.headers);
        self->beginResponse(response.status, lines, response.body.size());
        self->endResponse(response.body);
    });
}

void ServerConnection::beginResponse(int status, std::string_view lines, std::optional<std::uint64_t> length) {
    const bool isHttp11 = request().isHttp11;
    isTunnel_ = status == 101;
    hasBody_ = request().method != "HEAD" && status != 204 && status != 304;
    framing_ = length || !hasBody_ ? Framing::Counted : Framing::Chunked;
    if (isTunnel_ || (framing_ == Framing::Chunked && !isHttp11)) {
        framing_ = Framing::UntilClosed;
    }
    closing_ = closing_ || framing_ == Framing::UntilClosed || !reader_.isReusable() ||
               tlsVersion_ != lane_->tlsVersion || lane_->draining;

    output_.clear();

    appendAll(output_, std::string_view{"HTTP/1.1 "}.substr(std::exchange(bytesSentAhead_, 0)), Digits{status}.view(),
              " ", reasonPhrase(status), "\r\n");
    if (framing_ == Framing::Chunked) {
        appendHeader(output_, "Transfer-Encoding", "chunked");
    } else if (length && !isTunnel_ && status != 204) {
        appendHeader(output_, "Content-Length", *length);
    }
    output_ += lines;
    if (isTunnel_) {
        reader_.becomeTunnel();
    } else if (closing_ || !isHttp11) {
        appendHeader(output_, "Connection", closing_ ? "close" : "keep-alive");
    }
    appendAll(output_, "\r\n");
}

void ServerConnection::write(std::string_view piece, Done done) {
    const bool isDirect = hasBody_ && output_.empty() && framing_ != Framing::Chunked;
    if (hasBody_ && !isDirect && !piece.empty()) {
        appendPiece(output_, piece, framing_.value_or(Framing::Counted));
    }
    isWriting_ = true;
    flush(isDirect ? piece : output_, [self = shared_from_this(), done = std::move(done)](std::error_code error) {
        self->isWriting_ = false;
        self->awaitNextPiece();
        self->output_.clear();
        done(error);
    });
}

void ServerConnection::endResponse(std::string_view lastPiece) {
    stream_->stopAwaitingEnd();
    const Framing framing = framing_.value_or(Framing::Counted);
    if (hasBody_ && !lastPiece.empty()) {
        appendPiece(output_, lastPiece, framing);
    }
    appendPiece(output_, {}, framing);
    flush(output_, [self = shared_from_this()](std::error_code error) {
        if (error) {
            self->stream_->close();
        } else {
            self->afterResponse();
        }
    });
}

void ServerConnection::abort() {
    if (framing_ == Framing::UntilClosed && !isTunnel_) {
        stream_->resetOnClose();
    }
    stream_->close();
}

void ServerConnection::writeAhead(std::string_view bytes) {
    if (const auto waiting = afterWriteAhead_.lock()) {
        *waiting = [this, bytes, earlier = std::move(*waiting)] {
            writeAhead(bytes);
            if (earlier) {
                earlier();
            }
        };
        return;
    }
    const auto next = std::make_shared<Task>();
    afterWriteAhead_ = next;
    stream_->write(bytes, [self = shared_from_this(), next](std::error_code /*failsAgainLater*/) {
        self->afterWriteAhead_.reset();
        if (*next) {
            (*next)();
        }
    });
}

void ServerConnection::flush(std::string_view bytes, Done done) {
    writing_.set(std::chrono::steady_clock::now() + options().clientTimeout);
    if (const auto waiting = afterWriteAhead_.lock()) {
        *waiting = [this, bytes, done = std::move(done), earlier = std::move(*waiting)] {
            if (earlier) {
                earlier();
            }
            flush(bytes, done);
        };
    } else {
        stream_->write(bytes, std::move(done));
    }
}

void ServerConnection::afterResponse() {
    constexpr std::size_t largestKept = 8 << 10;
    if (output_.capacity() > largestKept) {
        std::string{}.swap(output_);
    }
    output_.clear();
    framing_.reset();
    mayBeGone_ = false;
    if (!closing_) {
        writing_.set(never);
        awaitRequest(options().keepAlive);
        return;
    }
    // A client that asked for the end sends nothing more.
    if (!options().tls && reader_.isDone() && !reader_.isReusable() && !reader_.hasSurplus() &&
        !stream_->mayHaveBytes()) {
        stream_->close();
        return;
    }
    // Closing with bytes unread resets the connection, and the client may lose the answer.
    writing_.set(std::chrono::steady_clock::now() + std::chrono::seconds{2});
    stream_->endWriting([self = shared_from_this()](std::error_code /*error*/) {
        self->reader_.discardRest([self] { self->stream_->close(); });
    });
}

}  // namespace switchyard::net
