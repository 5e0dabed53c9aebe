#pragma once

#include <switchyard/guard/call.h>

#include <concepts>
#include <functional>

// Drives the attempt loop on the caller's thread.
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
concept FallbackFor = std::invocable<Fallback&, const Failure&> || std::invocable<Fallback&>;

template <class Work>
using ValueOf = std::remove_cvref_t<decltype(invokeWithOptional(std::declval<Work&>(), std::declval<Call&>()))>;

/// Stands in for the result of work that returns nothing.
struct Nothing {};

template <class Work>
auto runWork(Work& work, Call& call) {
    if constexpr (std::is_void_v<ValueOf<Work>>) {
        invokeWithOptional(work, call);
        return Nothing{};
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
std::any keep(tl::expected<Value, Error> result) {
    if constexpr (std::is_void_v<Value>) {
        return result ? std::any{} : keep(std::move(result.error()));
    } else {
        return result ? keep(std::move(*result)) : keep(std::move(result.error()));
    }
}

/// Returns the work's value as a `Return`, or what `onFailure` makes of the last failure.
template <class Return, class Work, class OnFailure>
Return driveInline(AttemptLoop& loop, Work& work, const OnFailure& onFailure) {
    while (loop.nextBlocking()) {
        Call call{loop};
        bool completed = false;
        try {
            auto value = runWork(work, call);
            const Outcome outcome = call.verdictOr(ResultTraits<decltype(value)>::outcome(value));
            if (!isFault(outcome)) [[likely]] {
                loop.complete(outcome);
                completed = true;
                if constexpr (std::is_void_v<ValueOf<Work>>) {
                    return Return();
                } else if constexpr (std::same_as<Return, ValueOf<Work>>) {
                    return value;
                } else {
                    return Return{tl::in_place, std::move(value)};
                }
            }
            loop.fail({.outcome = outcome, .returnedValue = keep(std::move(value))});
        } catch (...) {
            // A cancelled thread unwinds with no exception to keep, and must not be stopped.
            if (completed || !std::current_exception()) {
                throw;
            }
            loop.fail({.outcome = call.verdictOr(Outcome::Failed), .exception = std::current_exception()});
        }
    }
    return onFailure(loop.takeFailure());
}

template <class Work>
Result<ValueOf<Work>> callInline(Resource& resource, const Destination* destination, const CallOptions& options,
                                 Work& work) {
    AttemptLoop loop{resource, options, false, destination};
    using Return = Result<ValueOf<Work>>;
    return driveInline<Return>(loop, work, [](Failure failure) { return Return{tl::unexpect, std::move(failure)}; });
}

template <class Work, class Fallback>
ValueOf<Work> callInline(Resource& resource, const Destination* destination, const CallOptions& options, Work& work,
                         Fallback& fallback) {
    AttemptLoop loop{resource, options, true, destination};
    return driveInline<ValueOf<Work>>(
        loop, work, [&](const Failure& failure) -> ValueOf<Work> { return invokeWithOptional(fallback, failure); });
}

}  // namespace switchyard::detail
