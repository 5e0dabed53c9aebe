#pragma once

#include <switchyard/guard/gate.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/policy/rules.h>

namespace switchyard::detail {

/// The live state behind a `Guard`: its gates, and what they share. Thread-safe.
class Resource {
public:
    /// It lives until the last owner and the last attempt in flight are gone. Attempts are counted in their lanes
    /// rather than by the pointer, whose count every processor would fight over.
    [[nodiscard]] static std::shared_ptr<Resource> make(std::string name, std::shared_ptr<Runtime> runtime,
                                                        const Rules& rules);

    [[nodiscard]] const std::string& name() const noexcept { return name_; }
    [[nodiscard]] Clock& clock() const noexcept { return *runtime_->clock; }
    [[nodiscard]] bool degraded() const noexcept { return degraded_.load(std::memory_order_relaxed); }
    [[nodiscard]] Limiter& limiter() noexcept { return limiter_; }

    /// For calls with no route, and for the route's stable pool.
    [[nodiscard]] Gate& mainGate() noexcept { return mainGate_; }
    /// Gives each pool a gate. Throws `ConfigError` if the resource already follows another route.
    void bindRoute(const std::string& route, const RoutePolicy& policy);
    /// The pool must have been bound. Gates are never removed.
    [[nodiscard]] Gate& gateFor(std::string_view pool);

    void noteFallbackUse(FallbackUse use) noexcept {
        const auto bit = static_cast<unsigned>(use);
        if ((fallbackUse_.load(std::memory_order_relaxed) & bit) == 0) [[unlikely]] {
            fallbackUse_.fetch_or(bit, std::memory_order_relaxed);
        }
    }

    /// An attempt calls this under its lane's lock, so either the next sweep finds it or this finds the flag cleared.
    void needSweep() {
        if (!listedForSweep_.load(std::memory_order_relaxed) && !listedForSweep_.exchange(true)) [[unlikely]] {
            runtime_->toSweep.add(*this);
        }
    }

    /// The caller holds no lane.
    void recallPermits();
    void releaseOrphan() noexcept;

    /// Loses no state.
    void configure(const Rules& rules);
    /// Counts hung attempts, follows timers and logs the ring.
    void sweep(TimePoint now);
    [[nodiscard]] ResourceReport report(TimePoint now, std::int64_t firstSecond);

private:
    Resource(std::string name, std::shared_ptr<Runtime> runtime);
    ~Resource() = default;

    void orphan() noexcept;
    void publishPolicy();
    void raiseTransition(const std::string& pool, BreakerState state, const std::string& cause);

    Limiter limiter_;
    Gate mainGate_;
    std::atomic<bool> degraded_{false};
    std::atomic<bool> listedForSweep_{false};
    std::atomic<unsigned> fallbackUse_{0};
    std::string name_;
    std::shared_ptr<Runtime> runtime_;

    /// Taken before any meter or lane.
    alignas(cacheLine) std::mutex mutex_;
    std::shared_ptr<const ResourcePolicy> policy_;
    std::optional<BreakerState> forced_;
    std::string route_;
    ByName<std::unique_ptr<Gate>> poolGates_;
    std::vector<Gate*> gates_{&mainGate_};
    std::int64_t loggedSecond_ = 0;
    /// Written while holding the mutex and this lock, so either is enough to read it.
    std::string stablePool_;
    SpinLock stablePoolLock_;
    std::atomic<std::uint64_t> orphanedAttempts_{1};
};

}  // namespace switchyard::detail
