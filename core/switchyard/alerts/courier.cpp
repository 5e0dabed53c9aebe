#include <switchyard/alerts/courier.h>

#include <format>

namespace switchyard {

Courier::Courier(net::EventLoop& loop, Clock& clock, AlertLedger& ledger, Destination destination,
                 std::uint64_t position)
    : loop_{&loop},
      clock_{&clock},
      ledger_{&ledger},
      destination_{std::move(destination)},
      client_{loop, destination_.trust()},
      position_{destination_.kind() == Destination::Kind::Webhook ? position : 0} {}

void Courier::redirect(Destination destination) {
    destination_ = std::move(destination);
    client_ = net::HttpClient{*loop_, destination_.trust()};
}

std::string Courier::problem() const {
    constexpr int tolerated = 2;
    return failures_ > tolerated ? std::format("{} ({})", destination_.name(), cause_) : "";
}

void Courier::work(const AlertSender& sender) {
    if (!busy_ && clock_->now() >= retryAt_) {
        sender_ = sender;
        destination_.kind() == Destination::Kind::Webhook ? postEvents() : postAlerts();
    }
}

void Courier::postEvents() {
    std::unique_lock lock{ledger_->mutex};
    const EventFeed::Batch batch = ledger_->feed.from(position_, 100);
    lock.unlock();
    if (!batch.items.empty()) {
        post(webhookBody(sender_, batch), [this, next = batch.next] { position_ = next; });
    }
}

void Courier::postAlerts() {
    if (unsent_.empty()) {
        const bool all = clock_->now() >= refreshAt_;
        refreshAt_ = all ? clock_->now() + refresh : refreshAt_;
        const std::scoped_lock lock{ledger_->mutex};
        if (all || position_ != ledger_->book.version()) {
            unsent_ = ledger_->book.since(position_, all);
            position_ = ledger_->book.version();
        }
    }
    if (const std::size_t count = std::min<std::size_t>(unsent_.size(), 500); count > 0) {
        post(alertmanagerBody(sender_, std::span{unsent_}.last(count)),
             [this, count] { unsent_.erase(unsent_.end() - static_cast<std::ptrdiff_t>(count), unsent_.end()); });
    }
}

void Courier::post(std::string body, Task onTaken) try {
    if (failures_ > 0) {
        destination_.rereadTrust();
        redirect(destination_);
    }
    net::Request request = destination_.requestWith(std::move(body));
    busy_ = true;
    client_.send(std::move(request),
                 [self = shared_from_this(), onTaken = std::move(onTaken)](const net::Reply& reply) {
                     self->busy_ = false;
                     if (reply && reply->status / 100 == 2) {
                         self->failures_ = 0;
                         onTaken();
                         self->work(self->sender_);
                         return;
                     }
                     // A body that it will never take must not hold up the rest.
                     if (reply && (reply->status == 400 || reply->status == 413 || reply->status == 422)) {
                         onTaken();
                         self->failures_ = std::max(self->failures_, 2);
                     }
                     self->fail(reply ? std::format("it answers HTTP {}", reply->status) : reply.error().message());
                 });
} catch (const ConfigError& error) {
    fail(error.what());
}

void Courier::fail(std::string cause) {
    cause_ = std::move(cause);
    retryAt_ = clock_->now() + std::min<Duration>(std::chrono::milliseconds{500} * (1 << failures_), refresh);
    failures_ = std::min(failures_ + 1, 10);
}

}  // namespace switchyard
