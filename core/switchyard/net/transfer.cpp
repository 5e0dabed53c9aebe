#include <switchyard/net/transfer.h>

namespace switchyard::net {

void Transfer::start(Done onHead, Task onWritten) {
    link_ = pool_->take(*request_.origin, canResend());
    isReused_ = link_ != nullptr;
    if (isReused_) {
        send(std::move(onHead), std::move(onWritten));
    } else {
        connect(std::move(onHead), std::move(onWritten));
    }
}

void Transfer::connect(Done onHead, Task onWritten) {
    const Origin& origin = *request_.origin;
    try {
        link_ = pool_->makeLink(origin);
        link_->watchdog.set(std::min(link_->madeAt + request_.timeToConnect, request_.deadline));
        link_->stream->connect(
            origin.url.host, origin.address, origin.url.port,
            [self = shared_from_this(), onHead, onWritten = std::move(onWritten)](std::error_code error) {
                if (const std::error_code cause = self->causeOf(error)) {
                    self->link_->close(cause);
                    onHead(cause);
                } else {
                    self->send(onHead, onWritten);
                }
            });
    } catch (const std::exception&) {
        pool_->loop().post(
            [onHead = std::move(onHead)] { onHead(std::make_error_code(std::errc::resource_unavailable_try_again)); });
    }
}

// A server that refuses a request may answer, and stop reading, before all of it is sent.
void Transfer::send(Done onHead, Task onWritten) {
    wasSent_ = true;
    link_->watchdog.set(request_.deadline);
    flush(!request_.upload, request_.upload ? std::move(onWritten) : Task{});
    readHead(std::move(onHead));
}

void Transfer::flush(bool isLast, Task onWritten) {
    link_->stream->write(request_.bytes, [self = shared_from_this(), link = link_, isLast,
                                          onWritten = std::move(onWritten)](std::error_code error) {
        if (error || link->closedFor || self->link_ != link) {
            return;
        }
        self->sentWhole_ = isLast;
        if (onWritten) {
            onWritten();
        }
    });
}

void Transfer::write(std::string_view piece, Task onWritten) {
    if (!link_ || link_->closedFor) {
        return;
    }
    const Framing framing = request_.upload.value_or(Framing::Counted);
    if (piece.empty() && framing == Framing::UntilClosed) {
        link_->stream->endWriting([link = link_](std::error_code /*error*/) {});
        return;
    }
    request_.bytes.clear();
    appendPiece(request_.bytes, piece, framing);
    flush(piece.empty(), std::move(onWritten));
}

void Transfer::readHead(Done onHead) {
    link_->reader.readHead(request_.isHead ? HttpReader::Expect::ResponseToHead : HttpReader::Expect::Response,
                           [self = shared_from_this(), onHead = std::move(onHead)](std::error_code error) mutable {
                               self->takeHead(error, std::move(onHead));
                           });
}

void Transfer::takeHead(std::error_code error, Done onHead) {
    constexpr int switchingProtocols = 101;
    // A kept connection that ends with no answer at all was most likely closed by the server just then.
    if (std::exchange(isReused_, false) && error && !link_->closedFor && canResend() && !link_->reader.hasBegun()) {
        link_->close();
        sentWhole_ = false;

        connect(std::move(onHead), {});
        return;
    }
    error = causeOf(error);
    if (!error && head().status == switchingProtocols) {
        error = request_.mayUpgrade ? error : std::make_error_code(std::errc::bad_message);
        request_.upload = Framing::UntilClosed;
        link_->reader.becomeTunnel();
    } else if (!error && head().status < 200) {
        pool_->loop().post([self = shared_from_this(), onHead = std::move(onHead)] { self->readHead(onHead); });
        return;
    }
    if (error) {
        link_->close(error);
    }
    onHead(error);
}

void Transfer::readSome(HttpReader::OnBody onBody) {
    if (isWhole_) {
        onBody({}, {});
        return;
    }
    link_->reader.readBody(
        [self = shared_from_this(), onBody = std::move(onBody)](std::error_code error, std::string_view piece) {
            const std::error_code cause = self->causeOf(error);
            if (cause) {
                self->link_->close(cause);
            } else if (piece.empty() && self->link_->reader.isDone()) {
                self->release();
            }
            onBody(cause, piece);
        });
}

void Transfer::release() {
    if (std::exchange(isWhole_, true)) {
        return;
    }
    if (sentWhole_ && link_->reader.isReusable() && !link_->reader.hasSurplus()) {
        pool_->keep(*request_.origin, std::exchange(link_, nullptr));
    } else {
        link_->close();
    }
}

void Transfer::setDeadline(TimePoint deadline) {
    request_.deadline = deadline;
    if (link_) {
        link_->watchdog.set(deadline);
    }
}

void Transfer::cancel(std::error_code cause) {
    if (link_) {
        link_->close(cause);
    }
}

std::error_code Transfer::causeOf(std::error_code error) const { return link_->closedFor ? link_->closedFor : error; }

}  // namespace switchyard::net
