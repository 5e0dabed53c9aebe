#pragma once

#include <switchyard/guard/guard.h>

#include <tuple>

namespace switchyard {
namespace detail {

template <class Work>
struct FallbackStep {
    Guard guard;
    Work work;
    bool remote;
};

template <class Answer, class Step, class Next>
Answer takeStep(Step& step, const CallOptions& options, const Failure& before, const Next& next) {
    using Made = ValueOf<std::remove_reference_t<decltype((step.work))>>;
    if constexpr (std::same_as<Made, Answer>) {
        return step.guard.call(step.work, next, options);
    } else {
        Failure latest = before;
        std::optional<Answer> found;
        const auto attempt = [&](Call& call) {
            latest.ran = latest.ran || step.remote;
            Made made = invokeWithOptional(step.work, call);
            const Outcome outcome = call.verdictOr(ResultTraits<Made>::outcome(made));
            if (isFault(outcome)) {
                call.fail(call.detailOr(detailOfValue(made)));
            } else {
                found = std::move(made);
            }
        };
        step.guard.call(attempt, [&latest](const Failure& failure) { latest = failure; }, options);
        return found ? std::move(*found) : next(latest);
    }
}

template <class... Steps>
struct FallbackChain {
    static_assert(FallbackFor<std::tuple_element_t<sizeof...(Steps) - 1, std::tuple<Steps...>>>,
                  "a chain must end with a plain fallback, which always answers");
    static constexpr bool isChain = true;

    /// `Self` is this, const or not.
    template <class Answer, std::size_t Index = 0, class Self>
    [[nodiscard]] static Answer answer(Self& chain, const Failure& failure, const CallOptions& options) {
        auto& step = std::get<Index>(chain.steps);
        if constexpr (Index + 1 == sizeof...(Steps)) {
            return invokeWithOptional(step, failure);
        } else {
            const auto next = [&](Failure latest) {
                // What a local step did cannot have had the call's effect.
                latest.ran = failure.ran || (step.remote && latest.ran);
                return answer<Answer, Index + 1>(chain, latest, options);
            };
            if (step.remote && failure.ran && !options.idempotent) {
                return next(failure);
            }
            CallOptions own = options;
            own.deadline = step.remote ? options.deadline : never;
            own.inheritsDeadline = step.remote && options.inheritsDeadline;
            return takeStep<Answer>(step, own, failure, next);
        }
    }

    std::tuple<Steps...> steps;
};

}  // namespace detail

/// A step that sends the request elsewhere, within the call's deadline. It is skipped if the call is not idempotent
/// and an earlier attempt ran, since that one may have had its effect.
template <detail::GuardedWork Work>
[[nodiscard]] detail::FallbackStep<Work> fromBackup(Guard guard, Work work) {
    return {std::move(guard), std::move(work), true};
}

/// A step with no effect, such as reading a cache. It runs even after the call's deadline, under its own timeout.
template <detail::GuardedWork Work>
[[nodiscard]] detail::FallbackStep<Work> fromLocal(Guard guard, Work work) {
    return {std::move(guard), std::move(work), false};
}

/// A fallback that tries each step through its own guard until one answers. A step may return a `std::optional` of
/// the answer, and an empty one is a miss, not a failure. The last is a plain fallback, and gets the latest failure.
template <class... Steps>
[[nodiscard]] detail::FallbackChain<Steps...> fallbacks(Steps... steps) {
    return {{std::move(steps)...}};
}

}  // namespace switchyard
