#include <switchyard/guard/attempt_loop.h>

#include <switchyard/guard/place_wait.h>
#include <switchyard/guard/resource.h>

namespace switchyard::detail {

Gate& AttemptLoop::gate() const noexcept {
    return destination_ != nullptr ? *destination_->gate : resource_->mainGate();
}

TimePoint AttemptLoop::now() const noexcept { return resource_->clock().now(); }

ThreadPool& AttemptLoop::threads() const {
    return ticket_->bulkhead != nullptr ? ticket_->bulkhead->threads() : resource_->runtime().spareThreads;
}

inline void AttemptLoop::countFlow() const noexcept {
    if (destination_ != nullptr && attempts_ == 0) {
        destination_->requests->fetch_add(1, std::memory_order_relaxed);
    }
}

inline AttemptLoop::Step AttemptLoop::begin(Ticket* ticket) noexcept {
    countFlow();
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
    Setback setback;
    Ticket* ticket = place ? gate().admitFromQueue(admission_, setback) : gate().admit(admission_, setback);
    return ticket != nullptr ? begin(ticket) : afterSetback(setback);
}

AttemptLoop::Step AttemptLoop::afterSetback(Setback& setback) {
    if (const auto* refusal = std::get_if<Rejection>(&setback);
        refusal != nullptr && destination_ != nullptr && destination_->backup != nullptr &&
        (refusal->outcome == Outcome::ShortCircuited || refusal->outcome == Outcome::BulkheadFull)) {
        destination_ = destination_->backup;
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
    countFlow();
    if (!failure_) {
        const auto& rejection = std::get<Rejection>(setback);
        failure_.emplace(rejection.outcome, rejection.retryAfter);
    }
    stage_ = Stage::Over;
    return Step::GiveUp;
}

AttemptLoop::Step AttemptLoop::decideRetry() {
    stage_ = Stage::Over;
    if (!admission_.options->idempotent || !failure_ || !isFault(failure_->outcome)) {
        return Step::GiveUp;
    }
    const auto start = gate().retrier().planRetry(attempts_, now(), admission_.deadline, failure_->retryAfter);
    return start ? sleepUntil(*start, Stage::BackingOff) : Step::GiveUp;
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
    failure.outcome = finish(*ticket_, failure.outcome, &detail);
    failure.retryAfter = detail.retryAfter;
    failure.ran = true;
    failure.cause = detail.cause;
    failure.status = detail.status;
    failure_ = std::move(failure);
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
    } else if (stage_ == Stage::Running) {
        complete(Outcome::Ignored);
    }
}

}  // namespace switchyard::detail
