#include <switchyard/net/stream.h>

#include <sys/socket.h>
#include <unistd.h>

// Reading, writing and closing. How a stream comes to be connected is in stream_opening.cpp.

namespace switchyard::net {
namespace {

std::optional<IoResult> resultOfCall(ssize_t returned) {
    if (returned >= 0) {
        return IoResult{{}, static_cast<std::size_t>(returned)};
    }
    return errno == EAGAIN ? std::nullopt : std::optional{IoResult{{errno, std::system_category()}}};
}

}  // namespace

void Stream::readSome(std::span<char> buffer, OnRead onRead) {
    const bool wasPending = static_cast<bool>(onRead_);
    onRead_.swap(onRead);
    if (!wasPending) {
        readBuffer_ = buffer;
        await(descriptor_ < 0 || loop_->poller()[descriptor_].isReadable || tls_ || readsExpire_);
    }
}

void Stream::write(std::string_view bytes, Done done) {
    unwritten_ = bytes;
    beginWriting(Writing::Bytes, std::move(done));
}

void Stream::endWriting(Done done) {
    readsExpire_ = false;
    beginWriting(Writing::End, std::move(done));
}

void Stream::beginWriting(Writing what, Done done) {
    writing_ = what;
    onWritten_ = std::move(done);
    await(what != Writing::Connect);
}

void Stream::awaitEnd(End end, Done done) {
    awaitedEnd_ = end;
    onEnd_.swap(done);
    await(descriptor_ < 0 || loop_->poller()[descriptor_].hasEnded);
}

void Stream::stopAwaitingEnd() {
    if (const Done dropped = std::exchange(onEnd_, nullptr)) {
        updateWaiting();
    }
}

void Stream::updateWaiting() {
    isWaiting_ = onRead_ || onWritten_ || onEnd_;
    loop_->poller()[descriptor_].waiter = isWaiting_ ? static_cast<Poller::Waiter*>(this) : nullptr;
}

void Stream::await(bool isWorthTrying) {
    if (descriptor_ < 0) {
        failPending(std::make_error_code(std::errc::operation_canceled));
        return;
    }
    updateWaiting();
    if (isWorthTrying) {
        loop_->poller().schedule(descriptor_);
    }
}

void Stream::attempt() {
    Poller::Socket& socket = loop_->poller()[descriptor_];
    if (onWritten_ && !written_) {
        written_ = tryWrite(socket);
    }
    if (onRead_ && !read_) {
        read_ = tryRead(socket);
        if (!read_ && readsExpire_) {
            read_ = IoResult{std::make_error_code(std::errc::timed_out)};
        }
    }
}

std::optional<IoResult> Stream::tryRead(Poller::Socket& socket) {
    if (tls_) {
        const std::optional<IoResult> result =
            socket.isReadable || tls_->hasBuffered() ? tls_->read(readBuffer_) : std::nullopt;
        socket.isReadable = result.has_value();
        return result;
    }
    if (!socket.isReadable) {
        return std::nullopt;
    }
    const std::optional<IoResult> result = resultOfCall(::recv(descriptor_, readBuffer_.data(), readBuffer_.size(), 0));
    socket.isReadable = result && (socket.hasMark || result->size == readBuffer_.size());
    return result;
}

std::optional<IoResult> Stream::trySend(Poller::Socket& socket) {
    while (!unwritten_.empty()) {
        const std::optional<IoResult> result =
            tls_ ? tls_->write(unwritten_)
                 : resultOfCall(::send(descriptor_, unwritten_.data(), unwritten_.size(), MSG_NOSIGNAL));
        if (!result || result->error) {
            socket.isWritable = result.has_value();
            return result;
        }
        unwritten_.remove_prefix(result->size);
    }
    return IoResult{};
}

std::optional<IoResult> Stream::tryWrite(Poller::Socket& socket) {
    if (writing_ == Writing::Bytes) {
        return socket.isWritable ? trySend(socket) : std::nullopt;
    }
    if (writing_ == Writing::Connect) {
        int error = 0;
        socklen_t size = sizeof error;
        ::getsockopt(descriptor_, SOL_SOCKET, SO_ERROR, &error, &size);
        return socket.isWritable ? std::optional{IoResult{{error, std::system_category()}}} : std::nullopt;
    }
    if (writing_ == Writing::Handshake) {
        return tls_ ? tls_->handshake() : IoResult{};
    }
    const std::optional<IoResult> result = tls_ ? tls_->endWriting() : IoResult{};
    if (result) {
        ::shutdown(descriptor_, SHUT_WR);
    }
    return result;
}

// A callback may be the last owner of the stream, so nothing is touched after it.
bool Stream::finishOne() {
    const Poller::Socket& socket = loop_->poller()[descriptor_];
    const auto take = [this](auto& callback) {
        auto taken = std::exchange(callback, nullptr);
        updateWaiting();
        return taken;
    };
    if (const std::optional<IoResult> written = std::exchange(written_, std::nullopt)) {
        take(onWritten_)(written->error);
    } else if (const std::optional<IoResult> read = std::exchange(read_, std::nullopt)) {
        take(onRead_)(read->error, read->size);
    } else if (onEnd_ && (awaitedEnd_ == End::OfSending ? socket.hasEnded : socket.isBroken)) {
        take(onEnd_)({});
    } else {
        return false;
    }
    return true;
}

void Stream::abandon() {
    isClosed_ = true;
    closeSocket();
    const std::tuple dropped{std::exchange(onRead_, nullptr), std::exchange(onWritten_, nullptr),
                             std::exchange(onEnd_, nullptr)};
}

void Stream::failPending(std::error_code error) {
    read_.reset();
    written_.reset();
    for (Done* pending : {&onWritten_, &onEnd_}) {
        if (*pending) {
            loop_->post([done = std::exchange(*pending, nullptr), error] { done(error); });
        }
    }
    if (onRead_) {
        loop_->post([onRead = std::exchange(onRead_, nullptr), error] { onRead(error, 0); });
    }
}

void Stream::closeSocket() {
    if (std::exchange(isWaiting_, false)) {
        loop_->poller()[descriptor_].waiter = nullptr;
    }
    if (descriptor_ >= 0) {
        ::close(std::exchange(descriptor_, -1));
    }
}

void Stream::close() {
    isClosed_ = true;
    closeSocket();
    if (const auto waiting = afterLookUp_.lock()) {
        onWritten_ = *waiting ? std::exchange(*waiting, nullptr) : std::move(onWritten_);
    }
    failPending(std::make_error_code(std::errc::operation_canceled));
}

void Stream::expireReads() {
    readsExpire_ = true;
    if (onRead_) {
        await(true);
    }
}

void Stream::resetOnClose() const {
    const linger atOnce{1, 0};
    ::setsockopt(descriptor_, SOL_SOCKET, SO_LINGER, &atOnce, sizeof atOnce);
}

bool Stream::isQuiet() const {
    char byte = 0;
    return ::recv(descriptor_, &byte, 1, MSG_PEEK) < 0 && errno == EAGAIN;
}

}  // namespace switchyard::net
