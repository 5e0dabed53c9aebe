#include "shop_code.h"

#include <fmt/format.h>

#include <atomic>
#include <random>

template <>
struct switchyard::ResultTraits<switchyard::net::Response> {
    static Outcome outcome(const net::Response& response) { return outcomeOfHttpStatus(response.status); }
};

namespace switchyard::demo {
namespace {

using net::Head;
using net::Reply;
using net::Response;

/// Takes about as long as a query would.
void work(double typicalMillis) {
    thread_local std::minstd_rand engine{std::random_device{}()};
    const double millis = typicalMillis * std::lognormal_distribution{0.0, 0.4}(engine);
    std::this_thread::sleep_for(std::chrono::duration<double, std::milli>{millis});
}

Response refusalFor(const Failure& failure) {
    return {.status = failure.outcome == Outcome::RateLimited ? 429 : 503,
            .body = "refused=" + std::string{nameOf(failure.outcome)}};
}

/// A page that is itself a resource.
Page guarded(const Guard& guard, Page page) {
    return [guard, page = std::move(page)](const Head& request) {
        return guard.call([&] { return page(request); }, refusalFor);
    };
}

Page query(double typicalMillis, std::string answer = {}) {
    return [typicalMillis, answer = std::move(answer)](const Head& /*request*/) {
        work(typicalMillis);
        return Response{.body = answer};
    };
}

/// A guarded call to another service, whose instances take turns.
class Dependency {
public:
    Dependency(Guard guard, net::HttpClient& client, std::vector<std::string> instances, std::string path)
        : guard_{std::move(guard)}, client_{&client}, instances_{std::move(instances)}, path_{std::move(path)} {}

    /// With a fallback: `label=live` and what the other service said, or `label=fallback`.
    [[nodiscard]] std::string orFallback(std::string_view label) const {
        const Reply reply =
            guard_.call([this](Call& call) { return send(call); }, [] { return Reply{Response{.status = 0}}; });
        return reply->status == 200 ? fmt::format("{}=live {} ", label, reply->body)
                                    : fmt::format("{}=fallback ", label);
    }

    /// With none.
    [[nodiscard]] Result<Reply> require() const {
        return guard_.call([this](Call& call) { return send(call); });
    }

private:
    [[nodiscard]] Reply send(const Call& call) const {
        return client_->fetch(
            {.url = instances_[turn_->fetch_add(1) % instances_.size()] + path_, .deadline = call.deadline()});
    }

    Guard guard_;
    net::HttpClient* client_;
    std::vector<std::string> instances_;
    std::string path_;
    std::shared_ptr<std::atomic<std::size_t>> turn_ = std::make_shared<std::atomic<std::size_t>>();
};

Page withStock(Dependency inventory, double typicalMillis) {
    return [inventory = std::move(inventory), typicalMillis](const Head& /*request*/) {
        work(typicalMillis);
        return Response{.body = inventory.orFallback("stock")};
    };
}

Page productPage(const Dependency& details, const Dependency& reviews, const Dependency& bestSellers) {
    return [=](const Head& /*request*/) {
        return Response{.body = details.orFallback("details") + reviews.orFallback("reviews") +
                                bestSellers.orFallback("best-sellers")};
    };
}

Page checkoutPage(const Dependency& catalog, const Dependency& orders, const Route& payments, net::HttpClient& client) {
    return [=, &client](const Head& request) {
        const std::string price = catalog.orFallback("price");
        if (const auto order = orders.require(); !order) {
            return refusalFor(order.error());
        }
        std::vector<Attribute> attributes;
        for (const net::Header& header : request.headers) {
            attributes.push_back({header.name, header.value});
        }
        const auto paid = payments.call(attributes, [&](Call& call) {
            return client.fetch(
                {.method = "POST", .url = std::string{call.endpoint()} + "/charge", .deadline = call.deadline()});
        });
        return paid ? Response{.body = price + (*paid)->body} : refusalFor(paid.error());
    };
}

}  // namespace

ByName<Page> pagesOf(const std::string& name, Service& service, net::HttpClient& client, const Peers& peers) {
    const auto dependency = [&](const char* resource, const char* peer, const char* path) {
        return Dependency{service.guard(resource), client, peers.at(peer), path};
    };
    if (name == "inventory") {
        return {{"/stock", guarded(service.guard("stock"), query(4))}};
    }
    if (name == "payments") {
        return {{"/charge", guarded(service.guard("charge"), query(25))}};
    }
    if (name == "catalog") {
        return {{"/details", withStock(dependency("inventory", "inventory", "/stock"), 2)},
                {"/reviews", guarded(service.guard("reviews"), query(9))}};
    }
    if (name == "orders") {
        return {
            {"/place", guarded(service.guard("place"), withStock(dependency("inventory", "inventory", "/stock"), 8))},
            {"/best-sellers", query(6)}};
    }
    if (name == "storefront") {
        const Page product = productPage(dependency("product/details", "catalog", "/details"),
                                         dependency("product/reviews", "catalog", "/reviews"),
                                         dependency("product/best-sellers", "orders", "/best-sellers"));
        return {{"/product", guarded(service.guard("product"), product)},
                {"/flash-sale", guarded(service.guard("flash-sale"), query(12))}};
    }
    const Page checkout = checkoutPage(dependency("catalog", "catalog", "/details"),
                                       dependency("orders", "orders", "/place"), service.route("payments"), client);
    return {{"/checkout", guarded(service.guard("checkout"), checkout)}};
}

}  // namespace switchyard::demo
