#pragma once

#include <switchyard/guard/guard.h>

#include <utility>

#include <boost/asio/awaitable.hpp>
#include <boost/asio/experimental/concurrent_channel.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/system/system_error.hpp>

// Guarded calls from Asio's coroutines. It is compiled with the host's own Boost, and needs only switchyard::guard.

namespace switchyard {
namespace detail {

/// Carries wake-ups from any thread to a coroutine, which may be destroyed first.
class Doorbell final : public Sleeper {
public:
    using Channel = boost::asio::experimental::concurrent_channel<void(boost::system::error_code)>;

    /// Lives in the coroutine's frame. A call that never waits makes no channel.
    class Listener {
    public:
        Listener() = default;
        Listener(const Listener&) = delete;
        Listener& operator=(const Listener&) = delete;
        ~Listener() { bell_->connect(nullptr); }

        [[nodiscard]] Doorbell& bell() const noexcept { return *bell_; }

        boost::asio::awaitable<void> wait() {
            if (!channel_) {
                bell_->connect(&channel_.emplace(co_await boost::asio::this_coro::executor, 1));
            }
            co_await channel_->async_receive(boost::asio::use_awaitable);
        }

    private:
        std::shared_ptr<Doorbell> bell_ = std::make_shared<Doorbell>();
        std::optional<Channel> channel_;
    };

    void wake(Bulkhead* /*bulkhead*/) noexcept override {
        const std::scoped_lock lock{mutex_};
        rung_ = true;
        ring();
    }

private:
    void connect(Channel* channel) noexcept {
        const std::scoped_lock lock{mutex_};
        channel_ = channel;
        ring();
    }

    void ring() noexcept {
        if (rung_ && channel_ != nullptr) {
            channel_->try_send(boost::system::error_code{});
        }
    }

    std::mutex mutex_;
    Channel* channel_ = nullptr;
    bool rung_ = false;
};

template <class Work>
using AwaitedBy = typename ValueOf<Work>::value_type;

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
