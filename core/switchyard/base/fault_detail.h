#pragma once

#include <switchyard/base/enum_names.h>
#include <switchyard/base/time.h>

#include <cstdint>
#include <exception>
#include <system_error>

namespace switchyard {

enum class Cause : std::uint8_t { Unknown, Refused, Dns };

constexpr auto namesOf(Cause /*tag*/) { return std::to_array<std::string_view>({"unknown", "refused", "dns"}); }

/// How far a request got, which decides whether it may be sent again.
enum class Progress : std::uint8_t {
    Unknown,
    /// No byte of it left, so even a call that is not idempotent can go to another machine.
    NotSent,
    /// The connection broke before an answer was whole.
    CutOff,
    /// Part of a stream has been used up, so it cannot be made again.
    Spent
};

/// What more is known about a failed attempt. The breaker reads the cause and status, and retry the pause.
struct FaultDetail {
    Cause cause = Cause::Unknown;
    /// Of HTTP, gRPC or the like. Zero if there was no answer.
    int status = 0;
    /// How long the dependency asked to be left alone.
    Duration retryAfter{};
    /// The fault may lie with this request alone: it counts as failed, but is no evidence for the breaker.
    bool excused = false;
    Progress progress = Progress::Unknown;

    [[nodiscard]] bool isOfConnection() const noexcept {
        return cause != Cause::Unknown || progress == Progress::NotSent || progress == Progress::CutOff;
    }
};

/// Knows a refused connection, and the errors of Asio's resolver.
[[nodiscard]] FaultDetail detailOf(const std::error_code& error) noexcept;
/// The same for a `std::system_error`.
[[nodiscard]] FaultDetail detailOf(const std::exception_ptr& exception) noexcept;

/// Reads a Retry-After header: seconds, or an HTTP date. Zero if it is neither, or is past.
[[nodiscard]] Duration parseRetryAfter(std::string_view header,
                                       std::chrono::system_clock::time_point now = std::chrono::system_clock::now());

}  // namespace switchyard
