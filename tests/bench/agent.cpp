// Times config, start-up and REST calls at three sizes, and weighs a busy resource.

#include "support/harness.h"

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

void measureSize(const std::filesystem::path& folder, int resources, net::HttpClient& client) {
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
    std::println("{:>9}{:>9.1f}{:>9.1f}{:>12.1f}{:>10.2f}{:>10.2f}{:>9.2f}{:>9.1f}{:>10.1f}", resources, load, start,
                 first, medianMillis(21, [&] { send("GET", "/v1/status?since=" + cursor); }),
                 medianMillis(21, [&] { send("GET", "/v1/resources/r0"); }),
                 medianMillis(21, [&] { send("PUT", "/v1/overrides/degrade/r1", R"({"reason": "bench"})"); }),
                 medianMillis(11, [&] { send("GET", "/metrics"); }), kibEach);
}

}  // namespace

int main() {
    return runInScratchFolder([](const std::filesystem::path& folder) {
        net::EventLoop loop{"bench"};
        net::HttpClient client{loop};
        std::print(
            "\nThe agent, with five minutes of history; medians in "
            "ms\n{:>9}{:>9}{:>9}{:>12}{:>10}{:>10}{:>9}{:>9}{:>10}\n",
            "Resources", "Config", "Start", "First poll", "Poll", "Resource", "Change", "Metrics", "KiB each");
        for (const int resources : {50, 500, 2000}) {
            measureSize(folder, resources, client);
        }
        loop.stop();
        return true;
    });
}
