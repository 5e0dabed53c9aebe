#include <switchyard/base/text.h>
#include <switchyard/guard/resource.h>
#include <switchyard/outbox/dispatcher.h>

#include <fmt/format.h>

namespace switchyard::detail {
namespace {

using namespace std::chrono_literals;

/// How often an outage is looked at, and a write that failed is tried.
constexpr Duration recheck = 1s;

}  // namespace

void Dispatcher::dispatch() {
    const TimePoint now = clock().now();
    TimePoint due = never;
    for (; !closed_ && !damaged_ && sending_ < policy_.senders; ++sending_) {
        due = std::max(backlog_.nextDue(), pausedUntil_);
        if (due > now) {
            break;
        }
        due = never;
        Turn turn = backlog_.takeNext();
        if (!senders_.tryPost([self = shared_from_this(), turn] { self->deliver(turn); })) {
            backlog_.keep(std::move(turn), now);
            due = now + recheck;
            break;
        }
    }
    if (due == never || (alarm_.serial != 0 && alarm_.when <= due)) {
        return;
    }
    Scheduler& timers = guard_.resource().runtime().timers();
    timers.cancel(alarm_);
    alarm_ = timers.runAt(due, [weak = weak_from_this()] {
        if (const auto self = weak.lock()) {
            const std::scoped_lock lock{self->mutex_};
            self->alarm_ = {};
            self->dispatch();
        }
    });
}

OutboxResult<std::optional<Message>> Dispatcher::read(std::int64_t seq) try {
    std::unique_lock lock{mutex_};
    const std::shared_ptr<OutboxFile> file = file_;
    if (auto refusal = reasonToStop()) {
        return tl::unexpected{std::move(*refusal)};
    }
    lock.unlock();
    return file->read(seq);
} catch (const std::exception& error) {
    return tl::unexpected{errorOf(error)};
}

void Dispatcher::deliver(Turn turn) {
    const OutboxResult<std::optional<Message>> stored = read(turn.head.seq);
    const std::optional<Sent> sent = stored && *stored ? std::optional{send(guard_, sink_, **stored)} : std::nullopt;
    const std::scoped_lock lock{mutex_};
    --sending_;
    if (sent) {
        judge(std::move(turn), *sent);
    } else if (stored) {
        turn.head.error = "it is damaged, and no longer matches its checksum";
        record(OutboxWrite::Kind::Update, std::move(turn), never);
    } else {
        noteWrite(tl::unexpected{stored.error()});
        backlog_.keep(std::move(turn), clock().now() + recheck);
    }
    dispatch();
}

Duration Dispatcher::delayAfter(const Sent& sent, int setbacks, Duration longest) {
    if (sent.retryAfter > 0s) {
        // The guard's own word can change at any time, as when an operator lifts a degradation.
        return std::min(sent.retryAfter, sent.ran ? policy_.maxBackoff : recheck);
    }
    const Duration half = jitteredBackoff(policy_.backoff, setbacks, longest, guard_.resource().runtime().random) / 2;
    return half + (std::min(policy_.backoff, longest) / 2);
}

void Dispatcher::judge(Turn turn, const Sent& sent) {
    using Kind = Delivery::Kind;
    const Kind kind = sent.delivery.kind;
    const TimePoint now = clock().now();
    constexpr int mostCounted = 1000;
    setbacks_ = kind == Kind::Done || kind == Kind::Refused ? 0 : std::min(setbacks_ + 1, mostCounted);
    // In an outage each key would wait its own time, but thousands of keys together would still be a flood.
    constexpr int outage = 3;
    pausedUntil_ = setbacks_ < outage ? TimePoint::min() : now + delayAfter(sent, setbacks_ - outage, recheck);
    if (kind == Kind::Done) {
        ++counts_.delivered;
        record(OutboxWrite::Kind::Remove, std::move(turn), now);
        return;
    }
    const bool othersPass = turn.deliveredBefore && *turn.deliveredBefore != counts_.delivered;
    const bool usesAttempt = kind == Kind::Refused || (kind == Kind::Failed && othersPass);
    // After a sign of an outage, it takes two failures with a delivery between them to blame the message.
    turn.deliveredBefore = kind == Kind::Unavailable && sent.ran ? std::nullopt : std::optional{counts_.delivered};
    const Duration longest = kind == Kind::Unavailable ? std::min(recheck, policy_.maxBackoff) : policy_.maxBackoff;
    const TimePoint due = now + delayAfter(sent, turn.setbacks, longest);
    turn.setbacks = std::min(turn.setbacks + (sent.ran ? 1 : 0), mostCounted);
    if (!usesAttempt) {
        backlog_.keep(std::move(turn), due);
        return;
    }
    if (++turn.head.attempts >= policy_.attempts) {
        turn.head.error = excerpt(sent.delivery.reason.empty() ? "refused by the sink" : sent.delivery.reason, 200);
    }
    record(OutboxWrite::Kind::Update, std::move(turn), due);
}

void Dispatcher::record(OutboxWrite::Kind kind, Turn turn, TimePoint due) {
    if (!writer_ || damaged_) {
        return;
    }
    const auto after = [self = shared_from_this(), turn, due](const OutboxWrite& write,
                                                              const OutboxResult<void>& result) {
        const std::scoped_lock lock{self->mutex_};
        self->noteWrite(result);
        if (result) {
            self->follow(write.kind, turn, due);
            return;
        }
        self->guard_.resource().runtime().timers().runAt(self->clock().now() + recheck,
                                                         [weak = std::weak_ptr{self}, again = write.kind, turn, due] {
                                                             if (const auto later = weak.lock()) {
                                                                 const std::scoped_lock held{later->mutex_};
                                                                 later->record(again, turn, due);
                                                             }
                                                         });
    };
    writer_->add({{kind, std::move(turn.head)}, after});
}

void Dispatcher::follow(OutboxWrite::Kind recorded, const Turn& turn, TimePoint due) {
    if (recorded == OutboxWrite::Kind::Remove) {
        backlog_.finish(turn, due);
        return;
    }
    backlog_.keep(turn, due);
    if (const Envelope& head = turn.head; head.error) {
        raise("dead_letter", fmt::format("message {} for key \"{}\" is a dead letter after {} attempts: {}",
                                         excerpt(head.id, 64), excerpt(head.key, 64), head.attempts, *head.error));
    }
}

}  // namespace switchyard::detail
