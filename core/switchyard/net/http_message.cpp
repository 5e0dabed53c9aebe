#include <switchyard/net/http_message.h>

#include <switchyard/base/text.h>

#include <format>
#include <stdexcept>

namespace switchyard::net {

std::string_view headerValue(const Headers& headers, std::string_view name) {
    for (const Header& header : headers) {
        if (header.name.size() == name.size() && equalIgnoringCase(header.name, name)) {
            return header.value;
        }
    }
    return {};
}

void appendHeaders(std::string& bytes, const Headers& headers) {
    for (const Header& header : headers) {
        if (header.name.find_first_of("\r\n: ") != std::string::npos ||
            header.value.find_first_of("\r\n") != std::string::npos) {
            throw std::invalid_argument{"a header cannot contain a line break"};
        }
        appendHeader(bytes, header.name, header.value);
    }
}

void appendHeader(std::string& bytes, std::string_view name, std::string_view value) {
    appendAll(bytes, name, ": ", value, "\r\n");
}

void appendHeader(std::string& bytes, std::string_view name, std::uint64_t value) {
    appendHeader(bytes, name, Digits{value}.view());
}

void appendPiece(std::string& bytes, std::string_view piece, Framing framing) {
    if (framing == Framing::Chunked) {
        bytes.append(std::format("{:x}\r\n", piece.size())).append(piece).append("\r\n");
    } else {
        bytes += piece;
    }
}

}  // namespace switchyard::net
