#include <switchyard/base/text.h>
#include <switchyard/guard/resource.h>

#include <format>

// How a resource degrades by itself, and finds its way back.

namespace switchyard::detail {

bool Resource::degraded() noexcept {
    if (has(ByHand | Aside | Observing | NotDegradable)) {
        return has(ByHand) || !has(Observing | NotDegradable);
    }
    const TimePoint blockedUntil = limit_.blockedUntil();
    return stableBreaker().isOpen(clock()) || (blockedUntil != TimePoint::min() && clock().now() < blockedUntil);
}

void Resource::stepAsideFor(const std::string& other) {
    const std::scoped_lock lock{mutex_};
    asideFor_ = other;
    set(Aside, !other.empty());
}

void Resource::followBlock(TimePoint now) {
    const std::optional<LimitPolicy>& limit = rules_.policy->limit;
    const bool blocked = now < limit_.blockedUntil();
    if (std::exchange(blockAnnounced_, blocked) != blocked) {
        raise({.kind = EventKind::Degradation,
               .state = blocked ? "began" : "ended",
               .message = blocked && limit ? std::format("blocked for {}: calls overran the limit of {}",
                                                         formatDuration(limit->blockFor), describe(limit->rate))
                                           : "no longer blocked",
               .topic = "block_for"});
    }
    if (blocked) {
        needSweep();
    }
}

void Resource::restate() {
    for (Gate* gate : gates_) {
        gate->breaker().restate();
    }
    if (!asideFor_.empty()) {
        raise({.kind = EventKind::Degradation,
               .state = "began",
               .message = "it is aside for " + asideFor_,
               .topic = "step_aside"});
    }
    if (blockAnnounced_) {
        raise({.kind = EventKind::Degradation, .state = "began", .message = "it is blocked", .topic = "block_for"});
    }
}

void Resource::setProbe(ProbeFunction probe) {
    auto given = probe && runtime_->swept ? std::make_shared<const ProbeFunction>(std::move(probe)) : nullptr;
    const std::scoped_lock lock{mutex_};
    probe_.swap(given);
    followProbe();
}

// Probes that never return must not use up the host's threads, so after a few of them trial calls take over.
void Resource::followProbe() {
    constexpr std::size_t mostForEachGate = 4;
    const bool usable = probe_ && probesRunning_ < mostForEachGate * gates_.size();
    if (rules_.hasProbe != usable) {
        rules_.hasProbe = usable;
        publishRules();
    }
}

void Resource::startProbe(Gate& gate, const std::string& pool, TimePoint now) {
    const ResourcePolicy& policy = *rules_.policy;
    if (!rules_.hasProbe || !policy.breaker || gate.breaker().advance(now) != BreakerState::HalfOpen) {
        return;
    }
    const Breaker::Pass pass = gate.breaker().tryProbe(now);
    if (!pass) {
        return;
    }
    const ProbeCall call{now + policy.timeout.value_or(policy.breaker->probeTimeout), pool};
    const auto run = [self = shared_from_this(), busy = runtime_->noteBusy(), probe = probe_, &gate, call, pass, now] {
        bool well = false;
        runContained([&] { well = (*probe)(call); });
        const TimePoint end = self->clock().now();
        const Outcome verdict = well ? Outcome::Ok : Outcome::Failed;
        gate.breaker().judge(pass, {end >= call.deadline ? Outcome::TimedOut : verdict, end - now}, end);
        --self->probesRunning_;
    };
    ++probesRunning_;
    if (!runtime_->spareThreads.tryPost(run)) {
        --probesRunning_;
        gate.breaker().judge(pass, {Outcome::Ignored}, now);
    }
}

void Resource::resetBreakers(const std::string& cause) {
    const std::scoped_lock lock{mutex_};
    for (Gate* gate : gates_) {
        gate->breaker().reset(clock().now(), cause);
    }
}

}  // namespace switchyard::detail
