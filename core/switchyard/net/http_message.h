#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace switchyard::net {

struct Header {
    std::string name;
    std::string value;
};

using Headers = std::vector<Header>;

/// The first with that name, ignoring case. Empty if there is none.
[[nodiscard]] std::string_view headerValue(const Headers& headers, std::string_view name);

/// Appends header lines. Throws `std::invalid_argument` for text that would end a line.
void appendHeaders(std::string& bytes, const Headers& headers);

/// Makes room once, and copies literals inline.
template <class... Texts>
void appendAll(std::string& bytes, const Texts&... texts) {
    const std::size_t size = bytes.size();
    bytes.resize(size + (std::string_view{texts}.size() + ...));
    char* end = bytes.data() + size;
    ((end = std::ranges::copy(std::string_view{texts}, end).out), ...);
}

/// For text that is known to hold no line break.
void appendHeader(std::string& bytes, std::string_view name, std::string_view value);
void appendHeader(std::string& bytes, std::string_view name, std::uint64_t value);

/// How the pieces of a body go on the wire.
enum class Framing : std::uint8_t {
    /// As they are, since the head has stated their length.
    Counted,
    Chunked,
    /// As they are, and the body ends with the stream.
    UntilClosed
};

/// An empty piece is the end of the body.
void appendPiece(std::string& bytes, std::string_view piece, Framing framing);

/// All of a request or a response but its body.
struct Head {
    std::string method{};
    std::string target{};
    int status = 0;
    bool isHttp11 = true;
    Headers headers{};
};

/// The transport adds the framing headers.
struct Response {
    int status = 200;
    Headers headers{};
    std::string body{};
};

}  // namespace switchyard::net
