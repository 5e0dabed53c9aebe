#include <switchyard/outbox/write_behind.h>

#include <switchyard/outbox/dispatcher.h>

namespace switchyard {

/// A mutex for each key that is being written.
class WriteBehind::KeyTurns {
public:
    [[nodiscard]] std::shared_ptr<std::mutex> of(const std::string& key) {
        const std::scoped_lock lock{mutex_};
        const auto turn = turns_.try_emplace(key).first;
        ++turn->second.users;
        return {&turn->second.mutex, [this, turn](std::mutex* /*ownedByTheMap*/) {
                    const std::scoped_lock leaving{mutex_};
                    if (--turn->second.users == 0) {
                        turns_.erase(turn);
                    }
                }};
    }

private:
    struct Turn {
        std::mutex mutex;
        int users = 0;
    };

    std::mutex mutex_;
    std::map<std::string, Turn> turns_;
};

WriteBehind::WriteBehind(Outbox outbox, UpdateCache updateCache)
    : outbox_{std::move(outbox)}, updateCache_{std::move(updateCache)}, turns_{std::make_unique<KeyTurns>()} {}

WriteBehind::WriteBehind(WriteBehind&&) noexcept = default;

WriteBehind::~WriteBehind() = default;

OutboxResult<Written> WriteBehind::write(std::string key, std::string payload) const {
    detail::Dispatcher& dispatcher = *outbox_.dispatcher_;
    const Message message = dispatcher.compose(std::move(key), std::move(payload));
    const std::shared_ptr<std::mutex> turn = turns_->of(message.key);
    const std::scoped_lock lock{*turn};
    const std::optional<detail::Sent> sent = dispatcher.sendIfFirst(message);
    if (sent && sent->delivery.kind == Delivery::Kind::Refused) {
        return std::unexpected{OutboxError{OutboxError::Kind::Refused, sent->delivery.reason}};
    }
    Written written{message.id, !sent || sent->delivery.kind != Delivery::Kind::Done};
    if (written.queued) {
        if (auto accepted = dispatcher.put(message).get(); !accepted) {
            accepted.error().triedAs = sent && sent->ran ? message.id : "";
            return std::unexpected{std::move(accepted.error())};
        }
    }
    try {
        updateCache_(message);
    } catch (const std::exception&) {
        written.cacheError = std::current_exception();
    }
    return written;
}

}  // namespace switchyard
