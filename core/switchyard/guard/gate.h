#pragma once

#include <switchyard/base/cycle_timer.h>
#include <switchyard/bulkhead/bulkhead.h>
#include <switchyard/guard/admission.h>
#include <switchyard/guard/in_flight.h>
#include <switchyard/guard/report.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/limit/limiter.h>

namespace switchyard::detail {

/// One processor's share of a gate. An attempt takes its lock once to enter and once to finish, and in the usual
/// case writes nowhere else. A call never holds two lanes; whoever needs several takes them in order.
struct alignas(cacheLine) Lane {
    SpinLock lock;
    /// The resource has no owner left, and lives on for the attempts in flight.
    bool orphaned = false;
    std::uint32_t cpu = 0;
    Gate* gate = nullptr;
    TimePoint secondEnd;
    std::shared_ptr<const ResourcePolicy> policy;
    Semaphore::Lease places;
    InFlight inFlight;
    Limiter::Lease permits;
    LiveTally tally;
};

/// Lets go of a lane for a scope in which others are visited.
class Unlocked {
public:
    explicit Unlocked(Lane& lane) : lane_{&lane} { lane_->lock.unlock(); }
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;
    ~Unlocked() { lane_->lock.lock(); }

private:
    Lane* lane_;
};

/// What a resource's gates follow.
struct GateRules {
    std::shared_ptr<const ResourcePolicy> policy;
    std::optional<BreakerState> forced;
    /// Another resource's, where the policy names one.
    std::shared_ptr<Bulkhead> sharedBulkhead;
    /// Other resources use the main gate's bulkhead. They could not recall its leases, so it gives none.
    bool lendsBulkhead = false;
    bool hasProbe = false;
};

/// A breaker, a bulkhead, a retry budget and their counts. A resource has one, and one more for each further pool of
/// its route. Thread-safe.
class Gate {
public:
    Gate(Resource& resource, Runtime& runtime, Breaker::OnTransition onTransition);

    /// Never blocks. Returns null after filling in the setback.
    [[nodiscard]] Ticket* admit(Admission& admission, Setback& setback);
    /// The same for a call whose wait for a place is over.
    [[nodiscard]] Ticket* admitFromQueue(Admission& admission, Setback& setback);
    /// Gives back what a waiting call holds, and counts it as ignored.
    void abandon(Admission& admission, TimePoint waitsUntil) noexcept;

    Outcome finish(Ticket& ticket, Outcome reported, const FaultDetail* detail) noexcept;
    void forgoProbe(Ticket& ticket) noexcept;
    void retime(Ticket& ticket, TimePoint start, TimePoint deadline) noexcept;
    void countFallback();
    /// Counts a call that is refused for a reason of the route's.
    [[nodiscard]] Rejection refuseOutright(Outcome outcome);

    /// Counts attempts that are past their deadline, and follows the breaker's timers.
    /// Returns whether a later sweep could find more to do.
    bool sweep(TimePoint now);

    /// With the seconds finished before `now`, from `firstSecond` on.
    [[nodiscard]] GateReport report(TimePoint now, std::int64_t firstSecond);
    [[nodiscard]] Counts totals(TimePoint now);

    [[nodiscard]] Breaker& breaker() noexcept { return breaker_; }
    [[nodiscard]] Retrier& retrier() noexcept { return retrier_; }
    [[nodiscard]] PerCpu<Lane>& lanes() noexcept { return lanes_; }
    [[nodiscard]] const std::shared_ptr<Bulkhead>& ownBulkhead() const noexcept { return ownBulkhead_; }

    /// The caller holds every lane.
    void adopt(const GateRules& rules, TimePoint now);
    void resizeRing(int size);

private:
    [[nodiscard]] TimePoint readClock() const noexcept { return timer_ != nullptr ? timer_->now() : clock_->now(); }

    /// An attempt on its way in. Whoever has it holds the lane.
    struct Entry {
        Lane& lane;
        Admission& admission;
        Setback& setback;
        TimePoint now;
    };

    /// The first call of each second finishes the previous one for all lanes, so no thread has to.
    /// The caller holds the lane, and holds it again afterwards.
    void keepSecond(Lane& lane, TimePoint now) {
        if (now >= lane.secondEnd) [[unlikely]] {
            const Unlocked meanwhile{lane};
            collect(now);
        }
    }

    Ticket* admitPastLimit(const Entry& entry, Breaker::Pass pass);
    Ticket* admitToBulkhead(const Entry& entry, Breaker::Pass pass);
    Ticket* issue(const Entry& entry, Breaker::Pass pass, Bulkhead* bulkhead);
    Ticket* refuse(const Entry& entry, Outcome outcome, Duration retryAfter = {});
    Ticket* letThrough(const Entry& entry, Outcome outcome);
    void recallPlaces();

    void count(Lane& lane, const Ticket& ticket, Outcome outcome, TimePoint now, const FaultDetail* detail);
    void leaveBulkhead(Lane& lane, Bulkhead* bulkhead) noexcept;
    void unlockAfterFinish(Lane& lane) noexcept;
    void collect(TimePoint now);

    Resource* resource_;
    Clock* clock_;
    CycleTimer* timer_ = clock_->cycleTimer();
    std::shared_ptr<Bulkhead> ownBulkhead_ = std::make_shared<Bulkhead>();
    // Written with every lane held, so one is enough to read them.
    Bulkhead* bulkhead_ = ownBulkhead_.get();
    bool leasesPlaces_ = true;
    bool forcedOpen_ = false;
    PerCpu<Lane> lanes_;
    Breaker breaker_;
    Retrier retrier_;
    /// All it has ever shared, since attempts and waiters may still be in them.
    std::set<std::shared_ptr<Bulkhead>> borrowed_;
    std::array<std::atomic<std::uint64_t>, outcomeCount> wouldReject_{};

    /// Taken before any lane.
    std::mutex meterMutex_;
    Meter meter_;
};

}  // namespace switchyard::detail
