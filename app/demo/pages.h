#pragma once

#include <switchyard/net/http_client.h>
#include <switchyard/switchyard.h>

// What the shop's services are built from.

template <>
struct switchyard::ResultTraits<switchyard::net::Response> {
    static Outcome outcome(const net::Response& response) { return outcomeOfHttpStatus(response.status); }
    static FaultDetail detail(const net::Response& response) {
        return {.status = response.status,
                .retryAfter = parseRetryAfter(net::headerValue(response.headers, "Retry-After"))};
    }
};

namespace switchyard::demo {

/// The URLs of the instances of each service.
using Peers = ByName<std::vector<std::string>>;

/// Blocks while it works. The body lists what was answered by whom, as words such as `reviews=fallback`.
using Page = std::function<net::Response(const net::Head&)>;

/// Takes about as long as a query would.
void work(double typicalMillis);

[[nodiscard]] net::Response refusalFor(const Failure& failure);
[[nodiscard]] std::string clientOf(const net::Head& request);

/// A page that is itself a resource.
[[nodiscard]] Page guarded(const Guard& guard, Page page);
[[nodiscard]] Page query(double typicalMillis);

/// One path of another service, whose instances take turns.
class Remote {
public:
    Remote(net::HttpClient& client, std::vector<std::string> instances, std::string path)
        : client_{&client}, instances_{std::move(instances)}, path_{std::move(path)} {}

    [[nodiscard]] net::Reply send(TimePoint deadline) const;
    /// So that it can be a guard's work.
    net::Reply operator()(const Call& call) const { return send(call.deadline()); }
    /// So that it can be an outbox's sink.
    Delivery operator()(const Message& message, const Call& call) const;

private:
    net::HttpClient* client_;
    std::vector<std::string> instances_;
    std::string path_;
    std::shared_ptr<std::atomic<std::size_t>> turn_ = std::make_shared<std::atomic<std::size_t>>();
};

/// A read with a fallback: `label=live` and what the other service said, or `label=fallback`.
[[nodiscard]] std::string readOrFallback(const Guard& guard, const Remote& remote, std::string_view label);

}  // namespace switchyard::demo
