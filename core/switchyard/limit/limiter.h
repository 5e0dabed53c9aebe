#pragma once

#include <switchyard/limit/leaky_bucket.h>
#include <switchyard/limit/token_bucket.h>
#include <switchyard/limit/window_limiter.h>

#include <variant>

namespace switchyard {

struct LimiterStatus {
    /// Permits in use: of the window, missing from the bucket, or queued.
    std::int64_t spent = 0;
    /// What `spent` can reach before a call waits or, for a leaky bucket, is refused.
    std::int64_t capacity = 0;
    /// The share of the rate that a warm-up still holds back.
    Percent cold{};
    Duration blockedFor{};
};

/// One allowance: whichever algorithm a policy names, with its `maxWait` and `blockFor`. It does not read `per`.
/// Thread-safe, but for `configure`.
class Limiter {
public:
    struct Lease {
        TokenBucket::Lease ofBucket;
        WindowLimiter::Lease ofWindow;

        [[nodiscard]] bool trySpend(TimePoint now, std::int64_t cost) noexcept {
            return ofBucket.trySpend(now, cost) || ofWindow.trySpend(now, cost);
        }
    };

    /// Windows begin at whole periods from `origin`. Throws `ConfigError` for values out of range.
    explicit Limiter(const LimitPolicy& policy, TimePoint origin = {});

    /// A caller that can wait says for how long, and may then be given a reservation.
    [[nodiscard]] LimitDecision tryAcquire(TimePoint now, std::int64_t cost = 1, Duration patience = {}) noexcept {
        return acquire(nullptr, now, cost, patience);
    }
    /// Gives back a reservation, unless a later one has been placed behind it.
    void cancel(TimePoint readyAt) noexcept;

    /// `tryAcquire` for the owner of a lease that has run out, if there is one.
    [[nodiscard]] LimitDecision acquire(Lease* lease, TimePoint now, std::int64_t cost, Duration patience) noexcept;
    void settle(Lease& lease) noexcept;

    /// Keeps what is spent, also from one algorithm to another. Every lease must be settled.
    void configure(const LimitPolicy& policy, TimePoint now);

    /// Until a call that costs one permit would pass at once.
    [[nodiscard]] Duration untilRoom(TimePoint now) noexcept;
    [[nodiscard]] LimiterStatus status(TimePoint now) noexcept;

private:
    using Algorithm = std::variant<WindowLimiter, TokenBucket, LeakyBucket>;

    static Algorithm make(const LimitPolicy& policy, TimePoint origin);
    void takeTerms(const LimitPolicy& policy) noexcept;
    LimitDecision ask(Lease* lease, TimePoint now, std::int64_t cost, Duration patience) noexcept;
    [[nodiscard]] Duration blockLeft(TimePoint now) const noexcept;
    template <class Visit>
    auto visit(const Visit& visitor) noexcept;

    Algorithm algorithm_;
    TimePoint origin_;
    Duration maxWait_{};
    Duration blockFor_{};
    std::int64_t capacity_ = 0;
    SpinLock blockLock_;
    TimePoint blockedAt_ = TimePoint::min();
};

}  // namespace switchyard
