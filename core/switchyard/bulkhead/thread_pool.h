#pragma once

#include <switchyard/base/clock.h>

namespace switchyard {

struct ThreadPoolStatus {
    int threads = 0;
    int busy = 0;
    int queued = 0;
};

/// Runs tasks in order on up to `threads` threads, which start when needed and end after a minute without work.
/// An exception that leaves a task is dropped. Thread-safe.
class ThreadPool {
public:
    /// Throws `ConfigError` for values out of range. The name must be a literal of at most 15 bytes.
    ThreadPool(int threads, int queue, const char* threadName = "yard-pool");
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    /// Waits for its tasks, unless it has been stopped.
    ~ThreadPool();

    /// Refuses if every thread is busy and the queue is full, or if the system will not start a first thread.
    [[nodiscard]] bool tryPost(Task task);
    /// Nothing that runs or is queued is lost.
    void resize(int threads, int queue);
    [[nodiscard]] ThreadPoolStatus status() const;

    /// Takes no more tasks, and gives those it has until the deadline, in real time. Then it drops the queued ones
    /// and leaves the running ones to end alone.
    void stop(TimePoint deadline = never);

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace switchyard
