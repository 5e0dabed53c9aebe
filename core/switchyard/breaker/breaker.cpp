#include <switchyard/breaker/breaker.h>

#include <switchyard/base/text.h>
#include <switchyard/policy/validate.h>

#include <cmath>
#include <format>

namespace switchyard {

namespace {

std::optional<std::string> hardFaultIn(const Breaker::Ending& ending, const HardFaults& hard) {
    if (isFault(ending.outcome) && hard.causes.contains(ending.detail.cause)) {
        return ending.detail.cause == Cause::Dns ? "a name did not resolve" : "a connection was refused";
    }
    if (isFault(ending.outcome) && hard.statuses.contains(ending.detail.status)) {
        return std::format("a call was answered with status {}", ending.detail.status);
    }
    return std::nullopt;
}

std::string inMilliseconds(Duration duration) {
    return formatDuration(
        duration < std::chrono::milliseconds{1} ? duration : std::chrono::floor<std::chrono::milliseconds>(duration));
}

}  // namespace

Breaker::Breaker(const std::optional<BreakerPolicy>& policy, OnTransition onTransition, std::uint32_t seed)
    : random_{seed}, onTransition_{std::move(onTransition)} {
    configure(policy, std::nullopt, TimePoint{});
}

Breaker::Pass Breaker::takeProbe(TimePoint now, bool inBackground) {
    const std::scoped_lock lock{mutex_};
    followTimers(now);
    if (state() == BreakerState::Closed) {
        return inBackground ? Pass{} : Pass{stamp_.load(std::memory_order_relaxed)};
    }
    if (state() == BreakerState::Open || !policy_ || inBackground != (policy_->recover == Recovery::Probe) ||
        std::ssize(probesOut_) >= (inBackground ? 1 : policy_->probes - probesPassed_)) {
        return {};
    }
    probesOut_.insert(now);
    return Pass{stamp_.load(std::memory_order_relaxed), now};
}

void Breaker::judge(Pass pass, const Ending& ending, TimePoint now) {
    const bool isEvidence = ending.outcome == Outcome::Ok || isFault(ending.outcome);
    if (!pass || (!isEvidence && stateOf(pass.stamp_) == BreakerState::Closed)) {
        return;
    }
    const std::scoped_lock lock{mutex_};
    followTimers(now);
    if (pass.stamp_ != stamp_.load(std::memory_order_relaxed) || forced_ || !policy_) {
        return;
    }
    const BreakerPolicy& policy = *policy_;
    if (state() == BreakerState::HalfOpen) {
        judgeProbe(pass, ending, policy, now);
        return;
    }
    gatherQuietSuccesses();
    window_.slideTo(now);
    window_.record(ending.outcome, isSlow(ending.took));
    if (const auto hard = hardFaultIn(ending, policy.hardFaults)) {
        trip(*hard + " (a hard fault)", now);
    } else if (auto reason = window_.reasonToTrip(policy)) {
        trip(std::move(*reason), now);
    }
    publish();
}

void Breaker::judgeProbe(Pass pass, const Ending& ending, const BreakerPolicy& policy, TimePoint now) {
    probesOut_.extract(pass.probeStart_);
    const auto tripAs = [&](std::string_view fate) {
        trip(std::format("probe {} of {} {}", probesPassed_ + 1, policy.probes, fate), now);
    };
    if (isFault(ending.outcome)) {
        tripAs(ending.outcome == Outcome::TimedOut ? "timed out" : "failed");
    } else if (ending.outcome == Outcome::Ok && policy.slowCallRate && isSlow(ending.took)) {
        tripAs(std::format("took {} (limit {})", inMilliseconds(ending.took), formatDuration(slowFrom_.load())));
    } else if (ending.outcome == Outcome::Ok) {
        ++probesPassed_;
        followTimers(now);
    }
}

Duration Breaker::openPeriod(const BreakerPolicy& policy) const noexcept {
    const double doubled = std::ldexp(static_cast<double>(policy.openFor.count()), repeats_);
    const double full = std::min(doubled, static_cast<double>(policy.maxOpenFor.count()));
    const double shortened = full * (1 - (luck_ * policy.jitter.tenths / Percent::whole));
    return std::max(policy.openFor, Duration{static_cast<Duration::rep>(shortened)});
}

void Breaker::trip(std::string cause, TimePoint now) {
    constexpr int mostRepeats = 1'000'000;
    repeats_ = state() == BreakerState::HalfOpen || now < shakyUntil_ ? std::min(repeats_ + 1, mostRepeats) : 0;
    luck_ = std::uniform_real_distribution{}(random_);
    enter(BreakerState::Open, std::move(cause), now);
}

void Breaker::reset(TimePoint now, const std::string& cause) {
    const std::scoped_lock lock{mutex_};
    if (forced_) {
        return;
    }
    repeats_ = 0;
    shakyUntil_ = TimePoint::min();
    if (state() != BreakerState::Closed) {
        enter(BreakerState::Closed, cause, now);
    }
    gatherQuietSuccesses();
    window_.clear();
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
    if (state() == BreakerState::Open) {
        if (const Duration period = openPeriod(policy);
            policy.recover != Recovery::Manual && now >= enteredAt_ + period) {
            enter(BreakerState::HalfOpen,
                  std::format("probing{} after {} open", policy.recover == Recovery::Probe ? " in the background" : "",
                              inMilliseconds(period)),
                  now);
        }
    } else if (state() == BreakerState::HalfOpen && policy.recover == Recovery::Manual) {
        enter(BreakerState::Open, "its policy now leaves closing it to an operator", now);
    } else if (state() == BreakerState::HalfOpen && probesPassed_ >= policy.probes) {
        shakyUntil_ = now + openPeriod(policy);
        enter(BreakerState::Closed, std::format("{} of {} probes succeeded", probesPassed_, probesPassed_), now);
    } else if (state() == BreakerState::HalfOpen && !probesOut_.empty() &&
               now > *probesOut_.begin() + policy.probeTimeout) {
        trip(std::format("a probe got no answer in {}", formatDuration(policy.probeTimeout)), now);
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
        refuseUntil = policy_->recover == Recovery::Manual ? never : enteredAt_ + openPeriod(*policy_);
    } else if (state() == BreakerState::HalfOpen && policy_->recover == Recovery::Probe) {
        refuseUntil = never;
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
    gatherQuietSuccesses();
    window_.slideTo(now);
    publish();
    const bool probesLater = state() == BreakerState::Open && refuseUntil_.load() != never;
    return {.state = state(),
            .forced = forced_,
            .cause = cause_,
            .tripCause = tripCause_,
            .age = cause_.empty() ? Duration::zero() : std::max(now - episodeStart_, Duration::zero()),
            .untilProbe = probesLater ? std::optional{retryAfter(now)} : std::nullopt,
            .repeats = state() == BreakerState::Closed ? 0 : repeats_,
            .recovery = policy_ ? policy_->recover : Recovery::Trial,
            .window = policy_ ? window_.evidence() : Evidence{}};
}

void Breaker::restate() {
    const std::scoped_lock lock{mutex_};
    if (onTransition_ && state() != BreakerState::Closed) {
        onTransition_(state(), cause_);
    }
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
        window_.configure(*policy, now);
    }
    slowFrom_ = policy ? policy->slowCall.value_or(Duration::max()) : Duration::max();
    if (forced_ || wasForced) {
        repeats_ = 0;
        shakyUntil_ = TimePoint::min();
    }
    if (forced) {
        if (!wasForced || *forced != state()) {
            enter(*forced, std::format("forced {} by an operator", nameOf(*forced)), now);
        }
    } else if (wasForced) {
        enter(BreakerState::Closed, "released by an operator", now);
    } else if (!policy && state() != BreakerState::Closed) {
        enter(BreakerState::Closed, "its policy was removed", now);
    }
    publish();
}

}  // namespace switchyard
