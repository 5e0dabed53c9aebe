#include <switchyard/gateway/relay.h>

#include <switchyard/guard/resource.h>

#include <format>

namespace switchyard::gateway {

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory can throw
Relay::~Relay() {
    if (!isOver_ && table_->log() != nullptr) {
        log(hasResponded_ ? reply_.status : 0, "the gateway ended");
    }
}

std::string Relay::describeError() const {
    if (error_ == std::errc::operation_canceled) {
        return "the client went away";
    }
    if (error_ == std::errc::timed_out && transfer_->wasSent()) {
        return isEndless_ ? "nothing passed for idle_timeout" : "the upstream was silent past the timeout";
    }
    if (error_ == std::errc::connection_aborted) {
        return "the upstream closed the connection too early";
    }
    if (error_ == std::errc::message_size || error_ == std::errc::bad_message) {
        return error_ == std::errc::bad_message ? "the response is not valid HTTP/1.1"
                                                : "the response's head is too large";
    }
    return error_ ? error_.message() : "";
}

// The client is not told why, and the access log may be off.
void Relay::reportUnreachable() const {
    const TimePoint now = std::chrono::steady_clock::now();
    if (TimePoint last = *path_->complainedAt;
        now - std::chrono::minutes{1} > last && path_->complainedAt->compare_exchange_strong(last, now)) {
        path_->guard.resource().raise(
            {.message = std::format("cannot connect to {}: {}", transfer_->origin().url.authority, describeError())});
    }
}

void Relay::log(int status, std::string_view error) const {
    const net::Head& head = exchange_->request();
    Access access{.client = visit_.client.empty() ? exchange_->peer() : visit_.client,
                  .method = head.method,
                  .host = visit_.host,
                  .target = head.target,
                  .status = status,
                  .took = std::chrono::steady_clock::now() - startedAt_,
                  .received = received_,
                  .sent = head.method == "HEAD" ? 0 : sent_,
                  .error = error};
    if (attempts_) {
        const Call call = attempts_->call();
        access.resource = path_->guard.name();
        access.outcome = nameOf(attempts_->outcome());
        access.attempts = call.attempt();
        access.group = call.group();
        access.pool = call.pool();
        access.endpoint = path_->route || call.attempt() == 0 ? call.endpoint() : path_->config.to;
    }
    table_->log()->record(access);
}

}  // namespace switchyard::gateway
