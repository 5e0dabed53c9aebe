#pragma once

#include <switchyard/guard/attachment.h>
#include <switchyard/guard/gate.h>
#include <switchyard/guard/probe.h>
#include <switchyard/guard/resource_limit.h>
#include <switchyard/policy/rules.h>

namespace switchyard::detail {

/// The live state behind a `Guard`: its gates, and what they share. Thread-safe.
class Resource : public std::enable_shared_from_this<Resource> {
public:
    /// It must be configured before use. It lives until the last owner and the last attempt in flight are gone.
    /// Attempts are counted in their lanes rather than by the pointer, whose count every processor would fight over.
    [[nodiscard]] static std::shared_ptr<Resource> make(std::string name, std::shared_ptr<Runtime> runtime);

    [[nodiscard]] const std::string& name() const noexcept { return name_; }
    [[nodiscard]] Runtime& runtime() const noexcept { return *runtime_; }
    [[nodiscard]] Clock& clock() const noexcept { return *runtime_->clock; }
    [[nodiscard]] ResourceLimit& limit() noexcept { return limit_; }
    [[nodiscard]] std::shared_ptr<const ResourcePolicy> policy();

    [[nodiscard]] bool refusesAsDegraded() const noexcept { return has(ByHand | Aside); }
    [[nodiscard]] bool degradedByHand() const noexcept { return has(ByHand); }
    [[nodiscard]] bool isObserving() const noexcept { return has(Observing); }
    /// Also while its breaker or a block refuses every call.
    [[nodiscard]] bool degraded() noexcept;
    /// An empty name brings it back.
    void stepAsideFor(const std::string& other);

    /// For calls with no route, and for the pool that was the stable one when the route was bound.
    [[nodiscard]] Gate& mainGate() noexcept { return mainGate_; }
    [[nodiscard]] Breaker& stableBreaker() const noexcept { return stableGate_.load()->breaker(); }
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

    /// Loses no state. `shared` is the bulkhead that the policy names, if it names one.
    void configure(const Rules& rules, std::shared_ptr<Bulkhead> shared);
    [[nodiscard]] std::shared_ptr<Bulkhead> lendBulkhead();
    /// An empty one removes it.
    void setProbe(ProbeFunction probe);
    void resetBreakers(const std::string& cause);

    void attach(std::weak_ptr<Attachment> attachment);
    [[nodiscard]] std::vector<std::shared_ptr<Attachment>> attachments();
    /// Fills in the subject.
    void raise(Event event);

    /// Counts hung attempts, follows timers, starts probes and logs the ring.
    void sweep(TimePoint now);
    [[nodiscard]] ResourceReport report(TimePoint now, std::int64_t firstSecond);
    [[nodiscard]] Counts totals(TimePoint now);

private:
    enum Flag : std::uint8_t { ByHand = 1, Aside = 2, Observing = 4, NotDegradable = 8 };

    using Pools = ByName<Gate*>;

    Resource(std::string name, std::shared_ptr<Runtime> runtime);
    ~Resource() = default;

    [[nodiscard]] bool has(unsigned flags) const noexcept {
        return (flags_.load(std::memory_order_relaxed) & flags) != 0;
    }
    /// The caller holds the mutex, for these seven.
    void set(Flag flag, bool value) noexcept;
    void publishRules();
    void settlePermits();
    void followBlock(TimePoint now);
    /// Raises again what is going on, since it now affects calls, or no longer does.
    void restate();
    void followProbe();
    void startProbe(Gate& gate, const std::string& pool, TimePoint now);

    void orphan() noexcept;
    void raiseTransition(const std::string& pool, BreakerState state, const std::string& cause);

    Gate mainGate_;
    std::atomic<unsigned> flags_{0};
    std::atomic<bool> listedForSweep_{false};
    std::atomic<unsigned> fallbackUse_{0};
    std::string name_;
    std::shared_ptr<Runtime> runtime_;
    ResourceLimit limit_;

    /// Taken before any meter or lane.
    alignas(cacheLine) std::mutex mutex_;
    GateRules rules_;
    std::string route_;
    ByName<std::unique_ptr<Gate>> poolGates_;
    std::vector<Gate*> gates_{&mainGate_};
    /// Those that the route has now.
    Pools pools_;
    std::atomic<Gate*> stableGate_{&mainGate_};
    std::int64_t loggedSecond_ = 0;
    std::string asideFor_;
    bool blockAnnounced_ = false;
    std::shared_ptr<const ProbeFunction> probe_;
    std::atomic<std::size_t> probesRunning_{0};
    std::vector<std::weak_ptr<Attachment>> attachments_;
    /// Written while holding the mutex and this lock, so either is enough to read it.
    std::string mainPool_;
    SpinLock mainPoolLock_;
    std::atomic<std::uint64_t> orphanedAttempts_{1};
};

}  // namespace switchyard::detail
