#pragma once

#include <optional>
#include <string>
#include <string_view>

// How the gateway reads a path. Servers disagree on what `//`, `%2F`, `\` and `;` mean, so a path is matched by the
// reading that finds the most in it, and is sent on with nothing in it that could lead elsewhere.
namespace switchyard {

struct RequestPath {
    /// As it came, but with `.` and `..` resolved.
    std::string onward;
    /// Decoded, with single slashes, and without the `;parameters` of its segments.
    std::string plain;
};

/// Empty unless it begins with a slash, is soundly encoded, and hides no `..` that only some servers would see.
[[nodiscard]] std::optional<RequestPath> readRequestPath(std::string_view path);

/// What prefixes are compared by: the plain path in lower case, with no slash at its end.
[[nodiscard]] std::string matchKeyOf(const RequestPath& path);

/// What is left of an onward path after that many segments of its plain form.
[[nodiscard]] std::string_view withoutSegments(std::string_view onward, std::size_t count);

}  // namespace switchyard
