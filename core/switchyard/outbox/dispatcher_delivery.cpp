#include <switchyard/base/text.h>
#include <switchyard/guard/resource.h>
#include <switchyard/outbox/dispatcher.h>

#include <format>

namespace switchyard::detail {

void Dispatcher::dispatch() {
    const TimePoint now = clock().now();
    TimePoint due = never;
    for (; !closed_ && !damaged_ && sending_ < policy_.senders; ++sending_) {
        const auto dueIn = [this](Backlog::Lane lane) {
            return std::max(backlog_.nextDue(lane), pacer_.pausedUntil(lane));
        };
        const Backlog::Lane lane = std::ranges::min({Backlog::Lane::Untried, Backlog::Lane::Tried}, {}, dueIn);
        due = dueIn(lane);
        if (due > now) {
            break;
        }
        due = never;
        Turn turn = backlog_.take(lane, now, pacer_.takeNewest(lane));
        if (!senders_.tryPost([self = shared_from_this(), turn] { self->deliver(turn); })) {
            backlog_.keep(std::move(turn), now);
            due = now + Pacer::recheck;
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
        return std::unexpected{std::move(*refusal)};
    }
    lock.unlock();
    return file->read(seq);
} catch (const std::exception& error) {
    return std::unexpected{errorOf(error)};
}

void Dispatcher::deliver(Turn turn) {
    const OutboxResult<std::optional<Message>> stored = read(turn.head.seq);
    const auto mayStart = [this] {
        const std::scoped_lock lock{mutex_};
        inSink_ += closed_ ? 0 : 1;
        return !closed_;
    };
    std::optional<Sent> sent;
    if (stored) {
        if (const std::optional<Message>& message = *stored; message) {
            sent = send(guard_, sink_, *message, turn.setbacks > 0, mayStart);
        }
    }
    const std::scoped_lock lock{mutex_};
    --sending_;
    if (sent && sent->ran && --inSink_ == 0) {
        sinkLeft_.notify_all();
    }
    if (sent) {
        judge(std::move(turn), *sent);
    } else if (stored) {
        turn.head.error = "it is damaged, and no longer matches its checksum";
        record(OutboxWrite::Kind::Update, std::move(turn), never);
    } else {
        noteWrite(std::unexpected{stored.error()});
        backlog_.keep(std::move(turn), clock().now() + Pacer::recheck);
    }
    dispatch();
}

void Dispatcher::judge(Turn turn, const Sent& sent) {
    if (sent.delivery.kind == Delivery::Kind::Done) {
        ++counts_.delivered;
        pacer_.noteDelivered(turn.setbacks);
        record(OutboxWrite::Kind::Remove, std::move(turn), clock().now());
        return;
    }
    const Pacer::Verdict verdict = pacer_.judge(turn, sent, policy_, clock().now());
    if (sent.ran) {
        turn.lastError = excerpt(sent.delivery.reason.empty() ? "refused by the sink" : sent.delivery.reason, 200);
    }
    if (!verdict.usesAttempt) {
        backlog_.keep(std::move(turn), verdict.due);
        return;
    }
    if (++turn.head.attempts >= policy_.attempts) {
        turn.head.error = turn.lastError;
    }
    record(OutboxWrite::Kind::Update, std::move(turn), verdict.due);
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
        self->guard_.resource().runtime().timers().runAt(self->clock().now() + Pacer::recheck,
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
        raise("dead_letter", std::format("message {} for key \"{}\" is a dead letter after {} {}: {}",
                                         excerpt(head.id, 64), excerpt(head.key, 64), head.attempts,
                                         head.attempts == 1 ? "attempt" : "attempts", *head.error));
    }
}

}  // namespace switchyard::detail
