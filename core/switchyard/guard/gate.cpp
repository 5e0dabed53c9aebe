#include <switchyard/guard/gate.h>

#include <switchyard/guard/resource.h>

namespace switchyard::detail {

Gate::Gate(Resource& resource, Runtime& runtime, Breaker::OnTransition onTransition)
    : resource_{&resource},
      clock_{runtime.clock.get()},
      breaker_{std::nullopt, std::move(onTransition), static_cast<std::uint32_t>(runtime.random.upTo(UINT32_MAX))},
      retrier_{runtime.random},
      meter_{clock_->secondOf(clock_->now())} {
    std::uint32_t cpu = 0;
    for (Lane& lane : lanes_) {
        lane.cpu = cpu++;
        lane.gate = this;
        lane.secondEnd = clock_->startOf(meter_.second() + 1);
    }
}

[[gnu::always_inline]] inline void Gate::count(Lane& lane, const Ticket& ticket, Outcome outcome, TimePoint now,
                                               const FaultDetail* detail) {
    const Duration took = std::min(now, ticket.deadline) - ticket.start;
    lane.tally.record(outcome, took);
    const bool slow = breaker_.isSlow(took);
    if (outcome != Outcome::Ok || slow || !breaker_.tryCountAsOwnerOf(lane.cpu, ticket.pass, now)) [[unlikely]] {
        lane.tally.counts.slow += slow ? 1 : 0;
        const bool excused =
            (outcome == Outcome::TimedOut && ticket.squeezed) || (detail != nullptr && detail->excused);
        breaker_.judge(ticket.pass,
                       {excused ? Outcome::Ignored : outcome, took, detail != nullptr ? *detail : FaultDetail{}}, now);
    }
    if (!leasesPlaces_ && ticket.bulkhead != nullptr) [[unlikely]] {
        ticket.bulkhead->learn(outcome, took, now);
    }
}

inline void Gate::unlockAfterFinish(Lane& lane) noexcept {
    Resource* const orphan = lane.orphaned ? resource_ : nullptr;
    lane.lock.unlock();
    if (orphan != nullptr) [[unlikely]] {
        orphan->releaseOrphan();
    }
}

// The place is handed over while the lane still keeps this gate alive, and its new owner is woken afterwards.
[[gnu::noinline]] void Gate::leaveBulkhead(Lane& lane, Bulkhead* bulkhead) noexcept {
    const Semaphore::Granted next = bulkhead != nullptr ? bulkhead->places().handOver() : Semaphore::Granted{};
    unlockAfterFinish(lane);
}

inline Outcome Gate::finish(Ticket& ticket, Outcome reported, const FaultDetail* detail) noexcept {
    Lane& lane = *ticket.lane;
    const TimePoint now = readClock();
    lane.lock.lock();
    keepSecond(lane, now);
    const Outcome outcome = ticket.overdue || now >= ticket.deadline ? Outcome::TimedOut : reported;
    if (!ticket.overdue) [[likely]] {
        count(lane, ticket, outcome, now, detail);
    }
    lane.inFlight.remove(ticket);
    if (ticket.bulkhead == bulkhead_ && lane.places.tryKeep()) [[likely]] {
        unlockAfterFinish(lane);
    } else {
        leaveBulkhead(lane, ticket.bulkhead);
    }
    return outcome;
}

Outcome finish(Ticket& ticket, Outcome reported, const FaultDetail* detail) noexcept {
    return ticket.lane->gate->finish(ticket, reported, detail);
}

TimePoint deadlineOf(const Ticket& ticket) noexcept { return ticket.deadline; }

void retime(Ticket& ticket, TimePoint start, TimePoint deadline) noexcept {
    ticket.lane->gate->retime(ticket, start, deadline);
}

void Gate::retime(Ticket& ticket, TimePoint start, TimePoint deadline) noexcept {
    const std::scoped_lock lock{ticket.lane->lock};
    if (!ticket.overdue) {
        ticket.start = start;
        ticket.deadline = deadline;
        resource_->needSweep();
    }
}

void forgoProbe(Ticket& ticket) noexcept { ticket.lane->gate->forgoProbe(ticket); }

void Gate::forgoProbe(Ticket& ticket) noexcept {
    const std::scoped_lock lock{ticket.lane->lock};
    if (!ticket.overdue) {
        breaker_.record(std::exchange(ticket.pass, {}), Outcome::Ignored, clock_->now());
    }
}

void Gate::countFallback() {
    Lane& lane = lanes_.at(currentCpu());
    const std::scoped_lock lock{lane.lock};
    ++lane.tally.counts.fallbacks;
}

Rejection Gate::refuseOutright(Outcome outcome) {
    Lane& lane = lanes_.at(currentCpu());
    const std::scoped_lock lock{lane.lock};
    keepSecond(lane, clock_->now());
    ++lane.tally.counts[outcome];
    return {outcome};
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

bool Gate::sweep(TimePoint now) {
    bool pending = false;
    for (Lane& lane : lanes_) {
        const std::scoped_lock lock{lane.lock};
        keepSecond(lane, now);
        pending |= lane.inFlight.markOverdue(
            now, [&](const Ticket& ticket) { count(lane, ticket, Outcome::TimedOut, now, nullptr); });
    }
    return breaker_.advance(now) != BreakerState::Closed || pending;
}

Counts Gate::totals(TimePoint now) {
    collect(now);
    const std::scoped_lock meterLock{meterMutex_};
    return meter_.totals();
}

GateReport Gate::report(TimePoint now, std::int64_t firstSecond) {
    sweep(now);
    collect(now);
    GateReport report{.breaker = breaker_.status(now)};
    const Bulkhead* bulkhead = nullptr;
    for (Lane& lane : lanes_) {
        const std::scoped_lock lock{lane.lock};
        report.inFlight += lane.inFlight.size();
        bulkhead = lane.policy->bulkhead ? bulkhead_ : nullptr;
        ownBulkhead_->places().settle(lane.places);
    }
    if (bulkhead != nullptr) {
        report.bulkhead = bulkhead->status();
    }
    if (retrier_.enabled()) {
        report.retry = retrier_.status(now);
    }
    std::ranges::copy(wouldReject_, report.wouldReject.begin());
    const std::scoped_lock meterLock{meterMutex_};
    report.meter = meter_.read(firstSecond, clock_->secondOf(now));
    return report;
}

void Gate::adopt(const GateRules& rules, TimePoint now) {
    for (Lane& lane : lanes_) {
        ownBulkhead_->places().settle(lane.places);
        lane.policy = rules.policy;
    }
    const ResourcePolicy& policy = *rules.policy;
    if (rules.sharedBulkhead) {
        bulkhead_ = borrowed_.insert(rules.sharedBulkhead).first->get();
    } else {
        bulkhead_ = ownBulkhead_.get();
        bulkhead_->configure(policy.bulkhead);
    }
    leasesPlaces_ = !rules.sharedBulkhead && !rules.lendsBulkhead && bulkhead_->terms().kind != BulkheadKind::Auto;
    forcedOpen_ = rules.forced == BreakerState::Open;
    std::optional<BreakerPolicy> breaker = policy.breaker;
    if (breaker) {
        breaker->probeTimeout = std::max(breaker->probeTimeout, policy.timeout.value_or(Duration::zero()));
        // With nothing to probe with, it would stay open for ever.
        breaker->recover = breaker->recover == Recovery::Probe && !rules.hasProbe ? Recovery::Trial : breaker->recover;
    }
    breaker_.configure(breaker, rules.forced, now);
    retrier_.configure(policy.retry);
}

void Gate::resizeRing(int size) {
    const std::scoped_lock meterLock{meterMutex_};
    meter_.resizeRing(static_cast<std::size_t>(size));
}

}  // namespace switchyard::detail
