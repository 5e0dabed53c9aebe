#include <switchyard/guard/submission.h>

#include <switchyard/guard/resource.h>

namespace switchyard::detail {

Submission::Submission(std::shared_ptr<Resource> resource, const CallOptions& given, bool hasFallback)
    : options{given},
      resource_{std::move(resource)},
      loop_{*resource_, options.get(), hasFallback, *this, Patience::Submitted},
      busy_{resource_->runtime().noteBusy()} {}

std::shared_ptr<Submission> Submission::self() { return std::static_pointer_cast<Submission>(shared_from_this()); }

void Submission::start() { advance(false); }

// A place comes with a thread. A timer has none to wait for: they may all be hung.
// NOLINTNEXTLINE(bugprone-exception-escape): only if memory runs out
void Submission::wake(Bulkhead* bulkhead) noexcept {
    if (bulkhead == nullptr || !bulkhead->threads().tryPost([submission = self()] { submission->advance(true); })) {
        advance(false);
    }
}

void Submission::advance(bool onPoolThread) {
    std::unique_lock lock{mutex_};
    const AttemptLoop::Step step = phase_ == Phase::Waiting ? loop_.next() : AttemptLoop::Step::Sleep;
    if (step == AttemptLoop::Step::GiveUp) {
        failure = loop_.takeFailure();
        end();
    }
    if (step != AttemptLoop::Step::Run) {
        return;
    }
    phase_ = Phase::Running;
    if (const TimePoint deadline = loop_.deadline(); deadline != never) {
        deadlineTimer_ = resource_->runtime().timers().runAt(
            deadline, [submission = self(), number = loop_.attempt()] { submission->releaseCaller(number); });
    }
    lock.unlock();
    if (onPoolThread) {
        run();
    } else if (!loop_.threads().tryPost([submission = self()] { submission->run(); })) {
        loop_.fail({.outcome = Outcome::BulkheadFull}, {});
        afterAttempt(false);
    }
}

void Submission::run() {
    if (loop_.now() < loop_.deadline()) {
        afterAttempt(attempt(loop_));
    } else {
        loop_.fail({.outcome = Outcome::TimedOut}, {});
        afterAttempt(false);
    }
}

void Submission::afterAttempt(bool hasValue) {
    std::unique_lock lock{mutex_};
    if (deadlineTimer_.serial != 0) {
        resource_->runtime().timers().cancel(std::exchange(deadlineTimer_, {}));
    }
    if (hasValue || phase_ == Phase::Overrunning) {
        end();
        return;
    }
    phase_ = Phase::Waiting;
    lock.unlock();
    advance(false);
}

void Submission::releaseCaller(int attempt) {
    const std::scoped_lock lock{mutex_};
    if (phase_ == Phase::Running && loop_.attempt() == attempt) {
        phase_ = Phase::Overrunning;
        failure = loop_.timeOutCaller();
        answered.raise();
    }
}

void Submission::end() {
    phase_ = Phase::Over;
    answered.raise();
    busy_.reset();
}

}  // namespace switchyard::detail
