#pragma once

#include <switchyard/base/time.h>
#include <switchyard/base/timed_wait.h>

#include <mutex>

namespace switchyard {

/// Raised once, by any thread, for any number that wait.
class Signal {
public:
    void raise() {
        const std::scoped_lock lock{mutex_};
        raised_ = true;
        changed_.notify_all();
    }

    /// In real time; `Clock::waitFor` follows a test's clock. Returns whether it has been raised.
    bool waitUntil(TimePoint when) {
        std::unique_lock lock{mutex_};
        return awaitCondition(changed_, lock, when, [this] { return raised_; });
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    bool raised_ = false;
};

}  // namespace switchyard
