#pragma once

#include <switchyard/guard/call.h>

#include <concepts>
#include <functional>

// Running users' callables, and turning what comes of them into the end of an attempt. Every driver uses these.

namespace switchyard::detail {

/// Users' callables may leave out the argument they have no use for.
template <class Callable, class Argument>
decltype(auto) invokeWithOptional(Callable& callable, Argument& argument) {
    if constexpr (std::invocable<Callable&, Argument&>) {
        return std::invoke(callable, argument);
    } else {
        return std::invoke(callable);
    }
}

template <class Work>
concept GuardedWork = std::invocable<Work&, Call&> || std::invocable<Work&>;

template <class Fallback>
concept Chain = std::remove_cvref_t<Fallback>::isChain;

template <class Fallback>
concept FallbackFor = Chain<Fallback> || std::invocable<Fallback&, const Failure&> || std::invocable<Fallback&>;

template <class Work>
using ValueOf = std::remove_cvref_t<decltype(invokeWithOptional(std::declval<Work&>(), std::declval<Call&>()))>;

/// Stands in for the result of work that returns nothing.
struct Nothing {};

template <class Value>
using Storable = std::conditional_t<std::is_void_v<Value>, Nothing, Value>;

/// Lets the calls that this thread makes meanwhile inherit the attempt's deadline.
class Enclosing {
public:
    explicit Enclosing(const Ticket& attempt) noexcept : outer_{std::exchange(enclosingAttempt, &attempt)} {}
    Enclosing(const Enclosing&) = delete;
    Enclosing& operator=(const Enclosing&) = delete;
    ~Enclosing() { enclosingAttempt = outer_; }

private:
    const Ticket* outer_;
};

template <class Work>
Storable<ValueOf<Work>> runWork(Work& work, const AttemptLoop& loop, Call& call) {
    const Enclosing scope{loop.ticket()};
    if constexpr (std::is_void_v<ValueOf<Work>>) {
        invokeWithOptional(work, call);
        return {};
    } else {
        return invokeWithOptional(work, call);
    }
}

/// Held by pointer, since `std::any` would need every result type to be copyable.
template <class Value>
std::any keep(Value value) {
    return std::make_shared<Value>(std::move(value));
}

template <class Value, class Error>
std::any keep(std::expected<Value, Error> result) {
    if constexpr (std::is_void_v<Value>) {
        return result ? std::any{} : keep(std::move(result.error()));
    } else {
        return result ? keep(std::move(*result)) : keep(std::move(result.error()));
    }
}

/// Ends the attempt, unless it throws. Returns whether the value goes to the caller; if not, it is in the failure.
template <class Value>
bool settle(AttemptLoop& loop, const Call& call, Value& value) {
    const Outcome outcome = call.verdictOr(ResultTraits<Value>::outcome(value));
    if (!isFault(outcome)) [[likely]] {
        loop.complete(outcome);
        return true;
    }
    const FaultDetail detail = call.detailOr(detailOfValue(value));
    loop.fail({.outcome = outcome, .returnedValue = keep(std::move(value))}, detail);
    return false;
}

/// Ends the attempt from a handler of what its work threw.
inline void settleThrown(AttemptLoop& loop, const Call& call, const std::exception_ptr& thrown) {
    loop.fail({.outcome = call.verdictOr(Outcome::Failed), .exception = thrown}, call.detailOr(detailOf(thrown)));
}

/// Work's value as the caller gets it: as it is where there is a fallback, and otherwise in a `Result`.
template <bool HasFallback, class Value>
using AnswerOf = std::conditional_t<HasFallback, Value, Result<Value>>;

struct NoFallback {};

template <class Fallback>
inline constexpr bool isFallback = !std::same_as<std::remove_cv_t<Fallback>, NoFallback>;

template <class Value, class Fallback>
AnswerOf<isFallback<Fallback>, Value> answerWith([[maybe_unused]] Storable<Value>&& value) {
    if constexpr (std::is_void_v<Value>) {
        return AnswerOf<isFallback<Fallback>, Value>();
    } else if constexpr (isFallback<Fallback>) {
        return std::move(value);
    } else {
        return Result<Value>{std::in_place, std::move(value)};
    }
}

template <class Value, class Fallback>
AnswerOf<isFallback<Fallback>, Value> answerFailure(Failure&& failure, Fallback& fallback, const CallOptions& options) {
    if constexpr (Chain<Fallback>) {
        return Fallback::template answer<Value>(fallback, failure, options);
    } else if constexpr (isFallback<Fallback>) {
        return invokeWithOptional(fallback, failure);
    } else {
        return Result<Value>{std::unexpect, std::move(failure)};
    }
}

}  // namespace switchyard::detail
