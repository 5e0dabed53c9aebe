// Times a routing decision, a routed call and a request of the guarded client, as multiples of the yardstick B.

#include "support/table.h"

#include <switchyard/net/http_server.h>

namespace {

using namespace switchyard;
using namespace switchyard::bench;

std::string merchant(std::size_t number) { return std::format("merchant-{}", number); }

/// A route with these groups, then everyone else at 5% grey.
std::string routeOf(std::string_view name, const std::string& endpoints, const std::string& groups) {
    return std::format(
        "  {}:\n    sticky: x-merchant-id\n    pools: {{grey: {{endpoints: [{}]}}, production: {{endpoints: [{}]}}}}\n"
        "    groups:\n{}      - {{name: everyone, weights: {{grey: 5, production: 95}}}}\n",
        name, endpoints, endpoints, groups);
}

template <class MatchOf>
std::string groupsOf(std::size_t count, const MatchOf& matchOf) {
    std::string text;
    for (std::size_t group = 0; group < count; ++group) {
        text +=
            std::format("      - {{name: g{}, match: {{{}}}, weights: {{production: 100}}}}\n", group, matchOf(group));
    }
    return text;
}

std::string routesOf(const std::string& url) {
    const auto thousandIds = [](std::size_t group) {
        std::string ids;
        for (std::size_t index = 0; index < 1000; ++index) {
            ids += merchant((index * 100) + group) + ",";
        }
        return std::format("x-merchant-id: [{}]", ids);
    };
    std::string many;
    for (int index = 0; index < 100; ++index) {
        many += std::format("'x://m{}',", index);
    }
    const std::string two = groupsOf(2, [](std::size_t group) { return std::format("x-tier: t{}", group); });
    return "service: bench\nagent: off\nroutes:\n" + routeOf("small", "'" + url + "'", two) +
           routeOf("wide", many, two) + routeOf("large", "'x://a'", groupsOf(100, thousandIds)) +
           routeOf("ranges", "'x://a'",
                   groupsOf(100, [](std::size_t group) { return std::format("ip: {{cidr: 10.{}.0.0/16}}", group); }));
}

/// Runs `step` on the attributes of 200,000 merchants in turn, half of which the large route lists.
template <class Step>
auto overMerchants(const Step& step) {
    auto ids = std::make_shared<std::vector<std::string>>();
    for (std::size_t index = 0; index < 200'000; ++index) {
        ids->push_back(merchant(index * 7919 % 200'000));
    }
    return [ids, step] {
        static thread_local std::size_t turn = 0;
        turn = (turn + 1) % ids->size();
        return step({{"x-tier", "basic"}, {"ip", "10.200.1.1"}, {"x-merchant-id", (*ids)[turn]}});
    };
}

bool measure(const std::filesystem::path& /*folder*/) {
    net::EventLoop loop{"upstream"};
    const net::HttpServer server{loop, {}, [](const auto& exchange) { exchange->respond({.body = "ok"}); }};
    const std::string text = routesOf(std::format("http://127.0.0.1:{}", server.port()));
    const TimePoint start = std::chrono::steady_clock::now();
    Service service{parseConfig(text), {.log = {}}};
    std::println("Start-up with 100,000 ids: {:.0f} ms", millisSince(start));

    const auto deciding = [&](const char* name) {
        return overMerchants(
            [route = service.route(name)](Attributes attributes) { return !route.decide(attributes).pool.empty(); });
    };
    const auto calling = [&](const char* name) {
        return overMerchants(
            [route = service.route(name)](Attributes attributes) { return route.call(attributes, [] {}).has_value(); });
    };
    const Route small = service.route("small");
    const auto requesting = [small, client = service.httpClient()] {
        return client.send(small, {.target = "/"}).has_value();
    };
    Table table;
    table.add({"Decision, 3 groups"}, deciding("small"));
    table.add({"Decision, 100 groups and 100,000 ids"}, deciding("large"));
    table.add({"Decision, past 100 address ranges"}, deciding("ranges"));
    table.add({"Call, 3 groups"}, calling("small"));
    table.add({"Call, 3 groups, 2 threads", 2}, calling("small"));
    table.add({"Call, 100 groups and 100,000 ids"}, calling("large"));
    table.add({"Call, 100 endpoints"}, calling("wide"));
    table.add({"pick and succeed, 3 groups"}, overMerchants([small](Attributes attributes) {
                  Pick pick = small.pick(attributes);
                  const bool admitted = static_cast<bool>(pick);
                  pick.succeed();
                  return admitted;
              }));
    table.add({"HTTP GET through a route, on loopback"}, requesting);
    table.add({"The same, 8 threads", 8}, requesting);
    const bool sound = table.run();
    loop.stop();
    return sound;
}

}  // namespace

int main() { return bench::runInScratchFolder(measure); }
