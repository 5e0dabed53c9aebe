#pragma once

#include <switchyard/base/clock.h>
#include <switchyard/base/spin_lock.h>
#include <switchyard/policy/quantities.h>

#include <limits>
#include <list>

namespace switchyard {

struct SemaphoreStatus {
    int limit = 0;
    /// Places that are spare in a lease count too.
    int taken = 0;
    int waiting = 0;
};

/// Lets at most `limit` calls be inside at once. Those that wait get their places in order. Thread-safe.
class Semaphore {
public:
    static constexpr int unlimited = std::numeric_limits<int>::max();

    explicit Semaphore(int limit = unlimited) : limit_{limit} {}

    [[nodiscard]] bool tryAcquire() noexcept { return acquire({}) == Answer::Acquired; }
    /// Blocks until there is a place or the time has come. Refuses at once if `queue` others are waiting.
    [[nodiscard]] bool tryAcquireUntil(Clock& clock, TimePoint until, int queue = unlimited);
    void release() noexcept { std::ignore = handOver(); }
    /// Calls already inside stay, and count against the new limit.
    void resize(int limit) noexcept;
    [[nodiscard]] SemaphoreStatus status() const noexcept;

    // The rest is for callers that wait without blocking, or that call from every processor.

    class Waiter;
    using Waiters = std::list<std::shared_ptr<Waiter>>;

    class Waiter {
    public:
        virtual ~Waiter() = default;
        /// It has been given a place. Runs on the thread that freed it, so it may only signal.
        virtual void wake() noexcept = 0;

    private:
        friend Semaphore;
        Waiters::iterator position_;
        bool granted_ = false;
    };

    /// Waiters that have been given places. They are woken when this is destroyed, so keep it until no lock is held.
    class [[nodiscard]] Granted {
    public:
        Granted() = default;
        Granted(Granted&&) = default;
        ~Granted();

    private:
        friend Semaphore;
        Waiters waiters_;
    };

    /// Where one processor keeps released places for its next calls, while they are plentiful. Its owner guards it.
    class Lease {
    public:
        [[nodiscard]] bool tryTake() noexcept {
            if (spare_ == 0) {
                return false;
            }
            --spare_;
            return true;
        }

        [[nodiscard]] bool tryKeep() noexcept {
            if (spare_ >= room_) {
                return false;
            }
            ++spare_;
            return true;
        }

    private:
        friend Semaphore;
        int spare_ = 0;
        /// Zero while places are scarce.
        int room_ = 0;
    };

    struct Request {
        /// Is opened if places are plentiful.
        Lease* lease = nullptr;
        /// Only this share of the limit is open to the call.
        Percent share{100};
        /// Joins the queue if it is shorter than `queue`.
        std::shared_ptr<Waiter> waiter{};
        int queue = 0;
    };

    /// After `RecallLeases`, settle them all and ask again.
    enum class Answer : std::uint8_t { Acquired, Queued, Full, RecallLeases };

    [[nodiscard]] Answer acquire(const Request& request);
    Granted handOver() noexcept;
    void settle(Lease& lease) noexcept;

    [[nodiscard]] bool hasPlace(const Waiter& waiter) const noexcept;
    /// Ends a wait, once. Returns whether the waiter has a place, which it must then release.
    [[nodiscard]] bool leave(Waiter& waiter) noexcept;

    /// Every lease must be settled. Waiters get the new places at the next release, or from `admitWaiters`.
    void setLimit(int limit) noexcept;
    Granted admitWaiters() noexcept;

private:
    Granted grant() noexcept;

    mutable SpinLock lock_;
    int limit_;
    /// Inside, or spare in a lease.
    int taken_ = 0;
    int openLeases_ = 0;
    /// Empty while any lease is open.
    Waiters waiters_;
};

}  // namespace switchyard
