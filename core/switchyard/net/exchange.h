#pragma once

#include <switchyard/net/http_reader.h>

namespace switchyard::net {

/// One request to a server, and its response. Dropping it unanswered closes the connection.
class Exchange {
public:
    virtual ~Exchange() = default;

    /// Valid until the response is complete.
    [[nodiscard]] virtual const Head& request() const = 0;
    /// Of the request's body. Empty if that is chunked.
    [[nodiscard]] virtual std::optional<std::uint64_t> bodyLength() const = 0;
    /// The client's IP address.
    [[nodiscard]] virtual const std::string& peer() const = 0;
    /// One that the server's present authority for clients trusts.
    [[nodiscard]] virtual bool hasClientCertificate() const = 0;

    /// Whether the client waits for the first `readSome` before it sends the body.
    [[nodiscard]] virtual bool awaitsInvitation() const = 0;
    /// The next piece of the body. Nothing more is read from the client until it is asked for. For a client that is too
    /// slow, the error is `timed_out`. After status 101, the pieces are those of the new protocol.
    virtual void readSome(HttpReader::OnBody onBody) = 0;
    /// The whole body. If it is malformed or longer than `limit`, the server answers instead.
    virtual void readAll(std::size_t limit, std::function<void(std::string)> onBody) = 0;
    /// Tells of a client that goes away before its response has been ended.
    virtual void watch(Task onGone) = 0;

    /// The whole response. Thread-safe.
    virtual void respond(Response response) = 0;

    /// A streamed response: begin, write pieces, each after the last is done, then end. The head leaves with the first
    /// write, which may be empty. `lines` are its header lines, without those of framing.
    virtual void beginResponse(int status, std::string_view lines, std::optional<std::uint64_t> length) = 0;
    /// The piece must last until `done`.
    virtual void write(std::string_view piece, Done done) = 0;
    virtual void endResponse(std::string_view lastPiece) = 0;
    /// Hangs up, so that the client cannot take a part of the response for the whole.
    virtual void abort() = 0;
};

}  // namespace switchyard::net
