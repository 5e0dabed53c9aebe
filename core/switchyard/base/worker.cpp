#include <switchyard/base/worker.h>

#include <switchyard/base/platform.h>
#include <switchyard/base/timed_wait.h>

#include <map>
#include <mutex>

namespace switchyard {

void runContained(Task&& given) noexcept {
    try {
        const Task task = std::move(given);
        task();
    } catch (...) {  // NOLINT(bugprone-empty-catch): a task that can report its failure does so itself
    }
}

struct Worker::Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::map<TimerId, Task> tasks;
    std::uint64_t lastSerial = 0;
    /// When the thread will look at its tasks again without being told.
    TimePoint wakesAt = TimePoint::min();
    TimePoint stoppedAt = never;
    bool abandoned = false;
    bool ended = false;

    void run() {
        std::unique_lock lock{mutex};
        while (!abandoned) {
            const TimePoint next = tasks.empty() ? never : tasks.begin()->first.when;
            if (next <= std::min(std::chrono::steady_clock::now(), stoppedAt)) {
                Task task = std::move(tasks.extract(tasks.begin()).mapped());
                lock.unlock();
                runContained(std::move(task));
                lock.lock();
            } else if (stoppedAt != never) {
                break;
            } else {
                wakesAt = next;
                awaitNotice(changed, lock, next);
                wakesAt = TimePoint::min();
            }
        }
        ended = true;
        changed.notify_all();
    }
};

Worker::Worker(const char* threadName)
    : queue_{std::make_shared<Queue>()}, thread_{startThread(threadName, [queue = queue_] { queue->run(); })} {}

Worker::~Worker() { stop(); }

TimerId Worker::runAt(TimePoint when, Task task) {
    const std::scoped_lock lock{queue_->mutex};
    const TimerId timer{when, ++queue_->lastSerial};
    if (!queue_->ended && !queue_->abandoned) {
        queue_->tasks.emplace(timer, std::move(task));
        if (when < queue_->wakesAt) {
            queue_->changed.notify_all();
        }
    }
    return timer;
}

void Worker::cancel(TimerId timer) {
    std::unique_lock lock{queue_->mutex};
    const auto dropped = queue_->tasks.extract(timer);
    lock.unlock();
}

std::size_t Worker::backlog() const {
    const std::scoped_lock lock{queue_->mutex};
    return queue_->tasks.size();
}

void Worker::stop(TimePoint deadline) {
    if (!thread_.joinable()) {
        return;
    }
    std::map<TimerId, Task> dropped;
    std::unique_lock lock{queue_->mutex};
    queue_->stoppedAt = std::chrono::steady_clock::now();
    queue_->changed.notify_all();
    const bool ended = thread_.get_id() != std::this_thread::get_id() &&
                       awaitCondition(queue_->changed, lock, deadline, [this] { return queue_->ended; });
    queue_->abandoned = !ended;
    dropped.swap(queue_->tasks);
    lock.unlock();
    if (ended) {
        thread_.join();
    } else {
        thread_.detach();
    }
}

}  // namespace switchyard
