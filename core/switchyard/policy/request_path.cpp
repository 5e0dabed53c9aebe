#include <switchyard/policy/request_path.h>

#include <switchyard/base/text.h>

#include <charconv>

namespace switchyard {
namespace {

/// Takes one letter or escape off the front. A bad escape gives NUL.
char takeLetter(std::string_view& text) {
    if (text.front() != '%') {
        const char letter = text.front();
        text.remove_prefix(1);
        return letter;
    }
    const std::string_view digits = text.substr(1, 2);
    text.remove_prefix(1 + digits.size());
    unsigned char byte = 0;
    return std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.begin() + 2 ? static_cast<char>(byte)
                                                                                             : '\0';
}

/// Takes a separator and the segment after it off the front, and appends the segment's plain form.
/// Returns false for a bad escape, and where servers would disagree on its end.
bool takeSegment(std::string_view& path, std::string& plain) {
    std::ignore = takeLetter(path);
    bool inParameters = false;
    for (std::string_view rest = path; !rest.empty(); path = rest) {
        const char letter = takeLetter(rest);
        if (letter == '/' || letter == '\\') {
            // Some servers end parameters only at a plain slash.
            return !inParameters || path.front() == '/';
        }
        if (letter == '\0') {
            return false;
        }
        inParameters = inParameters || letter == ';';
        if (!inParameters) {
            plain += letter;
        }
    }
    return true;
}

/// 1 for `.`, 2 for `..` and 0 for any other segment.
int dotsIn(std::string_view segment) {
    int dots = 0;
    for (; !segment.empty(); ++dots) {
        if (dots == 2 || takeLetter(segment) != '.') {
            return 0;
        }
    }
    return dots;
}

// RFC 3986, 5.2.4
std::string withoutDotSegments(std::string_view path) {
    std::string kept;
    while (!path.empty()) {
        const std::string_view segment = path.substr(0, path.find('/', 1));
        path.remove_prefix(segment.size());
        const int dots = dotsIn(segment.substr(1));
        if (dots == 2 && !kept.empty()) {
            kept.resize(kept.rfind('/'));
        }
        if (dots == 0) {
            kept += segment;
        } else if (path.empty()) {
            kept += '/';
        }
    }
    return kept;
}

}  // namespace

std::optional<RequestPath> readRequestPath(std::string_view path) {
    if (!path.starts_with('/')) {
        return std::nullopt;
    }
    RequestPath result{withoutDotSegments(path), {}};
    std::string& plain = result.plain;
    for (std::string_view rest = result.onward; !rest.empty();) {
        if (!plain.ends_with('/')) {
            plain += '/';
        }
        if (!takeSegment(rest, plain) || plain.ends_with("/.") || plain.ends_with("/..")) {
            return std::nullopt;
        }
    }
    return result;
}

std::string matchKeyOf(const RequestPath& path) {
    return lowerCased(std::string_view{path.plain}.substr(0, path.plain.find_last_not_of('/') + 1));
}

std::string_view withoutSegments(std::string_view onward, std::size_t count) {
    for (std::string segment; count > 0 && !onward.empty() && takeSegment(onward, segment); segment.clear()) {
        count -= segment.empty() ? 0U : 1U;
    }
    return onward;
}

}  // namespace switchyard
