#pragma once

#include <switchyard/base/clock.h>

#include <thread>

namespace boost::asio {
class io_context;
}

namespace switchyard::net {

class Poller;

/// A thread that runs network work. What is made on it is used only on it, unless it says otherwise, and is destroyed
/// on it or after `stop`, and before the loop.
class EventLoop {
public:
    explicit EventLoop(const char* threadName);
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;
    ~EventLoop();

    /// Thread-safe.
    void post(Task task);
    /// Waits for the running task and runs no more. Not to be called from the loop.
    void stop();

    [[nodiscard]] boost::asio::io_context& context() noexcept { return *context_; }
    [[nodiscard]] Poller& poller() noexcept { return *poller_; }

private:
    std::unique_ptr<boost::asio::io_context> context_;
    std::unique_ptr<Poller> poller_;
    std::thread thread_;
};

/// Once it is restarted, cancelled or destroyed, its earlier task never runs.
class Timer {
public:
    explicit Timer(EventLoop& loop);
    Timer(const Timer&) = delete;
    Timer& operator=(const Timer&) = delete;
    ~Timer();

    void start(TimePoint when, Task task);
    void start(Duration delay, Task task) { start(std::chrono::steady_clock::now() + delay, std::move(task)); }
    void cancel();

private:
    struct State;
    std::shared_ptr<State> state_;
};

/// A timer for a deadline that is moved far more often than it is met: putting it off costs nothing.
class Watchdog {
public:
    Watchdog(EventLoop& loop, Task onExpiry) : timer_{loop}, onExpiry_{std::move(onExpiry)} {}

    /// `never` calls it off.
    void set(TimePoint deadline) {
        deadline_ = deadline;
        if (deadline < armedFor_) {
            arm();
        }
    }

private:
    void arm();

    Timer timer_;
    Task onExpiry_;
    TimePoint deadline_ = never;
    TimePoint armedFor_ = never;
};

}  // namespace switchyard::net
