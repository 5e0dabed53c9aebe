#include <switchyard/guard/gate.h>

#include <switchyard/guard/resource.h>

namespace switchyard::detail {

namespace {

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

}  // namespace

Gate::Gate(Resource& resource, Runtime& runtime, Breaker::OnTransition onTransition)
    : resource_{&resource},
      clock_{runtime.clock.get()},
      breaker_{std::nullopt, std::move(onTransition)},
      retrier_{runtime.random},
      meter_{clock_->secondOf(clock_->now())} {
    std::uint32_t cpu = 0;
    for (Lane& lane : lanes_) {
        lane.cpu = cpu++;
        lane.gate = this;
        lane.secondEnd = clock_->startOf(meter_.second() + 1);
    }
}

// The first call of each second finishes the previous one for all lanes, so no thread has to.
inline void Gate::keepSecond(Lane& lane, TimePoint now) {
    if (now >= lane.secondEnd) [[unlikely]] {
        const Unlocked meanwhile{lane};
        collect(now);
    }
}

inline LimitDecision Gate::acquirePermits(Lane& lane, const AdmissionRequest& request, TimePoint now) {
    const Duration patience = request.mayWait ? request.deadline - now - Duration{1} : Duration::zero();
    while (true) {
        const LimitDecision decision = resource_->limiter().acquire(lane.permits, now, request.cost, patience);
        if (decision.kind != LimitDecision::Kind::RecallLeases) [[likely]] {
            return decision;
        }
        const Unlocked meanwhile{lane};
        resource_->recallPermits();
    }
}

inline bool Gate::acquirePlace(Lane& lane) {
    while (true) {
        const Semaphore::Answer answer = bulkhead_.tryAcquire(lane.places);
        if (answer != Semaphore::Answer::RecallLeases) [[likely]] {
            return answer == Semaphore::Answer::Acquired;
        }
        const Unlocked meanwhile{lane};
        recallPlaces();
    }
}

Ticket* Gate::admit(const AdmissionRequest& request, Setback& setback) {
    Lane& lane = lanes_.at(currentCpu());
    const TimePoint now = clock_->now();
    const std::scoped_lock lock{lane.lock};
    keepSecond(lane, now);
    if (request.isRetry) [[unlikely]] {
        ++lane.tally.counts.retries;
    }
    const auto reject = [&lane, &setback](Outcome outcome, Duration retryAfter = {}) {
        ++lane.tally.counts[outcome];
        setback.emplace<Rejection>(outcome, retryAfter);
        return nullptr;
    };

    if (resource_->degraded()) [[unlikely]] {
        return reject(Outcome::Degraded);
    }
    if (now >= request.deadline) [[unlikely]] {
        return reject(Outcome::TimedOut);
    }
    const Breaker::Pass pass = breaker_.tryAcquire(now);
    if (!pass) [[unlikely]] {
        return reject(Outcome::ShortCircuited, breaker_.retryAfter(now));
    }
    if (const LimitDecision limit = request.paid ? LimitDecision{} : acquirePermits(lane, request, now); !limit)
        [[unlikely]] {
        breaker_.record(pass, Outcome::RateLimited, now);
        if (limit.kind == LimitDecision::Kind::Refused) {
            return reject(Outcome::RateLimited, limit.wait);
        }
        setback.emplace<Wait>(now + limit.wait);
        return nullptr;
    }
    if (!acquirePlace(lane)) [[unlikely]] {
        breaker_.record(pass, Outcome::BulkheadFull, now);
        return reject(Outcome::BulkheadFull);
    }

    const std::optional<Duration>& timeout = lane.policy->timeout;
    Ticket& ticket = lane.inFlight.add(lane);
    ticket.start = now;
    ticket.deadline = timeout ? std::min(request.deadline, now + *timeout) : request.deadline;
    ticket.pass = pass;
    if (ticket.deadline != never) {
        resource_->needSweep();
    }
    return &ticket;
}

inline void Gate::count(Lane& lane, const Ticket& ticket, Outcome outcome, TimePoint now) {
    lane.tally.record(outcome, std::min(now, ticket.deadline) - ticket.start);
    breaker_.recordAsOwnerOf(lane.cpu, ticket.pass, outcome, now);
}

inline Outcome Gate::finish(Ticket& ticket, Outcome reported) noexcept {
    Lane& lane = *ticket.lane;
    const TimePoint now = clock_->now();
    lane.lock.lock();
    keepSecond(lane, now);
    const Outcome outcome = ticket.overdue || now > ticket.deadline ? Outcome::TimedOut : reported;
    if (!ticket.overdue) [[likely]] {
        count(lane, ticket, outcome, now);
    }
    lane.inFlight.remove(ticket);
    bulkhead_.release(lane.places);
    Resource* const orphan = lane.orphaned ? resource_ : nullptr;
    lane.lock.unlock();
    if (orphan != nullptr) [[unlikely]] {
        orphan->releaseOrphan();
    }
    return outcome;
}

Outcome finish(Ticket& ticket, Outcome reported) noexcept { return ticket.lane->gate->finish(ticket, reported); }

TimePoint deadlineOf(const Ticket& ticket) noexcept { return ticket.deadline; }

void Gate::countFallback() {
    Lane& lane = lanes_.at(currentCpu());
    const std::scoped_lock lock{lane.lock};
    ++lane.tally.counts.fallbacks;
}

void Gate::countAbandoned() {
    Lane& lane = lanes_.at(currentCpu());
    const std::scoped_lock lock{lane.lock};
    keepSecond(lane, clock_->now());
    ++lane.tally.counts[Outcome::Ignored];
}

// A thread that read the clock just before the edge and counts just after it lands in the new second.
void Gate::collect(TimePoint now) {
    const std::scoped_lock meterLock{meterMutex_};
    const std::int64_t second = std::max(meter_.second(), clock_->secondOf(now));
    for (Lane& lane : lanes_) {
        const std::scoped_lock lock{lane.lock};
        meter_.drain(lane.tally);
        lane.secondEnd = clock_->startOf(second + 1);
    }
    meter_.advanceTo(second);
}

void Gate::recallPlaces() {
    for (Lane& lane : lanes_) {
        const std::scoped_lock lock{lane.lock};
        bulkhead_.settle(lane.places);
    }
}

bool Gate::sweep(TimePoint now) {
    bool pending = false;
    for (Lane& lane : lanes_) {
        const std::scoped_lock lock{lane.lock};
        keepSecond(lane, now);
        pending |=
            lane.inFlight.markOverdue(now, [&](const Ticket& ticket) { count(lane, ticket, Outcome::TimedOut, now); });
    }
    return breaker_.advance(now) != BreakerState::Closed || pending;
}

GateReport Gate::report(TimePoint now, std::int64_t firstSecond) {
    sweep(now);
    collect(now);
    GateReport report{.breaker = breaker_.status(now), .meter = {}};
    for (Lane& lane : lanes_) {
        const std::scoped_lock lock{lane.lock};
        report.inFlight += lane.inFlight.size();
    }
    const std::scoped_lock meterLock{meterMutex_};
    report.meter = meter_.read(firstSecond, clock_->secondOf(now));
    return report;
}

void Gate::adopt(const std::shared_ptr<const ResourcePolicy>& policy, std::optional<BreakerState> forced,
                 TimePoint now) {
    for (Lane& lane : lanes_) {
        bulkhead_.settle(lane.places);
        lane.policy = policy;
    }
    const ResourcePolicy& adopted = *policy;
    bulkhead_.setLimit(adopted.bulkhead ? adopted.bulkhead->concurrency : Semaphore::unlimited);
    std::optional<BreakerPolicy> breaker = adopted.breaker;
    if (breaker) {
        breaker->probeTimeout = std::max(breaker->probeTimeout, adopted.timeout.value_or(Duration::zero()));
    }
    breaker_.configure(breaker, forced, now);
    retrier_.configure(adopted.retry);
}

void Gate::resizeRing(int size) {
    const std::scoped_lock meterLock{meterMutex_};
    meter_.resizeRing(static_cast<std::size_t>(size));
}

}  // namespace switchyard::detail
