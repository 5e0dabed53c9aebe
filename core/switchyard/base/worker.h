#pragma once

#include <switchyard/base/clock.h>

#include <thread>

namespace switchyard {

/// Runs a task and destroys it. An exception that leaves it is dropped: it must not end the host.
void runContained(Task&& given) noexcept;

/// A thread with a queue, in real time. Its tasks run contained.
class Worker final : public Scheduler {
public:
    explicit Worker(const char* threadName);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() override;

    /// Posted tasks run in the order given.
    void post(Task task) { runAt(TimePoint::min(), std::move(task)); }
    TimerId runAt(TimePoint when, Task task) override;
    void cancel(TimerId timer) override;
    [[nodiscard]] std::size_t backlog() const;

    /// Finishes the tasks that are due and drops the rest. A task still running at the deadline is left to end alone.
    void stop(TimePoint deadline = never);

private:
    struct Queue;
    std::shared_ptr<Queue> queue_;
    std::thread thread_;
};

}  // namespace switchyard
