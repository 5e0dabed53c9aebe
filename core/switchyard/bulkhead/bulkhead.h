#pragma once

#include <switchyard/base/outcome.h>
#include <switchyard/bulkhead/adaptive_limit.h>
#include <switchyard/bulkhead/semaphore.h>
#include <switchyard/bulkhead/thread_pool.h>
#include <switchyard/policy/bulkhead_policy.h>

#include <optional>

namespace switchyard {

struct BulkheadStatus {
    BulkheadKind kind = BulkheadKind::Semaphore;
    /// In force now.
    std::int64_t limit = 0;
    std::int64_t inside = 0;
    std::int64_t waiting = 0;
    /// The most that may wait.
    std::int64_t queue = 0;
    /// That have been started for submitted work.
    std::int64_t threads = 0;
    /// The latency without load, as an automatic limit has found it.
    Duration unloaded{};
};

/// The places that a policy allows, fixed or found from latency, and a thread for each. Thread-safe.
class Bulkhead {
public:
    /// Without a policy it has room for all. Throws `ConfigError` for values out of range.
    explicit Bulkhead(const std::optional<BulkheadPolicy>& policy = {}) { configure(policy); }

    /// An automatic limit opens 60% of its places to optional work, 90% to normal work and all to critical work.
    [[nodiscard]] bool tryAcquire(Tier priority = Tier::Normal) {
        return acquire({}, priority) == Semaphore::Answer::Acquired;
    }
    /// An automatic limit learns from how the call went.
    void release(Outcome outcome, Duration took, TimePoint now) noexcept {
        learn(outcome, took, now);
        places_.release();
    }

    /// Calls inside stay, and what has been learnt is kept. Every lease must be settled.
    void configure(const std::optional<BulkheadPolicy>& policy);
    [[nodiscard]] BulkheadStatus status() const;

    // The rest is for the guard.

    struct Terms {
        BulkheadKind kind = BulkheadKind::Semaphore;
        Duration maxWait{};
        int queue = 0;
    };

    [[nodiscard]] Terms terms() const noexcept;
    [[nodiscard]] Semaphore::Answer acquire(Semaphore::Request request, Tier priority);
    void learn(Outcome outcome, Duration took, TimePoint now) noexcept;
    [[nodiscard]] Semaphore& places() noexcept { return places_; }
    /// Its queue has no bound of its own, since only work that has a place is posted.
    [[nodiscard]] ThreadPool& threads();

private:
    Semaphore places_;
    /// Taken before the semaphore's own.
    mutable SpinLock lock_;
    Terms terms_;
    int mostThreads_ = 0;
    std::optional<AdaptiveLimit> adaptive_;
    std::unique_ptr<ThreadPool> threads_;
};

}  // namespace switchyard
