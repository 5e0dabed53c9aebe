#pragma once

#include <switchyard/net/connection_pool.h>

namespace switchyard::net {

/// A request that is ready for the wire.
struct Outgoing {
    std::shared_ptr<const Origin> origin;
    /// The head, and the body unless that follows in pieces.
    std::string bytes{};
    /// Set if it does.
    std::optional<Framing> upload{};
    bool isHead = false;
    /// It asks to switch protocols.
    bool mayUpgrade = false;
    /// It may be sent again if a kept connection turns out to be closed.
    bool idempotent = false;
    Duration timeToConnect{};
    TimePoint deadline = never;
};

/// One request and its response, on a kept connection or a new one. Used on the loop only, through a shared pointer.
/// Past the deadline, whatever is pending fails as `timed_out`.
class Transfer : public std::enable_shared_from_this<Transfer> {
public:
    Transfer(std::shared_ptr<ConnectionPool> pool, Outgoing request)
        : pool_{std::move(pool)}, request_{std::move(request)} {}

    /// `onHead` never runs from within this call, and not for an interim response. `onWritten` runs when a request with
    /// an upload is ready for the first piece.
    void start(Done onHead, Task onWritten = {});
    /// An empty piece ends the upload, and needs no callback. A failure is left for the read to meet, since an answer
    /// may have come first. After status 101, the pieces are those of the new protocol.
    void write(std::string_view piece, Task onWritten);
    void readSome(HttpReader::OnBody onBody);
    /// Once the response is whole: frees the connection for other requests, as reading the empty piece does.
    void release();

    void setDeadline(TimePoint deadline);
    /// Harmless once the response is whole.
    void cancel(std::error_code cause = std::make_error_code(std::errc::operation_canceled));

    // These two are valid from `onHead` until the first `readSome`.
    [[nodiscard]] const Head& head() const noexcept { return link_->reader.head(); }
    [[nodiscard]] std::optional<std::uint64_t> contentLength() const { return link_->reader.contentLength(); }

    /// Whether the last piece of the response has been given, or it has no body.
    [[nodiscard]] bool isWhole() const { return isWhole_ || link_->reader.isDone(); }
    [[nodiscard]] const Origin& origin() const noexcept { return *request_.origin; }
    /// Whether any of the body waits to be read.
    [[nodiscard]] bool hasArrived() const { return link_ && link_->reader.hasSurplus(); }
    /// Until then, no byte of the request has left.
    [[nodiscard]] bool wasSent() const noexcept { return wasSent_; }

private:
    void connect(Done onHead, Task onWritten);
    void send(Done onHead, Task onWritten);
    void flush(bool isLast, Task onWritten);
    void readHead(Done onHead);
    void takeHead(std::error_code error, Done onHead);

    [[nodiscard]] std::error_code causeOf(std::error_code error) const;
    [[nodiscard]] bool canResend() const noexcept { return request_.idempotent && !request_.upload; }

    std::shared_ptr<ConnectionPool> pool_;
    Outgoing request_;
    std::shared_ptr<Link> link_;

    bool isReused_ = false;
    bool wasSent_ = false;
    bool sentWhole_ = false;
    bool isWhole_ = false;
};

}  // namespace switchyard::net
