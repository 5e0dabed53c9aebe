#include <switchyard/guard/attempt_loop.h>

#include <switchyard/guard/resource.h>

namespace switchyard::detail {

Gate& AttemptLoop::gate() const noexcept {
    return destination_ != nullptr ? *destination_->gate : resource_->mainGate();
}

TimePoint AttemptLoop::now() const noexcept { return resource_->clock().now(); }

inline void AttemptLoop::countFlow() const noexcept {
    if (destination_ != nullptr && attempts_ == 0) {
        destination_->requests->fetch_add(1, std::memory_order_relaxed);
    }
}

AttemptLoop::Step AttemptLoop::decideRetry() {
    mustDecideRetry_ = false;
    const bool mayRetry = options_->idempotent && failure_ && isFault(failure_->outcome);
    const auto start = mayRetry ? gate().retrier().planRetry(attempts_, now(), options_->deadline) : std::nullopt;
    wakeAt_ = start.value_or(never);
    return start ? Step::Sleep : Step::GiveUp;
}

AttemptLoop::Step AttemptLoop::next() {
    if (mustDecideRetry_) [[unlikely]] {
        return decideRetry();
    }
    if (attempts_ == 0 && !reserved_) [[likely]] {
        resource_->noteFallbackUse(hasFallback_ ? FallbackUse::Always : FallbackUse::Never);
        if (options_->idempotent && gate().retrier().enabled()) {
            gate().retrier().noteCall(now());
        }
    }
    AdmissionRequest request{.cost = std::max<std::int64_t>(options_->cost, 0),
                             .deadline = options_->deadline,
                             .mayWait = true,
                             .paid = reserved_,
                             .isRetry = attempts_ > 0 && !reserved_};
    reserved_ = false;
    Setback setback;
    ticket_ = gate().admit(request, setback);
    if (ticket_ == nullptr) [[unlikely]] {
        return afterSetback(setback, request);
    }
    countFlow();
    ++attempts_;
    return Step::Run;
}

AttemptLoop::Step AttemptLoop::afterSetback(Setback& setback, AdmissionRequest& request) {
    if (const auto* refusal = std::get_if<Rejection>(&setback);
        refusal != nullptr && destination_ != nullptr && destination_->backup != nullptr &&
        (refusal->outcome == Outcome::ShortCircuited || refusal->outcome == Outcome::BulkheadFull)) {
        destination_ = destination_->backup;
        request.paid = request.paid || refusal->outcome == Outcome::BulkheadFull;
        request.isRetry = false;
        ticket_ = gate().admit(request, setback);
    }
    if (ticket_ != nullptr) {
        countFlow();
        ++attempts_;
        return Step::Run;
    }
    if (const auto* wait = std::get_if<Wait>(&setback)) {
        reserved_ = true;
        wakeAt_ = wait->readyAt;
        return Step::Sleep;
    }
    countFlow();
    if (!failure_) {
        const auto& rejection = std::get<Rejection>(setback);
        failure_.emplace(rejection.outcome, rejection.retryAfter);
    }
    return Step::GiveUp;
}

void AttemptLoop::sleep() const { resource_->clock().sleepUntil(wakeAt_); }

void AttemptLoop::fail(Failure failure) {
    failure.outcome = finish(*std::exchange(ticket_, nullptr), failure.outcome);
    failure_ = std::move(failure);
    mustDecideRetry_ = true;
}

Failure AttemptLoop::takeFailure() {
    if (hasFallback_) {
        gate().countFallback();
    }
    return failure_ ? std::move(*failure_) : Failure{};
}

void AttemptLoop::abandon() noexcept {
    if (reserved_) {
        resource_->limiter().cancel(wakeAt_, options_->cost);
        gate().countAbandoned();
    } else {
        complete(Outcome::Ignored);
    }
}

}  // namespace switchyard::detail
