#pragma once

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
