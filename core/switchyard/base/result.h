#pragma once

#include <switchyard/base/fault_detail.h>
#include <switchyard/base/outcome.h>

#include <any>
#include <exception>
#include <expected>
#include <memory>
#include <string>
#include <system_error>

namespace switchyard {

/// Why a guarded call has no value.
struct Failure {
    Outcome outcome = Outcome::Failed;
    /// How long until a call could pass a rate limit or an open breaker, or how long the dependency asked to be left
    /// alone. Zero when that is not known.
    Duration retryAfter{};
    /// Whether any attempt may have reached the dependency.
    bool ran = false;
    Cause cause = Cause::Unknown;
    int status = 0;
    /// What the work threw, if it did.
    std::exception_ptr exception{};
    /// Read it with `returned`.
    std::any returnedValue{};

    /// What the work returned, if that was a `Value`; for a `std::expected`, its error. Otherwise null.
    template <class Value>
    [[nodiscard]] const Value* returned() const noexcept {
        const auto* held = std::any_cast<std::shared_ptr<Value>>(&returnedValue);
        return held != nullptr ? held->get() : nullptr;
    }

    /// The outcome in words, with the message of the exception or error code.
    [[nodiscard]] std::string message() const;
};

template <class Value>
using Result = std::expected<Value, Failure>;

/// Specialise this for a type whose values can mean failure. `outcome` returns `Ok`, `Failed`, `TimedOut`, or
/// `Ignored` for the caller's own mistake. `Ok` and `Ignored` values are handed back to the caller.
/// It may also have `static FaultDetail detail(const Value&)`, which is asked about a failure.
template <class Value>
struct ResultTraits {
    static constexpr Outcome outcome(const Value& /*value*/) noexcept { return Outcome::Ok; }
};

template <class Value>
[[nodiscard]] FaultDetail detailOfValue(const Value& value) {
    if constexpr (requires { ResultTraits<Value>::detail(value); }) {
        return ResultTraits<Value>::detail(value);
    } else {
        return {};
    }
}

/// The standard's error code, or Boost's.
template <class Error>
    requires std::convertible_to<Error, std::error_code> && requires(Error error) { error.category(); }
struct ResultTraits<Error> {
    static Outcome outcome(const std::error_code& error) noexcept {
        if (!error) {
            return Outcome::Ok;
        }
        return error == std::errc::timed_out ? Outcome::TimedOut : Outcome::Failed;
    }
    static FaultDetail detail(const std::error_code& error) noexcept { return detailOf(error); }
};

template <class Value, class Error>
struct ResultTraits<std::expected<Value, Error>> {
    static Outcome outcome(const std::expected<Value, Error>& result) {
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

    static FaultDetail detail(const std::expected<Value, Error>& result) {
        if constexpr (!std::is_void_v<Value>) {
            if (result) {
                return detailOfValue(*result);
            }
        }
        return result ? FaultDetail{} : detailOfValue(result.error());
    }
};

/// A nested guard's rejection is not a fault of the outer guard's dependency.
template <>
struct ResultTraits<Failure> {
    static Outcome outcome(const Failure& failure) noexcept {
        return isFault(failure.outcome) ? failure.outcome : Outcome::Ignored;
    }
    static FaultDetail detail(const Failure& failure) noexcept {
        return {failure.cause, failure.status, failure.retryAfter};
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
