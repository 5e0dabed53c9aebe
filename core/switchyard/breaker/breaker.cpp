#include <switchyard/breaker/breaker.h>

#include <switchyard/base/text.h>
#include <switchyard/policy/validate.h>

#include <fmt/format.h>

namespace switchyard {

Breaker::Breaker(const std::optional<BreakerPolicy>& policy, OnTransition onTransition)
    : onTransition_{std::move(onTransition)} {
    configure(policy, std::nullopt, TimePoint{});
}

Breaker::Pass Breaker::tryProbe(TimePoint now) {
    const std::scoped_lock lock{mutex_};
    followTimers(now);
    if (state() == BreakerState::HalfOpen && policy_ && std::ssize(probesOut_) + probesPassed_ < policy_->probes) {
        probesOut_.insert(now);
    } else if (state() != BreakerState::Closed) {
        return {};
    }
    return Pass{stamp_.load(std::memory_order_relaxed), now};
}

void Breaker::judge(Pass pass, Outcome outcome, TimePoint now) {
    const bool isEvidence = outcome == Outcome::Ok || isFault(outcome);
    if (!isEvidence && stateOf(pass.stamp_) == BreakerState::Closed) {
        return;
    }
    const std::scoped_lock lock{mutex_};
    followTimers(now);
    if (pass.stamp_ != stamp_.load(std::memory_order_relaxed) || forced_ || !policy_) {
        return;
    }
    const BreakerPolicy& policy = *policy_;
    if (state() == BreakerState::HalfOpen) {
        judgeProbe(pass, outcome, now);
        return;
    }
    gatherQuietSuccesses();
    window_.slideTo(now);
    window_.record(outcome);
    if (auto reason = window_.reasonToTrip(policy)) {
        enter(BreakerState::Open, std::move(*reason), now);
    }
    publish();
}

void Breaker::judgeProbe(Pass pass, Outcome outcome, TimePoint now) {
    probesOut_.extract(pass.probeStart_);
    if (isFault(outcome)) {
        enter(BreakerState::Open, outcome == Outcome::TimedOut ? "a probe timed out" : "a probe failed", now);
    } else if (outcome == Outcome::Ok) {
        ++probesPassed_;
        followTimers(now);
    }
}

void Breaker::gatherQuietSuccesses() noexcept {
    std::uint64_t total = 0;
    for (const Cell& cell : quietSuccesses_) {
        total += cell.count.load(std::memory_order_relaxed);
    }
    window_.addQuietSuccesses(total - quietGathered_);
    quietGathered_ = total;
}

void Breaker::followTimers(TimePoint now) {
    if (forced_ || !policy_) {
        return;
    }
    const BreakerPolicy& policy = *policy_;
    if (state() == BreakerState::Open && now >= enteredAt_ + policy.openFor) {
        enter(BreakerState::HalfOpen, fmt::format("probing after {} open", formatDuration(policy.openFor)), now);
    } else if (state() == BreakerState::HalfOpen && probesPassed_ >= policy.probes) {
        enter(BreakerState::Closed, fmt::format("{} of {} probes succeeded", probesPassed_, probesPassed_), now);
    } else if (state() == BreakerState::HalfOpen && !probesOut_.empty() &&
               now > *probesOut_.begin() + policy.probeTimeout) {
        enter(BreakerState::Open, fmt::format("a probe got no answer in {}", formatDuration(policy.probeTimeout)), now);
    }
}

void Breaker::enter(BreakerState state, std::string cause, TimePoint now) {
    if (this->state() == BreakerState::Closed || state == BreakerState::Closed || forced_) {
        episodeStart_ = now;
        tripCause_ = state == BreakerState::Closed ? "" : cause;
    }
    enteredAt_ = now;
    cause_ = std::move(cause);
    probesOut_.clear();
    probesPassed_ = 0;
    gatherQuietSuccesses();
    window_.clear();

    // A success must never be counted quietly under the stamp of a probe.
    quietUntil_.store(TimePoint::min());
    const std::uint64_t transitions = (stamp_.load(std::memory_order_relaxed) / stampStep) + 1;
    stamp_.store((transitions * stampStep) + static_cast<std::uint64_t>(state), std::memory_order_release);
    publish();
    if (onTransition_) {
        onTransition_(state, cause_);
    }
}

void Breaker::publish() noexcept {
    TimePoint refuseUntil = TimePoint::min();
    TimePoint quietUntil = TimePoint::min();
    if (forced_ || !policy_) {
        (state() == BreakerState::Open ? refuseUntil : quietUntil) = never;
    } else if (state() == BreakerState::Open) {
        refuseUntil = enteredAt_ + policy_->openFor;
    } else if (state() == BreakerState::Closed && !window_.needsEverySuccess(*policy_)) {
        quietUntil = window_.sliceEnd();
    }
    refuseUntil_.store(refuseUntil, std::memory_order_relaxed);
    quietUntil_.store(quietUntil, std::memory_order_release);
}

Duration Breaker::retryAfter(TimePoint now) const noexcept {
    const TimePoint until = refuseUntil_.load(std::memory_order_relaxed);
    return until != never && until > now ? until - now : Duration::zero();
}

BreakerState Breaker::advance(TimePoint now) {
    if (state() != BreakerState::Closed) {
        const std::scoped_lock lock{mutex_};
        followTimers(now);
    }
    return state();
}

BreakerStatus Breaker::status(TimePoint now) {
    const std::scoped_lock lock{mutex_};
    followTimers(now);
    return {.state = state(),
            .forced = forced_,
            .cause = cause_,
            .tripCause = tripCause_,
            .age = cause_.empty() ? Duration::zero() : std::max(now - episodeStart_, Duration::zero()),
            .untilProbe = state() == BreakerState::Open && !forced_ ? std::optional{retryAfter(now)} : std::nullopt};
}

void Breaker::configure(const std::optional<BreakerPolicy>& policy, std::optional<BreakerState> forced, TimePoint now) {
    if (policy) {
        validate(*policy);
    }
    if (forced == BreakerState::HalfOpen) {
        throw ConfigError{"a breaker can be forced open or closed, not half-open"};
    }
    const std::scoped_lock lock{mutex_};
    const bool wasForced = forced_;
    gatherQuietSuccesses();
    if (!policy_) {
        window_.clear();
    }
    policy_ = policy;
    forced_ = forced.has_value();
    if (policy) {
        window_.setLength(policy->window, now);
    }
    if (forced) {
        if (!wasForced || *forced != state()) {
            enter(*forced, fmt::format("forced {} by an operator", nameOf(*forced)), now);
        }
    } else if (wasForced) {
        enter(BreakerState::Closed, "released by an operator", now);
    } else if (!policy && state() != BreakerState::Closed) {
        enter(BreakerState::Closed, "its policy was removed", now);
    }
    publish();
}

}  // namespace switchyard
