#pragma once

#include <switchyard/guard/work.h>

namespace switchyard::detail {

/// Drives the attempt loop on the caller's thread.
template <class Work, class Fallback>
AnswerOf<isFallback<Fallback>, ValueOf<Work>> callInline(Resource& resource, Itinerary* itinerary,
                                                         const CallOptions& options, Work& work, Fallback& fallback) {
    AttemptLoop loop{resource, options, isFallback<Fallback>, itinerary};
    while (loop.nextBlocking()) {
        Call call{loop};
        bool completed = false;
        try {
            auto value = runWork(work, loop, call);
            completed = settle(loop, call, value);
            if (completed) [[likely]] {
                return answerWith<ValueOf<Work>, Fallback>(std::move(value));
            }
        } catch (...) {
            // A cancelled thread unwinds with no exception to keep, and must not be stopped.
            if (completed || !std::current_exception()) {
                throw;
            }
            settleThrown(loop, call, std::current_exception());
        }
    }
    return answerFailure<ValueOf<Work>>(loop.takeFailure(), fallback, options);
}

inline constexpr NoFallback noFallback;

}  // namespace switchyard::detail
