#pragma once

#include <switchyard/base/signal.h>

#include <algorithm>
#include <future>
#include <memory>

namespace switchyard {
namespace detail {

template <class Answer>
class Pending {
public:
    virtual ~Pending() = default;
    [[nodiscard]] virtual Signal& done() noexcept = 0;
    /// Once, after it is done.
    virtual Answer take() = 0;
};

}  // namespace detail

/// The answer to submitted work. It is ready at the deadline at the latest, even if the work still runs.
/// Dropping it neither waits for the work nor cancels it. For one thread at a time.
template <class Answer>
class Future {
public:
    Future() = default;
    explicit Future(std::shared_ptr<detail::Pending<Answer>> pending) noexcept : pending_{std::move(pending)} {}
    Future(Future&&) noexcept = default;
    Future& operator=(Future&&) noexcept = default;

    /// False once it has been got or moved from. The other members then throw `std::future_error`.
    [[nodiscard]] bool valid() const noexcept { return pending_ != nullptr; }
    [[nodiscard]] bool ready() const { return waitFor(Duration::zero()); }
    /// In real time. Returns whether it is ready.
    [[nodiscard]] bool waitFor(Duration span) const {
        const TimePoint now = std::chrono::steady_clock::now();
        return pending().done().waitUntil(now + std::min(span, never - now));
    }

    /// Waits. A fallback runs here, on the caller's thread, so it takes none of the pool's.
    Answer get() {
        pending().done().waitUntil(never);
        return std::exchange(pending_, nullptr)->take();
    }

private:
    [[nodiscard]] detail::Pending<Answer>& pending() const {
        if (!pending_) {
            throw std::future_error{std::future_errc::no_state};
        }
        return *pending_;
    }

    std::shared_ptr<detail::Pending<Answer>> pending_;
};

}  // namespace switchyard
