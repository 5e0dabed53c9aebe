#include <switchyard/outbox/outbox.h>

#include <switchyard/outbox/dispatcher.h>

#include <format>

namespace switchyard {

Delivery Delivery::ofHttpStatus(int status, Duration retryAfter) {
    if (status >= 200 && status < 300) {
        return done();
    }
    const auto isAmong = [status](std::initializer_list<int> statuses) {
        return std::ranges::count(statuses, status) > 0;
    };
    // A wrong token or address gives 401, 403 or 404 for every message, so those are not refusals.
    Kind kind = Kind::Failed;
    if (isAmong({408, 429, 502, 503, 504})) {
        kind = Kind::Unavailable;
    } else if (isAmong({400, 409, 410, 413, 415, 422})) {
        kind = Kind::Refused;
    }
    return {kind, std::format("status {}", status), {.status = status, .retryAfter = retryAfter}};
}

Outbox::Outbox(const std::filesystem::path& file, const Guard& guard, Sink sink)
    : dispatcher_{detail::Dispatcher::open(file, guard, std::move(sink))} {}

Outbox& Outbox::operator=(Outbox&& other) noexcept {
    Outbox old{std::move(other)};
    dispatcher_.swap(old.dispatcher_);
    return *this;
}

Outbox::~Outbox() {
    if (dispatcher_) {
        close(std::chrono::steady_clock::now() + std::chrono::seconds{5});
    }
}

OutboxResult<std::string> Outbox::put(std::string key, std::string payload) const {
    return putAsync(std::move(key), std::move(payload)).get();
}

std::future<OutboxResult<std::string>> Outbox::putAsync(std::string key, std::string payload) const {
    return dispatcher_->put(dispatcher_->compose(std::move(key), std::move(payload)));
}

OutboxResult<void> Outbox::replay(std::string_view id) const {
    return dispatcher_->settle(id, detail::Dispatcher::Fate::Replay);
}

OutboxResult<void> Outbox::discard(std::string_view id) const {
    return dispatcher_->settle(id, detail::Dispatcher::Fate::Discard);
}

OutboxStatus Outbox::status() const { return dispatcher_->status(); }

void Outbox::close(TimePoint deadline) { dispatcher_->close(deadline); }

}  // namespace switchyard
