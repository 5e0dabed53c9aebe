#include "pages.h"

#include <format>
#include <random>

namespace switchyard::demo {

void work(double typicalMillis) {
    static thread_local std::minstd_rand engine{std::random_device{}()};
    const double millis = typicalMillis * std::lognormal_distribution{0.0, 0.4}(engine);
    std::this_thread::sleep_for(std::chrono::duration<double, std::milli>{millis});
}

net::Response refusalFor(const Failure& failure) {
    net::Response response{.status = failure.outcome == Outcome::RateLimited ? 429 : 503,
                           .body = "refused=" + std::string{nameOf(failure.outcome)}};
    if (failure.retryAfter > Duration::zero()) {
        response.headers.push_back(
            {"Retry-After", std::to_string(std::chrono::ceil<std::chrono::seconds>(failure.retryAfter).count())});
    }
    return response;
}

std::string clientOf(const net::Head& request) { return std::string{net::headerValue(request.headers, "x-client")}; }

Page guarded(const Guard& guard, Page page) {
    return [guard, page = std::move(page)](const net::Head& request) {
        return guard.call([&] { return page(request); }, refusalFor, {.key = clientOf(request)});
    };
}

Page query(double typicalMillis) {
    return [typicalMillis](const net::Head& /*request*/) {
        work(typicalMillis);
        return net::Response{};
    };
}

net::Reply Remote::send(TimePoint deadline) const {
    return client_->fetch({.url = instances_[turn_->fetch_add(1) % instances_.size()] + path_, .deadline = deadline});
}

Delivery Remote::operator()(const Message& message, const Call& call) const {
    const net::Reply reply = client_->fetch({.method = "POST",
                                             .url = instances_[turn_->fetch_add(1) % instances_.size()] + path_,
                                             .headers = {{"Idempotency-Key", message.id}},
                                             .body = message.payload,
                                             .deadline = call.deadline()});
    return reply ? Delivery::ofHttpStatus(reply->status) : Delivery::unavailable(reply.error().message());
}

std::string readOrFallback(const Guard& guard, const Remote& remote, std::string_view label) {
    const net::Reply reply =
        guard.call(remote, [] { return net::Reply{net::Response{.status = 0}}; }, {.idempotent = true});
    return reply->status == 200 ? std::format("{}=live {} ", label, reply->body) : std::format("{}=fallback ", label);
}

}  // namespace switchyard::demo
