#include <switchyard/bulkhead/bulkhead.h>

#include <switchyard/policy/validate.h>

#include <mutex>

namespace switchyard {

void Bulkhead::configure(const std::optional<BulkheadPolicy>& policy) {
    const BulkheadPolicy given = policy.value_or(BulkheadPolicy{});
    validate(given);
    const std::scoped_lock lock{lock_};
    terms_ = {given.kind, given.maxWait, given.queue};
    if (given.kind != BulkheadKind::Auto) {
        adaptive_.reset();
        places_.setLimit(policy ? given.concurrency : Semaphore::unlimited);
    } else {
        const int before = places_.status().limit;
        if (!adaptive_) {
            adaptive_.emplace(given.minConcurrency, given.maxConcurrency,
                              before == Semaphore::unlimited ? BulkheadPolicy{}.concurrency : before);
        }
        adaptive_->setRange(given.minConcurrency, given.maxConcurrency);
        places_.setLimit(adaptive_->limit());
    }
    mostThreads_ = policy && !adaptive_ ? std::min(given.concurrency, maxThreads) : maxThreads;
    if (threads_) {
        threads_->resize(mostThreads_, Semaphore::unlimited);
    }
}

Bulkhead::Terms Bulkhead::terms() const noexcept {
    const std::scoped_lock lock{lock_};
    return terms_;
}

Semaphore::Answer Bulkhead::acquire(Semaphore::Request request, Tier priority) {
    const std::scoped_lock lock{lock_};
    if (!adaptive_) {
        request.queue = terms_.queue;
        return places_.acquire(request);
    }
    static constexpr std::array shares{Percent{100}, Percent{90}, Percent{60}};
    const Semaphore::Answer answer = places_.acquire({.share = shares.at(static_cast<std::size_t>(priority))});
    adaptive_->noteInside(places_.status().taken);
    if (answer == Semaphore::Answer::Full) {
        adaptive_->noteRefusal();
    }
    return answer;
}

void Bulkhead::learn(Outcome outcome, Duration took, TimePoint now) noexcept {
    const std::scoped_lock lock{lock_};
    if (adaptive_ && (outcome == Outcome::Ok || outcome == Outcome::TimedOut)) {
        const int before = adaptive_->limit();
        adaptive_->noteLatency(took, now);
        if (adaptive_->limit() != before) {
            places_.setLimit(adaptive_->limit());
        }
    }
}

ThreadPool& Bulkhead::threads() {
    const std::scoped_lock lock{lock_};
    if (!threads_) {
        threads_ = std::make_unique<ThreadPool>(mostThreads_, Semaphore::unlimited);
    }
    return *threads_;
}

BulkheadStatus Bulkhead::status() const {
    const std::scoped_lock lock{lock_};
    const SemaphoreStatus places = places_.status();
    const bool waits = terms_.kind == BulkheadKind::Threads || terms_.maxWait > Duration::zero();
    return {.kind = terms_.kind,
            .limit = places.limit,
            .inside = places.taken,
            .waiting = places.waiting,
            .queue = waits ? terms_.queue : 0,
            .threads = threads_ ? threads_->status().threads : 0,
            .unloaded = adaptive_ ? adaptive_->unloaded() : Duration::zero()};
}

}  // namespace switchyard
