#pragma once

#include <switchyard/base/time.h>

#include <condition_variable>
#include <mutex>

// In place of `condition_variable`'s timed waits. Some builds of libstdc++ turn those into waits on the wall clock,
// where a step of it moves them, and where `never` overflows into a busy loop.
namespace switchyard {

/// May wake early. Returns false once the time has come.
bool awaitNotice(std::condition_variable& condition, std::unique_lock<std::mutex>& lock, TimePoint until);

/// Returns whether it holds.
template <class Holds>
bool awaitCondition(std::condition_variable& condition, std::unique_lock<std::mutex>& lock, TimePoint until,
                    const Holds& holds) {
    while (!holds()) {
        if (!awaitNotice(condition, lock, until)) {
            return holds();
        }
    }
    return true;
}

}  // namespace switchyard
