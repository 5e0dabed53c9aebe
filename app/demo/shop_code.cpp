#include "shop_code.h"

#include <format>

namespace switchyard::demo {
namespace {

using net::Head;
using net::Reply;
using net::Response;

struct Surroundings {
    Service& service;
    net::HttpClient& client;
    const Peers& peers;

    [[nodiscard]] Guard guard(const char* resource) const { return service.guard(resource); }
    [[nodiscard]] Remote remote(const char* peer, const char* path) const { return {client, peers.at(peer), path}; }
};

ByName<Page> catalogPages(const Surroundings& shop) {
    const Guard inventory = shop.guard("inventory");
    const Remote stock = shop.remote("inventory", "/stock");
    inventory.setProbe([stock](const ProbeCall& probe) {
        const Reply reply = stock.send(probe.deadline);
        return reply && reply->status == 200;
    });
    const auto details = [=](const Head& /*request*/) {
        work(2);
        return Response{.body = readOrFallback(inventory, stock, "stock")};
    };
    return {{"/details", details}, {"/reviews", guarded(shop.guard("reviews"), query(9))}};
}

ByName<Page> ordersPages(const Surroundings& shop) {
    const auto place = [inventory = shop.guard("inventory"), stock = shop.remote("inventory", "/stock"),
                        receipts = shop.guard("receipts"), mail = shop.guard("mail")](const Head& /*request*/) {
        // The receipt is drawn while the stock is checked. The mail may go out after the order has been answered.
        auto receipt = receipts.submit([] { return work(10), "attached"; }, [] { return "later"; });
        work(8);
        const std::string checked = readOrFallback(inventory, stock, "stock");
        mail.submit([] { work(15); }, {.inheritsDeadline = false});
        return Response{.body = checked + "receipt=" + receipt.get()};
    };
    const auto warehouse =
        std::make_shared<Outbox>(shop.service.outbox("warehouse", shop.remote("inventory", "/restock")));
    const auto cancel = [warehouse](const Head& request) {
        return Response{.status = warehouse->put("order-" + clientOf(request), "cancel") ? 202 : 503};
    };
    return {{"/place", guarded(shop.guard("place"), place)},
            {"/cancel", cancel},
            {"/best-sellers", query(6)},
            {"/cart", query(4)}};
}

Page productPage(const Surroundings& shop) {
    return [details = shop.guard("product/details"), catalog = shop.remote("catalog", "/details"),
            reviews = shop.guard("product/reviews"), reviewStore = shop.remote("catalog", "/reviews"),
            bestSellers = Cache<Reply>{shop.guard("product/best-sellers")},
            orders = shop.remote("orders", "/best-sellers")](const Head& request) {
        constexpr std::size_t categories = 20;
        const auto list =
            bestSellers.get(std::to_string(std::hash<std::string>{}(clientOf(request)) % categories), orders);
        const char* age = list && list->stale ? "stale" : "live";
        return Response{.body = std::format("{}{}best-sellers={}", readOrFallback(details, catalog, "details"),
                                            readOrFallback(reviews, reviewStore, "reviews"), list ? age : "fallback")};
    };
}

/// A customer is served by one instance at a time, so a cache in the process will do. A stock count would not.
Page cartPage(const Surroundings& shop) {
    const Cache<std::string> carts{shop.guard("cart")};
    const auto writes =
        std::make_shared<WriteBehind>(shop.service.outbox("cart", shop.remote("orders", "/cart")),
                                      [carts](const Message& write) { carts.put(write.key, write.payload); });
    return [writes](const Head& request) {
        const auto written = writes->write(clientOf(request), "one kettle");
        return written ? Response{.body = written->queued ? "saved=later" : "saved=now"} : Response{.status = 503};
    };
}

ByName<Page> storefrontPages(const Surroundings& shop) {
    return {{"/product", guarded(shop.guard("product"), productPage(shop))},
            {"/flash-sale", guarded(shop.guard("flash-sale"), query(12))},
            {"/search", guarded(shop.guard("search"), query(15))},
            {"/login", guarded(shop.guard("login"), query(20))},
            {"/cart", cartPage(shop)}};
}

/// From the catalog, or else the last price that it gave, or else the price in the cart.
std::function<std::string()> priceLookup(const Surroundings& shop) {
    return [guard = shop.guard("catalog"), catalog = shop.remote("catalog", "/details"),
            memory = shop.guard("last-price"), known = std::make_shared<std::atomic<bool>>()] {
        const auto ask = [&](Call& call) {
            const Reply reply = catalog(call);
            if (!reply || reply->status != 200) {
                call.fail(detailOfValue(reply));
                return std::string{};
            }
            *known = true;
            return "price=live " + reply->body;
        };
        const auto recall = [&] { return *known ? std::optional<std::string>{"price=remembered "} : std::nullopt; };
        return guard.call(ask, fallbacks(fromLocal(memory, recall), [] { return std::string{"price=fallback "}; }),
                          {.idempotent = true});
    };
}

Page checkoutPage(const Surroundings& shop) {
    return [lookUpPrice = priceLookup(shop), orders = shop.guard("orders"), place = shop.remote("orders", "/place"),
            payments = shop.service.route("payments"), client = shop.service.httpClient()](const Head& request) {
        const std::string price = lookUpPrice();
        if (const auto order = orders.call(place); !order) {
            return refusalFor(order.error());
        }
        const auto paid = client.send(payments, {.method = "POST", .target = "/charge", .headers = request.headers});
        return paid ? Response{.status = paid->status, .body = price + paid->body} : refusalFor(paid.error());
    };
}

}  // namespace

ByName<Page> pagesOf(const std::string& name, Service& service, net::HttpClient& client, const Peers& peers) {
    const Surroundings shop{service, client, peers};
    if (name == "inventory") {
        return {{"/stock", guarded(shop.guard("stock"), query(4))},
                {"/restock", guarded(shop.guard("restock"), query(6))}};
    }
    if (name == "payments") {
        return {{"/charge", guarded(shop.guard("charge"), query(25))}};
    }
    if (name == "catalog") {
        return catalogPages(shop);
    }
    if (name == "orders") {
        return ordersPages(shop);
    }
    return name == "storefront" ? storefrontPages(shop)
                                : ByName<Page>{{"/checkout", guarded(shop.guard("checkout"), checkoutPage(shop))}};
}

}  // namespace switchyard::demo
