#include <switchyard/base/worker.h>

#include <switchyard/base/platform.h>

#include <condition_variable>
#include <map>
#include <mutex>

namespace switchyard {

struct Worker::Queue {
    std::mutex mutex;
    std::condition_variable changed;
    std::multimap<TimePoint, Task> tasks;
    TimePoint stoppedAt = never;
    bool abandoned = false;
    bool ended = false;

    void run() {
        std::unique_lock lock{mutex};
        while (!abandoned) {
            const TimePoint next = tasks.empty() ? never : tasks.begin()->first;
            if (next <= std::min(std::chrono::steady_clock::now(), stoppedAt)) {
                Task task = std::move(tasks.extract(tasks.begin()).mapped());
                lock.unlock();
                runContained(std::move(task));
                lock.lock();
            } else if (stoppedAt != never) {
                break;
            } else {
                changed.wait_until(lock, next);
            }
        }
        ended = true;
        changed.notify_all();
    }

    static void runContained(Task&& given) noexcept {
        try {
            const Task task = std::move(given);
            task();
        } catch (...) {  // NOLINT(bugprone-empty-catch): a task that can report its failure does so itself
        }
    }
};

Worker::Worker(const char* threadName)
    : queue_{std::make_shared<Queue>()}, thread_{startThread(threadName, [queue = queue_] { queue->run(); })} {}

Worker::~Worker() { stop(); }

void Worker::runAt(TimePoint when, Task task) {
    const std::scoped_lock lock{queue_->mutex};
    if (!queue_->ended && !queue_->abandoned) {
        queue_->tasks.emplace(when, std::move(task));
        queue_->changed.notify_all();
    }
}

std::size_t Worker::backlog() const {
    const std::scoped_lock lock{queue_->mutex};
    return queue_->tasks.size();
}

void Worker::stop(TimePoint deadline) {
    if (!thread_.joinable()) {
        return;
    }
    std::multimap<TimePoint, Task> dropped;
    std::unique_lock lock{queue_->mutex};
    queue_->stoppedAt = std::chrono::steady_clock::now();
    queue_->changed.notify_all();
    const bool ended = thread_.get_id() != std::this_thread::get_id() &&
                       queue_->changed.wait_until(lock, deadline, [this] { return queue_->ended; });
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
