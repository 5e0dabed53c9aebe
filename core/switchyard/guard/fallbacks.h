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

template <class... Steps>
class FallbackChain {
    using Last = std::tuple_element_t<sizeof...(Steps) - 1, std::tuple<Steps...>>;
    static_assert(FallbackFor<Last>, "a chain must end with a plain fallback, which always answers");
    using Answer =
        std::remove_cvref_t<decltype(invokeWithOptional(std::declval<Last&>(), std::declval<const Failure&>()))>;

public:
    explicit FallbackChain(Steps... steps) : steps_{std::move(steps)...} {}

    Answer operator()(const Failure& failure) const { return answer(failure, {}); }

    template <std::size_t Index = 0>
    [[nodiscard]] Answer answer(const Failure& failure, const CallOptions& options) const {
        const auto& step = std::get<Index>(steps_);
        if constexpr (Index + 1 == sizeof...(Steps)) {
            return invokeWithOptional(step, failure);
        } else {
            const auto next = [&](Failure latest) {
                latest.ran = latest.ran || failure.ran;
                return answer<Index + 1>(latest, options);
            };
            if (step.remote && failure.ran && !options.idempotent) {
                return next(failure);
            }
            CallOptions own = options;
            own.deadline = step.remote ? options.deadline : never;
            own.inheritsDeadline = step.remote && options.inheritsDeadline;
            return take(step, own, failure, next);
        }
    }

private:
    template <class Work, class Next>
    static Answer take(const FallbackStep<Work>& step, const CallOptions& options, const Failure& before,
                       const Next& next) {
        if constexpr (std::same_as<ValueOf<const Work>, std::optional<Storable<Answer>>>) {
            Failure latest = before;
            const auto miss = [&latest](const Failure& failure) -> std::optional<Answer> {
                latest = failure;
                return std::nullopt;
            };
            std::optional<Answer> found = step.guard.call(step.work, miss, options);
            return found ? std::move(*found) : next(latest);
        } else {
            return step.guard.call(step.work, next, options);
        }
    }

    std::tuple<Steps...> steps_;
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

/// A fallback that tries each step through its own guard until one answers. A step may return a `std::optional`, and
/// an empty one is a miss, not a failure. The last is a plain fallback, and gets the latest failure.
template <class... Steps>
[[nodiscard]] detail::FallbackChain<Steps...> fallbacks(Steps... steps) {
    return detail::FallbackChain<Steps...>{std::move(steps)...};
}

}  // namespace switchyard
