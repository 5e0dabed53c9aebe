#include <switchyard/net/event_loop.h>

#include <switchyard/base/platform.h>
#include <switchyard/net/poller.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

namespace switchyard::net {

EventLoop::EventLoop(const char* threadName)
    : context_{std::make_unique<boost::asio::io_context>(1)},
      poller_{std::make_unique<Poller>(*context_)},
      thread_{startThread(threadName, [this] {
          const auto keepRunning = boost::asio::make_work_guard(*context_);
          while (!context_->stopped()) {
              try {
                  context_->run();
              } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it costs one connection, not the host
              }
          }
      })} {}

EventLoop::~EventLoop() {
    stop();
    poller_->abandonAll();
}

void EventLoop::post(Task task) { boost::asio::post(*context_, std::move(task)); }

void EventLoop::stop() {
    context_->stop();
    if (thread_.joinable()) {
        thread_.join();
    }
}

struct Timer::State {
    explicit State(boost::asio::io_context& context) : timer{context} {}

    boost::asio::steady_timer timer;
    std::uint64_t generation = 0;
};

Timer::Timer(EventLoop& loop) : state_{std::make_shared<State>(loop.context())} {}

Timer::~Timer() = default;

void Timer::start(TimePoint when, Task task) {
    state_->timer.expires_at(when);
    state_->timer.async_wait([weak = std::weak_ptr{state_}, generation = ++state_->generation,
                              task = std::move(task)](boost::system::error_code /*error*/) {
        if (const auto state = weak.lock(); state && state->generation == generation) {
            task();
        }
    });
}

void Timer::cancel() {
    ++state_->generation;
    state_->timer.cancel();
}

void Watchdog::arm() {
    armedFor_ = deadline_;
    timer_.start(deadline_, [this] {
        if (std::exchange(armedFor_, never) < deadline_) {
            set(deadline_);
        } else {
            deadline_ = never;
            onExpiry_();
        }
    });
}

}  // namespace switchyard::net
