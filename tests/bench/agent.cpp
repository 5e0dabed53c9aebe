// Times config, start-up and REST calls at three sizes, and weighs a busy resource.

#include "support/harness.h"

#include <switchyard/base/text.h>
#include <switchyard/net/http_client.h>
#include <switchyard/protocol/codec.h>

#include <malloc.h>

#include <format>
#include <print>

namespace {

using namespace switchyard;
using namespace switchyard::bench;

/// One second in which each resource has 40 calls, taking from 1 ms to half a second.
void busySecond(ManualClock& clock, const std::vector<Guard>& guards) {
    const TimePoint start = clock.now();
    std::vector<std::vector<Permit>> waves(40);
    for (std::vector<Permit>& wave : waves) {
        std::ranges::transform(guards, std::back_inserter(wave), [](const Guard& guard) { return guard.tryEnter(); });
    }
    Duration latency = 1ms;
    for (std::vector<Permit>& wave : waves) {
        clock.sleepUntil(start + latency);
        std::ranges::for_each(wave, &Permit::succeed);
        latency = latency * 117 / 100;
    }
    clock.sleepUntil(start + 1s);
}

double heapKiB() { return static_cast<double>(mallinfo2().uordblks) / 1024; }

using Figures = std::vector<std::pair<std::string, double>>;

Figures measureSize(const std::filesystem::path& folder, int resources, net::HttpClient& client) {
    const std::string text = configOf("bench", std::format("of-{}", resources), resources);
    Config config;
    const double load = medianMillis(5, [&] { config = parseConfig(text, folder / "config"); });
    const auto clock = std::make_shared<ManualClock>();
    const double heapBefore = heapKiB();
    const TimePoint starting = std::chrono::steady_clock::now();
    Service service{config, {.clock = clock, .log = {}}};
    const double start = millisSince(starting);

    std::vector<Guard> guards;
    guards.reserve(config.policies.resources.size());
    for (const auto& [name, policy] : config.policies.resources) {
        guards.push_back(service.guard(name));
    }
    for (int second = 0; second < History::length; ++second) {
        busySecond(*clock, guards);
    }
    const double kibEach = (heapKiB() - heapBefore) / resources;

    const auto send = [&](const char* method, const std::string& path, const std::string& body = {}) {
        net::Reply reply = client.fetch(
            {method, service.agentUrl() + path, {{"Authorization", std::string{"Bearer "} + benchToken}}, body});
        if (!reply || reply->status != 200) {
            throw std::runtime_error{path + ": " + (reply ? reply->body : reply.error().message())};
        }
        return std::move(reply->body);
    };
    std::string status;
    const double first = medianMillis(3, [&] { status = send("GET", "/v1/status?history=65s"); });
    const std::string cursor = decodeStatus(status).cursor;
    busySecond(*clock, guards);
    Figures figures{{"KiB for each resource", kibEach},
                    {"Reading the config", load},
                    {"Start", start},
                    {"GET /v1/status, with 65 s of history", first}};
    const auto time = [&](const char* method, const std::string& path, const std::string& body = {},
                          std::string_view note = {}) {
        figures.emplace_back(std::format("{} {}{}", method, path.substr(0, path.find('?')), note),
                             medianMillis(21, [&] { send(method, path, body); }));
    };
    time("GET", "/v1/status?since=" + cursor, {}, ", a second later");
    std::vector<std::string> edits;
    edits.reserve(guards.size());
    for (int index = 0; index < resources / 2; ++index) {
        edits.push_back(
            std::format(R"({{"op": "set", "kind": "policy", "target": "r{}", "policy": {{"timeout": "5s"}}}})", index));
    }
    int serial = 0;
    figures.emplace_back(
        "POST /v1/changes, on half the resources", medianMillis(5, [&] {
            send("POST", "/v1/changes",
                 std::format(R"({{"id": "c{}", "reason": "bench", "edits": [{}]}})", ++serial, joinedBy(edits, ",")));
        }));
    for (const char* path : {"/healthz", "/metrics", "/v1/resources/r0", "/v1/routes", "/v1/decisions/payments?user=1",
                             "/v1/overrides", "/v1/events", "/v1/config", "/v1/audit"}) {
        time("GET", path);
    }
    time("PUT", "/v1/overrides/degrade/r1", R"({"reason": "bench"})");
    time("PUT", "/v1/overrides/route/payments/everyone",
         R"({"reason": "bench", "weights": {"grey": 20, "production": 80}})");
    time("POST", "/v1/actions", R"({"reason": "bench", "action": "reset_breaker", "target": "r2"})");
    figures.emplace_back("DELETE /v1/overrides/policy/NAME", medianMillis(21, [&] {
                             send("DELETE", std::format("/v1/overrides/policy/r{}", serial++ - 5));
                         }));
    return figures;
}

}  // namespace

int main() {
    return runInScratchFolder([](const std::filesystem::path& folder) {
        net::EventLoop loop{"bench"};
        net::HttpClient client{loop};
        const std::array sizes{measureSize(folder, 50, client), measureSize(folder, 500, client),
                               measureSize(folder, 2000, client)};
        std::println("\n{:<50}{:>9}{:>9}{:>9}", "The agent, in ms, by its number of resources", 50, 500, 2000);
        for (const auto& [few, more, most] : std::views::zip(sizes[0], sizes[1], sizes[2])) {
            std::println("{:<50}{:>9.2f}{:>9.2f}{:>9.2f}", few.first, few.second, more.second, most.second);
        }
        loop.stop();
        return true;
    });
}
