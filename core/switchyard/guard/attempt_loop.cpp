#include <switchyard/guard/attempt_loop.h>

#include <switchyard/guard/place_wait.h>
#include <switchyard/guard/resource.h>

namespace switchyard::detail {

Gate& AttemptLoop::gate() const noexcept {
    return itinerary_ != nullptr ? *itinerary_->place.gate : resource_->mainGate();
}

TimePoint AttemptLoop::now() const noexcept { return resource_->clock().now(); }

ThreadPool& AttemptLoop::threads() const {
    return ticket_->bulkhead != nullptr ? ticket_->bulkhead->threads() : resource_->runtime().spareThreads;
}

bool AttemptLoop::isProbe() const noexcept { return ticket_->pass.isProbe(); }

AttemptLoop::Pause AttemptLoop::pause() noexcept {
    const Pause paused{now(), ticket_->deadline};
    retime(*ticket_, ticket_->start, never);
    return paused;
}

void AttemptLoop::unpause(const Pause& pause) noexcept {
    const Duration gap = now() - pause.since;
    retime(*ticket_, ticket_->start + gap, pause.deadline == never ? never : pause.deadline + gap);
}

inline AttemptLoop::Step AttemptLoop::begin(Ticket* ticket) noexcept {
    if (itinerary_ != nullptr) {
        itinerary_->countCall();
        itinerary_->depart(ticket->start);
    }
    ticket_ = ticket;
    stage_ = Stage::Running;
    ++attempts_;
    return Step::Run;
}

AttemptLoop::Step AttemptLoop::next() {
    if (stage_ != Stage::Fresh) [[unlikely]] {
        return resume();
    }
    resource_->noteFallbackUse(hasFallback_ ? FallbackUse::Always : FallbackUse::Never);
    if (itinerary_ != nullptr && !itinerary_->findPool()) [[unlikely]] {
        Setback drained{gate().refuseOutright(Outcome::ShortCircuited)};
        return afterSetback(drained);
    }
    if (admission_.options->idempotent && gate().retrier().enabled()) {
        gate().retrier().noteCall(now());
    }
    Setback setback;
    Ticket* ticket = gate().admit(admission_, setback);
    return ticket != nullptr ? begin(ticket) : afterSetback(setback);
}

AttemptLoop::Step AttemptLoop::resume() {
    if (stage_ == Stage::Failed) {
        return decideRetry();
    }
    const auto& place = admission_.place;
    if (now() < alarm_.when && !(place && place->bulkhead->places().hasPlace(*place))) {
        return sleepUntil(alarm_.when, stage_);
    }
    disarm();
    admission_.paid = stage_ == Stage::Waiting;
    admission_.isRetry = stage_ == Stage::BackingOff;
    return admitAgain();
}

AttemptLoop::Step AttemptLoop::admitAgain() {
    Setback setback;
    Ticket* ticket = admission_.place ? gate().admitFromQueue(admission_, setback) : gate().admit(admission_, setback);
    return ticket != nullptr ? begin(ticket) : afterSetback(setback);
}

AttemptLoop::Step AttemptLoop::afterSetback(Setback& setback) {
    if (const auto* refusal = std::get_if<Rejection>(&setback);
        refusal != nullptr && itinerary_ != nullptr &&
        (refusal->outcome == Outcome::ShortCircuited || refusal->outcome == Outcome::BulkheadFull) &&
        itinerary_->leavePool()) {
        admission_.paid = admission_.paid || refusal->outcome == Outcome::BulkheadFull;
        admission_.isRetry = false;
        if (Ticket* ticket = gate().admit(admission_, setback)) {
            return begin(ticket);
        }
    }
    if (const auto* wait = std::get_if<Wait>(&setback)) {
        if (const TimePoint from = now(); admission_.deadline != never) {
            admission_.fairUntil = std::min(admission_.fairUntil, from + ((admission_.deadline - from) / 4));
        }
        return sleepUntil(wait->until, Stage::Waiting);
    }
    if (itinerary_ != nullptr) {
        itinerary_->countCall();
    }
    if (!failure_) {
        const auto& rejection = std::get<Rejection>(setback);
        failure_.emplace(rejection.outcome, rejection.retryAfter);
    }
    stage_ = Stage::Over;
    return Step::GiveUp;
}

// A request that kills whatever takes it must not go round the pool, so one that was cut off fails over only once.
bool AttemptLoop::mayFailOver() {
    if (itinerary_ == nullptr || !failure_ || now() >= admission_.deadline) {
        return false;
    }
    const bool idempotent = admission_.options->idempotent;
    return (progress_ == Progress::NotSent || (idempotent && failure_->cause != Cause::Unknown) ||
            (idempotent && progress_ == Progress::CutOff && !std::exchange(wasCutOff_, true))) &&
           itinerary_->moveOn();
}

AttemptLoop::Step AttemptLoop::decideRetry() {
    stage_ = Stage::Over;
    if (!failure_ || !isFault(failure_->outcome) || progress_ == Progress::Spent) {
        return Step::GiveUp;
    }
    const Duration pauseAsked = failure_->retryAfter;
    if (mayFailOver()) {
        admission_.paid = admission_.isRetry = true;
        return admitAgain();
    }
    const bool waits = admission_.patience != Patience::None;
    if ((!admission_.options->idempotent && progress_ != Progress::NotSent) ||
        (!waits && pauseAsked > Duration::zero())) {
        return Step::GiveUp;
    }
    const auto start = gate().retrier().planRetry(attempts_, now(), admission_.deadline, pauseAsked);
    if (!start) {
        return Step::GiveUp;
    }

    admission_.paid = false;
    admission_.isRetry = true;
    return waits ? sleepUntil(*start, Stage::BackingOff) : admitAgain();
}

AttemptLoop::Step AttemptLoop::sleepUntil(TimePoint when, Stage stage) {
    disarm();
    stage_ = stage;
    alarm_.when = when;
    if (admission_.sleeper != nullptr && when != never) {
        alarm_ = resource_->runtime().timers().runAt(
            when, [sleeper = admission_.sleeper->shared_from_this()] { sleeper->wake(nullptr); });
    }
    return Step::Sleep;
}

void AttemptLoop::disarm() {
    if (alarm_.serial != 0) {
        resource_->runtime().timers().cancel(alarm_);
        alarm_.serial = 0;
    }
}

void AttemptLoop::sleep() const {
    if (admission_.place) {
        resource_->clock().waitFor(admission_.place->signal, alarm_.when);
    } else {
        resource_->clock().sleepUntil(alarm_.when);
    }
}

void AttemptLoop::fail(Failure failure, const FaultDetail& detail) {
    stage_ = Stage::Failed;
    progress_ = detail.progress;
    failure.outcome = itinerary_ != nullptr ? finishRouted({failure.outcome, {}, detail})
                                            : finish(*ticket_, failure.outcome, &detail);
    failure.retryAfter = detail.retryAfter;
    failure.ran = detail.progress != Progress::NotSent || (failure_ && failure_->ran);
    failure.cause = detail.cause;
    failure.status = detail.status;
    failure_ = std::move(failure);
}

Outcome AttemptLoop::finishRouted(Itinerary::Ending ending) noexcept {
    const TimePoint start = ticket_->start;
    const TimePoint deadline = ticket_->deadline;
    const bool squeezed = ticket_->squeezed;
    FaultDetail forPool = ending.detail;
    forPool.excused = forPool.excused || (isFault(ending.outcome) && itinerary_->blamesMachine(forPool));
    ending.outcome = finish(*ticket_, ending.outcome, &forPool);
    const TimePoint end = now();
    ending.took = std::min(end, deadline) - start;
    ending.detail.excused = ending.detail.excused || (squeezed && ending.outcome == Outcome::TimedOut);
    itinerary_->arrive(ending, end);
    return ending.outcome;
}

Failure AttemptLoop::takeFailure() {
    if (hasFallback_) {
        gate().countFallback();
    }
    return failure_ ? std::move(*failure_) : Failure{};
}

Failure AttemptLoop::timeOutCaller() const {
    if (hasFallback_) {
        gate().countFallback();
    }
    return {.outcome = Outcome::TimedOut, .ran = true};
}

void AttemptLoop::abandon() noexcept {
    disarm();
    if (stage_ == Stage::Waiting) {
        gate().abandon(admission_, alarm_.when);
    } else if (stage_ == Stage::Running && itinerary_ != nullptr) {
        finishRouted({.abandoned = true});
    } else if (stage_ == Stage::Running) {
        complete(Outcome::Ignored);
    }
}

}  // namespace switchyard::detail
