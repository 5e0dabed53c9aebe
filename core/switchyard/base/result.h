#pragma once

#include <switchyard/base/outcome.h>
#include <switchyard/base/time.h>

#include <tl/expected.hpp>

#include <any>
#include <exception>
#include <memory>
#include <string>
#include <system_error>

namespace switchyard {

/// Why a guarded call has no value.
struct Failure {
    Outcome outcome = Outcome::Failed;
    /// For a rate limit or an open breaker: how long until a call could pass. Zero when that is not known.
    Duration retryAfter{};
    /// What the work threw, if it did.
    std::exception_ptr exception{};
    /// Read it with `returned`.
    std::any returnedValue{};

    /// What the work returned, if that was a `Value`; for a `tl::expected`, its error. Otherwise null.
    template <class Value>
    [[nodiscard]] const Value* returned() const noexcept {
        const auto* held = std::any_cast<std::shared_ptr<Value>>(&returnedValue);
        return held != nullptr ? held->get() : nullptr;
    }

    /// The outcome in words, with the message of the exception or error code.
    [[nodiscard]] std::string message() const;
};

template <class Value>
using Result = tl::expected<Value, Failure>;

/// Specialise this for a type whose values can mean failure. `outcome` returns `Ok`, `Failed`, `TimedOut`, or
/// `Ignored` for the caller's own mistake. `Ok` and `Ignored` values are handed back to the caller.
template <class Value>
struct ResultTraits {
    static constexpr Outcome outcome(const Value& /*value*/) noexcept { return Outcome::Ok; }
};

template <>
struct ResultTraits<std::error_code> {
    static Outcome outcome(const std::error_code& error) noexcept {
        if (!error) {
            return Outcome::Ok;
        }
        return error == std::errc::timed_out ? Outcome::TimedOut : Outcome::Failed;
    }
};

template <class Value, class Error>
struct ResultTraits<tl::expected<Value, Error>> {
    static Outcome outcome(const tl::expected<Value, Error>& result) {
        if (!result) {
            const Outcome ofError = ResultTraits<Error>::outcome(result.error());
            return ofError == Outcome::Ok ? Outcome::Failed : ofError;
        }
        if constexpr (std::is_void_v<Value>) {
            return Outcome::Ok;
        } else {
            return ResultTraits<Value>::outcome(*result);
        }
    }
};

/// A nested guard's rejection is not a fault of the outer guard's dependency.
template <>
struct ResultTraits<Failure> {
    static Outcome outcome(const Failure& failure) noexcept {
        return isFault(failure.outcome) ? failure.outcome : Outcome::Ignored;
    }
};

/// 5xx and 429 are the dependency's failures; any other 4xx is the caller's mistake.
[[nodiscard]] constexpr Outcome outcomeOfHttpStatus(int status) {
    if (status >= 500 || status == 429) {
        return Outcome::Failed;
    }
    return status >= 400 ? Outcome::Ignored : Outcome::Ok;
}

}  // namespace switchyard
