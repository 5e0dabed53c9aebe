#include <switchyard/base/timed_wait.h>

#include <algorithm>

#include <pthread.h>

namespace switchyard {

bool awaitNotice(std::condition_variable& condition, std::unique_lock<std::mutex>& lock, TimePoint until) {
    constexpr std::chrono::seconds second{1};
    const Duration sinceBoot = std::max(until.time_since_epoch(), Duration::zero());
    const timespec time{sinceBoot / second, (sinceBoot % second).count()};
    return pthread_cond_clockwait(condition.native_handle(), lock.mutex()->native_handle(), CLOCK_MONOTONIC, &time) ==
           0;
}

}  // namespace switchyard
