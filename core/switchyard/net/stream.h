#pragma once

#include <switchyard/net/poller.h>
#include <switchyard/net/tls.h>

namespace switchyard::net {

using Done = std::function<void(std::error_code)>;

/// A TCP connection, plain or TLS. One read and one write may be pending; their callbacks must keep it and the bytes
/// alive. No callback runs from within the call that is given it.
class Stream final : private Poller::Waiter {
public:
    /// Zero bytes with no error is the orderly end of the stream.
    using OnRead = std::function<void(std::error_code, std::size_t)>;

    enum class End : std::uint8_t {
        /// The peer sends no more, though what it sent may be unread.
        OfSending,
        OfConnection
    };

    /// To be connected. Plain if `tls` is null.
    Stream(EventLoop& loop, std::shared_ptr<TlsContext> tls) : loop_{&loop}, clientTls_{std::move(tls)} {}
    /// Takes over an accepted socket that does not block. May be made on any thread.
    Stream(EventLoop& loop, int descriptor, std::string peer)
        : loop_{&loop}, descriptor_{descriptor}, peer_{std::move(peer)} {}
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() override { closeSocket(); }

    /// For an accepted stream, before anything else. It stays plain if `tls` is null.
    void handshake(std::shared_ptr<TlsContext> tls, Done done);
    /// A TLS stream checks the certificate against `host`. The address, if given, is connected to in its place.
    void connect(const std::string& host, const std::string& address, std::uint16_t port, Done done);

    /// If a read is pending, it goes on into its own buffer, and only its callback is replaced.
    void readSome(std::span<char> buffer, OnRead onRead);
    void write(std::string_view bytes, Done done);
    /// It counts as a write.
    void endWriting(Done done);
    /// Until `endWriting`, reads fail as `timed_out` where they would have waited, a pending one too.
    void expireReads();
    /// Reads nothing. One wait may be pending besides the read and the write, and a new one takes its place.
    void awaitEnd(End end, Done done);
    /// Its callback never runs.
    void stopAwaitingEnd();
    /// Makes `close` look like an error to the peer.
    void resetOnClose() const;
    /// Fails whatever is pending, and whatever is asked later.
    void close();

    /// The IP address from which an accepted stream came.
    [[nodiscard]] const std::string& peer() const noexcept { return peer_; }
    /// Whether a pending read has its result, and only its callback is still to run.
    [[nodiscard]] bool hasRead() const noexcept { return read_.has_value(); }
    /// As far as the loop has noticed.
    [[nodiscard]] bool mayHaveBytes() const noexcept {
        return descriptor_ >= 0 && loop_->poller()[descriptor_].isReadable;
    }
    /// Whether an idle connection is still open with nothing to read.
    [[nodiscard]] bool isQuiet() const;
    /// One that this context trusts, which may be newer than the connection.
    [[nodiscard]] bool hasPeerCertificate(const TlsContext& judge) const {
        return tls_ && tls_->hasPeerCertificate(judge);
    }

private:
    /// What the pending write is.
    enum class Writing : std::uint8_t { Bytes, End, Connect, Handshake };

    void attempt() override;
    bool finishOne() override;
    void abandon() override;

    void connectToAny(std::vector<std::string> addresses, std::uint16_t port, const std::string& host, Done done);
    void beginWriting(Writing what, Done done);
    /// Says whether there is any point in an attempt before the socket's next event.
    void await(bool isWorthTrying);
    void updateWaiting();
    void failPending(std::error_code error);
    void closeSocket();
    [[nodiscard]] std::optional<IoResult> tryRead(Poller::Socket& socket);
    [[nodiscard]] std::optional<IoResult> tryWrite(Poller::Socket& socket);
    [[nodiscard]] std::optional<IoResult> trySend(Poller::Socket& socket);

    EventLoop* loop_;
    int descriptor_ = -1;
    bool isWaiting_ = false;
    bool isClosed_ = false;
    bool readsExpire_ = false;
    Writing writing_ = Writing::Bytes;
    std::span<char> readBuffer_;
    OnRead onRead_;
    std::optional<IoResult> read_;
    std::string_view unwritten_;
    Done onWritten_;
    std::optional<IoResult> written_;
    End awaitedEnd_ = End::OfSending;
    Done onEnd_;
    std::optional<TlsSession> tls_;
    std::shared_ptr<TlsContext> clientTls_;
    std::string peer_;
    /// The look-up's callback owns it.
    std::weak_ptr<Done> afterLookUp_;
};

}  // namespace switchyard::net
