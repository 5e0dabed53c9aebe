#include <switchyard/guard/gate.h>
#include <switchyard/guard/place_wait.h>
#include <switchyard/guard/resource.h>

namespace switchyard::detail {
namespace {

/// Null if the call does not wait.
std::shared_ptr<PlaceWait> planWait(Bulkhead& bulkhead, const Admission& admission, const ResourcePolicy& policy,
                                    TimePoint now) {
    const Bulkhead::Terms terms = bulkhead.terms();
    if (admission.patience == Patience::None || policy.observeOnly) {
        return nullptr;
    }
    TimePoint until = admission.deadline;
    Outcome ifLate = Outcome::TimedOut;
    if (terms.maxWait > Duration::zero()) {
        ifLate = now + terms.maxWait < until ? Outcome::BulkheadFull : ifLate;
        until = std::min(until, now + terms.maxWait);
    } else if (terms.kind != BulkheadKind::Threads || admission.patience != Patience::Submitted) {
        return nullptr;
    } else if (policy.timeout) {
        until = std::min(until, now + *policy.timeout);
    }
    return std::make_shared<PlaceWait>(bulkhead, admission.sleeper, until, ifLate);
}

}  // namespace

constinit thread_local const Ticket* enclosingAttempt = nullptr;

void Admission::inherit(const Ticket& outer) noexcept {
    if (outer.deadline < deadline) {
        deadline = outer.deadline;
        fairUntil = outer.squeezed ? TimePoint::min() : deadline - ((deadline - outer.start) / 4);
    }
}

[[gnu::always_inline]] inline Ticket* Gate::issue(const Entry& entry, Breaker::Pass pass, Bulkhead* bulkhead) {
    const std::optional<Duration>& timeout = entry.lane.policy->timeout;
    const TimePoint given = entry.admission.deadline;
    const TimePoint deadline = timeout ? std::min(given, entry.now + *timeout) : given;
    Ticket& ticket = entry.lane.inFlight.add(entry.lane);
    ticket.start = entry.now;
    ticket.deadline = deadline;
    ticket.pass = pass;
    ticket.bulkhead = bulkhead;
    ticket.squeezed = entry.now > entry.admission.fairUntil && deadline == given;
    if (deadline != never) {
        resource_->needSweep();
    }
    return &ticket;
}

// It holds no place and is no evidence, so the patterns go on as if it had been refused.
Ticket* Gate::letThrough(const Entry& entry, Outcome outcome) {
    ++entry.lane.tally.counts.wouldReject;
    wouldReject_.at(static_cast<std::size_t>(outcome)).fetch_add(1, std::memory_order_relaxed);
    return issue(entry, {}, nullptr);
}

[[gnu::always_inline]] inline Ticket* Gate::refuse(const Entry& entry, Outcome outcome, Duration retryAfter) {
    if (entry.lane.policy->observeOnly && !resource_->degradedByHand() && !forcedOpen_ &&
        entry.now < entry.admission.deadline) [[unlikely]] {
        return letThrough(Entry{entry}, outcome);
    }
    ++entry.lane.tally.counts[outcome];
    entry.setback.emplace<Rejection>(outcome, retryAfter);
    return nullptr;
}

Ticket* Gate::admit(Admission& admission, Setback& setback) {
    Lane& lane = lanes_.at(currentCpu());
    const TimePoint now = readClock();
    const std::scoped_lock lock{lane.lock};
    keepSecond(lane, now);
    if (admission.isRetry) [[unlikely]] {
        ++lane.tally.counts.retries;
    }
    if (resource_->refusesAsDegraded()) [[unlikely]] {
        return refuse({lane, admission, setback, now}, Outcome::Degraded);
    }
    if (now >= admission.deadline) [[unlikely]] {
        return refuse({lane, admission, setback, now}, Outcome::TimedOut);
    }
    const Breaker::Pass pass = breaker_.tryAcquire(now);
    if (!pass) [[unlikely]] {
        return refuse({lane, admission, setback, now}, Outcome::ShortCircuited, breaker_.retryAfter(now));
    }
    if (admission.paid) [[unlikely]] {
        return admitToBulkhead({lane, admission, setback, now}, pass);
    }
    if (lane.policy->limit && !lane.permits.trySpend(now, admission.options->cost)) [[unlikely]] {
        return admitPastLimit({lane, admission, setback, now}, pass);
    }
    if (!lane.places.tryTake()) [[unlikely]] {
        return admitToBulkhead({lane, admission, setback, now}, pass);
    }
    return issue({lane, admission, setback, now}, pass, bulkhead_);
}

Ticket* Gate::admitPastLimit(const Entry& entry, Breaker::Pass pass) {
    const Admission& admission = entry.admission;
    const Duration patience =
        admission.patience == Patience::None ? Duration::zero() : admission.deadline - entry.now - Duration{1};
    const auto ask = [&] {
        return resource_->limit().acquire(entry.lane.permits, *admission.options, entry.now, patience);
    };
    LimitDecision decision = ask();
    for (; decision.kind == LimitDecision::Kind::RecallLeases; decision = ask()) {
        const Unlocked meanwhile{entry.lane};
        resource_->recallPermits();
    }
    if (decision || (decision.kind == LimitDecision::Kind::Reserved && entry.lane.policy->observeOnly)) {
        return entry.lane.places.tryTake() ? issue(entry, pass, bulkhead_) : admitToBulkhead(entry, pass);
    }
    breaker_.record(pass, Outcome::RateLimited, entry.now);
    if (decision.kind == LimitDecision::Kind::Reserved) {
        entry.setback.emplace<Wait>(entry.now + decision.wait);
        return nullptr;
    }
    if (decision.startsBlock) {
        resource_->needSweep();
    }
    return refuse(entry, Outcome::RateLimited, decision.wait);
}

Ticket* Gate::admitToBulkhead(const Entry& entry, Breaker::Pass pass) {
    Admission& admission = entry.admission;
    if (admission.place) {
        admission.place->served = true;
        return issue(entry, pass, admission.place->bulkhead);
    }
    std::shared_ptr<PlaceWait> wait;
    while (!entry.lane.places.tryTake()) {
        const Semaphore::Answer answer =
            bulkhead_->acquire({.lease = leasesPlaces_ ? &entry.lane.places : nullptr, .waiter = wait},
                               admission.options->priority.value_or(entry.lane.policy->tier));
        if (answer == Semaphore::Answer::Acquired) {
            break;
        }
        if (answer == Semaphore::Answer::RecallLeases) {
            wait.reset();
            const Unlocked meanwhile{entry.lane};
            recallPlaces();
            continue;
        }
        if (answer == Semaphore::Answer::Full && !wait) {
            wait = planWait(*bulkhead_, admission, *entry.lane.policy, entry.now);
            if (wait) {
                continue;
            }
        }
        breaker_.record(pass, Outcome::BulkheadFull, entry.now);
        if (answer == Semaphore::Answer::Full) {
            return refuse(entry, Outcome::BulkheadFull);
        }
        entry.setback.emplace<Wait>(wait->until);
        admission.place = std::move(wait);
        return nullptr;
    }
    return issue(entry, pass, bulkhead_);
}

Ticket* Gate::admitFromQueue(Admission& admission, Setback& setback) {
    const std::shared_ptr<PlaceWait> wait = admission.place;
    const bool hasPlace = wait->bulkhead->places().leave(*wait);
    const TimePoint now = clock_->now();
    Ticket* ticket = nullptr;
    if (hasPlace && (now < wait->until || wait->ifLate != Outcome::TimedOut)) {
        ticket = admit(admission, setback);
    } else {
        Lane& lane = lanes_.at(currentCpu());
        const std::scoped_lock lock{lane.lock};
        keepSecond(lane, now);
        ticket = refuse({lane, admission, setback, now}, wait->ifLate);
    }
    admission.place.reset();
    if (hasPlace && !wait->served) {
        wait->bulkhead->places().release();
    }
    return ticket;
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a bad policy makes a limiter throw, and this one is in force
void Gate::abandon(Admission& admission, TimePoint waitsUntil) noexcept {
    const std::shared_ptr<PlaceWait> wait = std::move(admission.place);
    if (wait && wait->bulkhead->places().leave(*wait)) {
        wait->bulkhead->places().release();
    }
    Lane& lane = lanes_.at(currentCpu());
    const std::scoped_lock lock{lane.lock};
    keepSecond(lane, clock_->now());
    if (!wait) {
        resource_->limit().cancel(admission.options->key, waitsUntil);
    }
    ++lane.tally.counts[Outcome::Ignored];
}

void Gate::recallPlaces() {
    for (Lane& lane : lanes_) {
        const std::scoped_lock lock{lane.lock};
        ownBulkhead_->places().settle(lane.places);
    }
}

}  // namespace switchyard::detail
