#pragma once

#include <switchyard/net/http_message.h>
#include <switchyard/net/stream.h>

#include <optional>

namespace switchyard::net {

/// Empty for a status that has none.
[[nodiscard]] std::string_view reasonPhrase(int status);

/// Reads one HTTP/1 message after another from a stream, with Beast's parser, in constant memory.
/// Callbacks must keep it alive. A call made while another waits takes its place, and the other's callback never runs.
///
/// Errors of its own: `bad_message` for malformed or ambiguous framing, `message_size` for a head past its limits,
/// and `connection_aborted` when the stream ends too early.
class HttpReader {
public:
    static constexpr std::uint32_t largestHead = 32 << 10;
    static constexpr std::size_t mostHeaders = 256;

    enum class Expect : std::uint8_t { Request, Response, ResponseToHead };

    /// The bytes are valid until the next read. They are empty at the end of the body, and only then.
    using OnBody = std::function<void(std::error_code, std::string_view)>;

    explicit HttpReader(Stream& stream);
    HttpReader(const HttpReader&) = delete;
    HttpReader& operator=(const HttpReader&) = delete;
    ~HttpReader();

    void readHead(Expect expect, Done done);
    void readBody(OnBody onBody);
    /// Between messages: waits for any bytes, and leaves them for the next message.
    void awaitBytes(Done done);
    /// Before a message: some clients send a line break after a body (RFC 9112, 2.2).
    void skipLineBreaks() noexcept;
    /// After a switch of protocols: all that is left of the stream is read as the body.
    void becomeTunnel() noexcept { isTunnel_ = true; }
    /// Throws away what comes, until the stream ends or fails.
    void discardRest(Task done);

    [[nodiscard]] const Head& head() const noexcept;
    [[nodiscard]] std::optional<std::uint64_t> contentLength() const;

    /// Whether any of the message has come.
    [[nodiscard]] bool hasBegun() const;
    /// Whether all of it has been handed over.
    [[nodiscard]] bool isDone() const;
    /// Whether the message has been read whole, and allows another after it.
    [[nodiscard]] bool isReusable() const;
    /// Whether bytes have come that no message has taken.
    [[nodiscard]] bool hasSurplus() const noexcept { return begin_ < end_; }

private:
    struct Parser;

    void parseHead(Done done);
    std::error_code parseBuffered(bool wantBody);
    template <class Next>
    void receive(Next next);
    void makeRoom();

    Stream* stream_;
    std::unique_ptr<Parser> parser_;
    std::string buffer_;
    std::size_t begin_ = 0;
    std::size_t end_ = 0;
    bool isReceiving_ = false;
    bool isTunnel_ = false;
};

}  // namespace switchyard::net
