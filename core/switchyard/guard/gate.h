#pragma once

#include <switchyard/base/clock.h>
#include <switchyard/bulkhead/semaphore.h>
#include <switchyard/guard/admission.h>
#include <switchyard/guard/in_flight.h>
#include <switchyard/guard/report.h>
#include <switchyard/guard/runtime.h>
#include <switchyard/limit/limiter.h>
#include <switchyard/retry/retrier.h>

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

/// A breaker, a bulkhead, a retry budget and their counts. A resource has one, and one more for each further pool of
/// its route. Thread-safe.
class Gate {
public:
    Gate(Resource& resource, Runtime& runtime, Breaker::OnTransition onTransition);

    /// Never blocks. Returns null after filling in the setback.
    [[nodiscard]] Ticket* admit(const AdmissionRequest& request, Setback& setback);
    Outcome finish(Ticket& ticket, Outcome reported) noexcept;
    void countFallback();
    /// Counts an attempt that was given up while it waited.
    void countAbandoned();

    /// Counts attempts that are past their deadline, and follows the breaker's timers.
    /// Returns whether a later sweep could find more to do.
    bool sweep(TimePoint now);
    /// With the seconds finished before `now`, from `firstSecond` on.
    [[nodiscard]] GateReport report(TimePoint now, std::int64_t firstSecond);

    [[nodiscard]] Retrier& retrier() noexcept { return retrier_; }
    [[nodiscard]] PerCpu<Lane>& lanes() noexcept { return lanes_; }
    /// The caller holds every lane.
    void adopt(const std::shared_ptr<const ResourcePolicy>& policy, std::optional<BreakerState> forced, TimePoint now);
    void resizeRing(int size);

private:
    /// The caller holds the lane, and holds it again afterwards.
    void keepSecond(Lane& lane, TimePoint now);
    LimitDecision acquirePermits(Lane& lane, const AdmissionRequest& request, TimePoint now);
    bool acquirePlace(Lane& lane);
    void collect(TimePoint now);
    void recallPlaces();
    void count(Lane& lane, const Ticket& ticket, Outcome outcome, TimePoint now);

    Resource* resource_;
    Clock* clock_;
    PerCpu<Lane> lanes_;
    Breaker breaker_;
    Retrier retrier_;
    alignas(cacheLine) Semaphore bulkhead_;
    /// Taken before any lane.
    std::mutex meterMutex_;
    Meter meter_;
};

}  // namespace switchyard::detail
