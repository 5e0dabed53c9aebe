#include "links.h"

#include "../pages.h"
#include "shop_configs.h"

#include <switchyard/net/http_client.h>

// The storefront with Switchyard. Its policies are in resources/demo/drill.yaml.
namespace switchyard::drill {
namespace {

Config configFor(const Urls& urls, const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / "switchyard.yaml";
    std::ofstream{file} << "service: storefront\nagent: {listen: '127.0.0.1:0', state_dir: state}\n"
                        << demo::filledIn(demo::shopConfigs().at("drill"), urls);
    return loadConfig(file);
}

/// What an operator does with `yardctl route --withdraw-when-worse`.
bool release(Service& service) {
    std::string token;
    std::ifstream{service.stateDir() / "token"} >> token;
    const auto answer = service.httpClient().send(
        service.guard("operator"),
        {.method = "PUT",
         .target = service.agentUrl() + "/v1/overrides/route/payments/everyone",
         .headers = {{"Authorization", "Bearer " + token}},
         .body = std::format(
             R"({{"weights": {{"grey": {}, "production": {}}}, "withdraw_when_worse": true, "reason": "a drill"}})",
             greyPercent, 100 - greyPercent)});
    return answer && answer->status == 200;
}

}  // namespace

ByName<Link> guardedLinks(const Urls& urls, const std::filesystem::path& folder, Journal& journal) {
    const auto service = std::make_shared<Service>(configFor(urls, folder));
    service->addListener([&journal](const Event& event) {
        journal.note(std::format("{} {} {}: {}", nameOf(event.kind), event.subject, event.state, event.message));
    });
    const HttpClient http = service->httpClient();
    const auto to = [&](const char* resource, const char* backend) -> Link {
        return [http, guard = service->guard(resource), url = urls.at(backend)](const net::Head& page) {
            return http
                .send(guard, {.target = url + page.target, .headers = page.headers}, {.key = demo::clientOf(page)})
                .has_value();
        };
    };
    const auto toPayments = [&](const char* method) -> Link {
        return [http, method, route = service->route("payments")](const net::Head& page) {
            return http.send(route, {.method = method, .target = page.target, .headers = page.headers}).has_value();
        };
    };

    // A cache and an outbox bring their own guards, so these two send with a plain client.
    const auto loop = std::make_shared<net::EventLoop>("guarded");
    const auto fetch = [loop, client = std::make_shared<net::HttpClient>(*loop)](std::string url, std::string key,
                                                                                 const Call& call) {
        return client->fetch(
            {.url = std::move(url), .headers = {{"x-key", std::move(key)}}, .deadline = call.deadline()});
    };
    const auto details = [fetch, cache = Cache<net::Reply>{service->guard("details")},
                          url = urls.at("database")](const net::Head& page) {
        return cache
            .get(keyOf(page), [&](const Call& call) { return fetch(url + page.target, keyOf(page), call); },
                 {.idempotent = true})
            .has_value();
    };
    const auto warehouse = std::make_shared<Outbox>(
        service->outbox("warehouse", [fetch, url = urls.at("warehouse")](const Message& message, const Call& call) {
            const net::Reply reply = fetch(url + "/cancel", message.key, call);
            return reply ? Delivery::ofHttpStatus(reply->status) : Delivery::unavailable();
        }));
    return {
        {"/product", to("inventory", "inventory")},
        {"/details", details},
        {"/search", to("search", "database")},
        {"/reviews", to("reviews", "database")},
        {"/checkout", to("checkout", "database")},
        {"/quote", toPayments("GET")},
        {"/pay", toPayments("POST")},
        {"/cancel", [warehouse](const net::Head& page) { return warehouse->put(keyOf(page), "cancel").has_value(); }},
        {"/release", [service](const net::Head& /*page*/) { return release(*service); }}};
}

}  // namespace switchyard::drill
