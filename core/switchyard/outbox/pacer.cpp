#include <switchyard/outbox/pacer.h>

namespace switchyard::detail {

bool Pacer::takeNewest(Backlog::Lane lane) {
    Pace& pace = paces_.at(static_cast<std::size_t>(lane));
    pace.tookNewest = lane == Backlog::Lane::Untried && pace.setbacks >= outage && !pace.tookNewest;
    return pace.tookNewest;
}

void Pacer::noteDelivered(int setbacks) {
    paces_ = {};
    ++record_.delivered;
    record_.failures += static_cast<std::uint64_t>(std::max(setbacks - 1, 0));
}

void Pacer::noteDirect(const Sent& sent) {
    if (sent.delivery.kind == Delivery::Kind::Done) {
        noteDelivered(0);
    } else if (sent.ran && sent.delivery.kind != Delivery::Kind::Refused) {
        ++record_.failures;
    }
}

Duration Pacer::delayAfter(const Sent& sent, int setbacks, Duration longest, const OutboxPolicy& policy) {
    if (const Duration asked = sent.delivery.detail.retryAfter; asked > Duration::zero()) {
        // The guard's own word can change at any time, as when an operator resets its breaker.
        return std::min(asked, sent.ran || sent.ofKeyAlone ? policy.maxBackoff : recheck);
    }
    return (std::min(policy.backoff, longest) + jitteredBackoff(policy.backoff, setbacks, longest, *random_)) / 2;
}

Pacer::Verdict Pacer::judge(Backlog::Turn& turn, const Sent& sent, const OutboxPolicy& policy, TimePoint now) {
    using Kind = Delivery::Kind;
    constexpr int mostCounted = 1000;
    const Kind kind = sent.delivery.kind;
    if (kind == Kind::Refused) {
        paces_ = {};
    } else if (sent.ofKeyAlone) {
        // Such refusals are no outage, but offering thousands of keys over and over would take a whole processor.
        constexpr int betweenRests = 100;
        keyRefusals_ = (keyRefusals_ + 1) % betweenRests;
        restUntil_ = keyRefusals_ == 0 ? now + std::chrono::milliseconds{50} : restUntil_;
    } else {
        const bool tellsOfAll = !sent.ran || turn.lane() == Backlog::Lane::Untried;
        for (Pace& pace : std::span{paces_}.last(tellsOfAll ? 2 : 1)) {
            pace.setbacks = std::min(pace.setbacks + 1, mostCounted);
            if (pace.setbacks >= outage) {
                pace.pausedUntil = now + delayAfter(sent, pace.setbacks - outage, recheck, policy);
            }
        }
    }
    const Duration longest = kind == Kind::Unavailable ? std::min(recheck, policy.maxBackoff) : policy.maxBackoff;
    const TimePoint due = now + delayAfter(sent, turn.setbacks, longest, policy);
    if (!sent.ran) {
        return {false, due};
    }
    constexpr std::uint64_t clearMajority = 4;
    const bool othersPass = turn.atLastTry && record_.delivered - turn.atLastTry->delivered >
                                                  clearMajority * (record_.failures - turn.atLastTry->failures);
    record_.failures += kind != Kind::Refused && turn.setbacks == 0 ? 1 : 0;
    // After a sign of an outage, it takes two failures with deliveries between them to blame the message.
    turn.atLastTry = kind == Kind::Unavailable ? std::nullopt : std::optional{record_};
    turn.setbacks = std::min(turn.setbacks + 1, mostCounted);
    return {kind == Kind::Refused || (kind == Kind::Failed && othersPass), due};
}

}  // namespace switchyard::detail
