#include <switchyard/base/spin_lock.h>

#include <switchyard/base/platform.h>

#include <algorithm>
#include <chrono>
#include <thread>

namespace switchyard {

void SpinLock::waitAndLock() noexcept {
    constexpr unsigned spins = 6;
    constexpr unsigned yields = 8;
    for (unsigned tries = 0; held_.load(std::memory_order_relaxed) || held_.exchange(true, std::memory_order_acquire);
         ++tries) {
        if (tries > spins + yields) {
            // Only sleeping lets a preempted holder of lower priority run.
            std::this_thread::sleep_for(std::chrono::microseconds{20});
        } else if (tries > spins) {
            std::this_thread::yield();
        } else {
            // Each look takes the lock's memory from its holder, who gets on faster when left alone for a while.
            for (unsigned pause = 0; pause < 16U << std::min(tries, 3U); ++pause) {
                relaxProcessor();
            }
        }
    }
}

}  // namespace switchyard
