#include <switchyard/net/http_message.h>

#include <switchyard/base/text.h>

#include <stdexcept>

namespace switchyard::net {

std::string_view headerValue(const Headers& headers, std::string_view name) {
    for (const Header& header : headers) {
        if (equalIgnoringCase(header.name, name)) {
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
        bytes.append(header.name).append(": ").append(header.value).append("\r\n");
    }
}

}  // namespace switchyard::net
