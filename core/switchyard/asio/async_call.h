#pragma once

#include <switchyard/guard/guard.h>

#include <utility>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/system/system_error.hpp>

// Guarded calls from Asio's coroutines. It is compiled with the host's own Boost, and needs only switchyard::guard.

namespace switchyard {
namespace detail {

/// Knows when a context begins to shut down. No other thread may touch its timers from then on.
class ShutdownWatch final : public boost::asio::execution_context::service {
public:
    struct State {
        std::mutex mutex;
        bool over = false;
    };

    static inline boost::asio::execution_context::id id;

    explicit ShutdownWatch(boost::asio::execution_context& context) : service{context} {}

    std::shared_ptr<State> state = std::make_shared<State>();

private:
    void shutdown() override {
        const std::scoped_lock lock{state->mutex};
        state->over = true;
    }
};

/// Carries wake-ups from any thread to a coroutine, which may be destroyed first. The coroutine waits on a timer that
/// never expires, so that its context owns it and can cancel it.
class Doorbell final : public Sleeper {
public:
    /// Lives in the coroutine's frame. A call that never waits makes no timer.
    class Listener {
    public:
        Listener() = default;
        Listener(const Listener&) = delete;
        Listener& operator=(const Listener&) = delete;
        ~Listener() {
            const std::scoped_lock lock{bell_->mutex_};
            bell_->timer_.reset();
        }

        [[nodiscard]] Doorbell& bell() const noexcept { return *bell_; }

        /// May return early.
        boost::asio::awaitable<void> wait() {
            const boost::asio::any_io_executor executor = co_await boost::asio::this_coro::executor;
            // Another thread may resume and end the coroutine before this returns, so it keeps the bell.
            const auto begin = [this, &executor](auto handler) {
                std::shared_ptr{bell_}->waitWith(executor, std::move(handler));
            };
            boost::system::error_code rung;
            auto token = boost::asio::redirect_error(boost::asio::use_awaitable, rung);
            co_await boost::asio::async_initiate<decltype(token), void(boost::system::error_code)>(begin, token);
        }

    private:
        std::shared_ptr<Doorbell> bell_ = std::make_shared<Doorbell>();
    };

    // NOLINTNEXTLINE(bugprone-exception-escape): cancelling cannot fail
    void wake(Bulkhead* /*bulkhead*/) noexcept override {
        const std::scoped_lock lock{mutex_};
        rung_ = true;
        if (timer_) {
            const std::scoped_lock open{context_->mutex};
            if (!context_->over) {
                timer_->cancel();
            }
        }
    }

private:
    template <class Handler>
    void waitWith(const boost::asio::any_io_executor& executor, Handler handler) {
        const std::scoped_lock lock{mutex_};
        if (!timer_) {
            timer_.emplace(executor);
            // Made after the timer's own service, so it shuts down before that one.
            context_ =
                boost::asio::use_service<ShutdownWatch>(boost::asio::query(executor, boost::asio::execution::context))
                    .state;
        }
        timer_->expires_at(std::exchange(rung_, false) ? TimePoint{} : never);
        timer_->async_wait(std::move(handler));
    }

    std::mutex mutex_;
    std::optional<boost::asio::steady_timer> timer_;
    std::shared_ptr<ShutdownWatch::State> context_;
    bool rung_ = false;
};

template <class Work>
using AwaitedBy = ValueOf<Work>::value_type;

inline void settleAsioThrown(AttemptLoop& loop, Call& call, const std::exception_ptr& thrown) {
    try {
        std::rethrow_exception(thrown);
    } catch (const boost::system::system_error& error) {
        if (call.verdictOr(Outcome::Failed) == Outcome::Failed) {
            call.fail(call.detailOr(detailOf(std::error_code{error.code()})));
        }
        settleThrown(loop, call, thrown);
    } catch (...) {
        settleThrown(loop, call, thrown);
    }
}

/// Returns the failure, or else leaves the work's value in `value`.
template <class Work>
boost::asio::awaitable<std::optional<Failure>> attemptAll(AttemptLoop& loop, Doorbell::Listener& listener, Work& work,
                                                          std::optional<Storable<AwaitedBy<Work>>>& value) {
    const auto cancellation = co_await boost::asio::this_coro::cancellation_state;
    for (auto step = loop.next(); step != AttemptLoop::Step::GiveUp; step = loop.next()) {
        if (step == AttemptLoop::Step::Sleep) {
            co_await listener.wait();
            if (cancellation.cancelled() != boost::asio::cancellation_type::none) {
                throw boost::system::system_error{boost::asio::error::operation_aborted};
            }
            continue;
        }
        Call call{loop};
        try {
            if constexpr (std::is_void_v<AwaitedBy<Work>>) {
                co_await invokeWithOptional(work, call);
                value.emplace();
            } else {
                value.emplace(co_await invokeWithOptional(work, call));
            }
            if (settle(loop, call, *value)) {
                co_return std::nullopt;
            }
        } catch (...) {
            if (cancellation.cancelled() != boost::asio::cancellation_type::none) {
                throw;
            }
            settleAsioThrown(loop, call, std::current_exception());
        }
    }
    co_return loop.takeFailure();
}

template <class Work, class Fallback>
boost::asio::awaitable<AnswerOf<isFallback<Fallback>, AwaitedBy<Work>>> awaitCall(Guard guard, Work work,
                                                                                  Fallback fallback,
                                                                                  OwnedOptions options) {
    using Value = AwaitedBy<Work>;
    Doorbell::Listener listener;
    AttemptLoop loop{guard.resource(), options.get(), isFallback<Fallback>, listener.bell(), Patience::Submitted};
    std::optional<Storable<Value>> value;
    std::optional<Failure> failure = co_await attemptAll(loop, listener, work, value);
    if (!failure && value) {
        co_return answerWith<Value, Fallback>(std::move(*value));
    }
    if constexpr (
        requires { typename std::invoke_result_t<Fallback&, const Failure&>::executor_type; } ||
        requires { typename std::invoke_result_t<Fallback&>::executor_type; }) {
        const Failure why = std::move(failure).value_or(Failure{});
        co_return co_await invokeWithOptional(fallback, why);
    } else {
        co_return answerFailure<Value>(std::move(failure).value_or(Failure{}), fallback, options.get());
    }
}

}  // namespace detail

/// `Guard::call` for work that returns a `boost::asio::awaitable`. Waiting for permits, a place or a retry blocks no
/// thread. It inherits no deadline, and does not interrupt the work at its own. Cancelling the caller ends a wait or
/// an attempt as ignored, and throws as any Asio operation does.
template <detail::GuardedWork Work>
[[nodiscard]] auto asyncCall(const Guard& guard, Work work, CallOptions options = {}) {
    options.inheritsDeadline = false;
    return detail::awaitCall(guard, std::move(work), detail::NoFallback{}, detail::OwnedOptions{options});
}

/// The fallback returns the value, or an awaitable of it.
template <detail::GuardedWork Work, detail::FallbackFor Fallback>
[[nodiscard]] auto asyncCall(const Guard& guard, Work work, Fallback fallback, CallOptions options = {}) {
    options.inheritsDeadline = false;
    return detail::awaitCall(guard, std::move(work), std::move(fallback), detail::OwnedOptions{options});
}

}  // namespace switchyard
