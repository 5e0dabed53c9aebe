// Many threads on one guard: throughput and tail latency, and what consoles that poll take from it.

#include "support/harness.h"

#include <switchyard/net/http_client.h>
#include <switchyard/protocol/codec.h>

#include <latch>
#include <print>

namespace {

using namespace switchyard;
using namespace switchyard::bench;
using std::chrono::steady_clock;

/// Is given a number that differs from call to call. Returns whether the call was admitted.
using Step = std::function<bool(std::size_t turn)>;

struct Crowd {
    double millionsASecond = 0;
    /// Of one call in 64, with one reading of the clock.
    std::vector<double> nanos;
};

Crowd runCrowd(std::size_t threads, Duration span, const Step& step) {
    constexpr std::size_t between = 64;
    std::vector<std::vector<double>> samples(threads);
    std::atomic<bool> allAdmitted = true;
    std::latch ready{static_cast<std::ptrdiff_t>(threads)};
    const TimePoint end = steady_clock::now() + span;
    std::vector<std::jthread> callers;
    callers.reserve(threads);
    for (std::vector<double>& own : samples) {
        callers.emplace_back([&, turn = callers.size() * 1'000'003]() mutable {
            ready.arrive_and_wait();
            bool admitted = true;
            for (TimePoint now; now < end;) {
                for (std::size_t call = 1; call < between; ++call) {
                    admitted &= step(turn += 7919);
                }
                const TimePoint start = steady_clock::now();
                admitted &= step(turn += 7919);
                now = steady_clock::now();
                own.push_back(static_cast<double>((now - start).count()));
            }
            allAdmitted = allAdmitted && admitted;
        });
    }
    callers.clear();
    if (!allAdmitted) {
        throw std::runtime_error{"calls were refused, so this is not the cost of admitted ones\n"};
    }
    std::vector nanos{std::from_range, samples | std::views::join};
    return {static_cast<double>(nanos.size() * between) / std::chrono::duration<double, std::micro>{span}.count(),
            std::move(nanos)};
}

void measureTails(const std::filesystem::path& folder) {
    Service service{parseConfig(R"(
service: bench
agent: {listen: "127.0.0.1:0", state_dir: state}
resources:
  guarded: &all {timeout: 10s, limit: {algorithm: token_bucket, rate: 1000000000/s}, bulkhead: {}, breaker: {}}
  routed: *all
  keyed: {limit: {rate: 1000000000/s, per: user}}
  auto: {bulkhead: {concurrency: auto, min_concurrency: 32}}
  cached: {cache: {ttl: 1h}}
routes:
  routed:
    sticky: user
    pools: {grey: {endpoints: ["x://g"]}, production: {endpoints: ["x://a", "x://b", "x://c"]}}
    groups: [{name: everyone, weights: {grey: 5, production: 95}}]
)",
                                folder / "config"),
                    {.log = {}}};
    const std::vector keys{std::from_range, std::views::iota(0, 1024) | std::views::transform([](int key) {
                                                return std::format("customer-{}", key);
                                            })};
    const auto calling = [&](const char* resource) -> Step {
        return [&keys, guard = service.guard(resource)](std::size_t turn) {
            return guard.call([] {}, {.key = keys[turn % 1024]}).has_value();
        };
    };
    const std::vector<std::pair<const char*, Step>> rows{
        {"Guarded call", calling("guarded")},
        {"Routed call", [&keys, route = service.route("routed")](
                            std::size_t turn) { return route.call({{"user", keys[turn % 1024]}}, [] {}).has_value(); }},
        {"Per client", calling("keyed")},
        {"Automatic limit", calling("auto")},
        {"Cache hit", [&keys, cache = Cache<int>{service.guard("cached")}](std::size_t turn) {
             return cache.get(keys[turn % 1024], [] { return 1; }).has_value();
         }}};
    std::println("{:<18}{:>8}{:>12}{:>9}{:>9}{:>10}{:>11}", "For 2 s each", "threads", "million/s", "p50 ns", "p99 ns",
                 "p99.9 ns", "p99.99 ns");
    for (const auto& [name, step] : rows) {
        for (const std::size_t threads : {1UZ, 2UZ, 16UZ}) {
            const Crowd crowd = runCrowd(threads, 2s, step);
            std::println("{:<18}{:>8}{:>12.1f}{:>9.0f}{:>9.0f}{:>10.0f}{:>11.0f}", name, threads, crowd.millionsASecond,
                         percentile(crowd.nanos, 0.5), percentile(crowd.nanos, 0.99), percentile(crowd.nanos, 0.999),
                         percentile(crowd.nanos, 0.9999));
        }
    }
}

/// Polls as a console does. It runs here, so what it costs to read the replies counts against the calls too.
std::jthread startConsole(net::HttpClient& client, const std::string& url) {
    return std::jthread{[&client, url](const std::stop_token& stop) {
        for (std::string query = "history=0s"; !stop.stop_requested();) {
            const std::string text = client
                                         .fetch({.url = std::format("{}/v1/status?{}", url, query),
                                                 .headers = {{"Authorization", std::string{"Bearer "} + benchToken}}})
                                         .value()
                                         .body;
            query = "wait=1s&since=" + decodeStatus(text).cursor;
        }
    }};
}

void measurePolling(const std::filesystem::path& folder, int resources) {
    Config config = parseConfig(configOf("bench", std::format("of-{}", resources), resources), folder / "config");
    for (auto& [name, policy] : config.policies.resources) {
        policy.limit = LimitPolicy{.algorithm = LimitAlgorithm::TokenBucket, .rate = {1'000'000'000}};
    }
    Service service{config, {.log = {}}};
    const std::vector guards{std::from_range,
                             std::views::keys(config.policies.resources) |
                                 std::views::transform([&](const std::string& name) { return service.guard(name); })};
    const auto throughput = [&] {
        return runCrowd(2, 2s,
                        [&guards](std::size_t turn) { return guards[turn % guards.size()].call([] {}).has_value(); })
            .millionsASecond;
    };
    net::EventLoop loop{"consoles"};
    net::HttpClient client{loop};
    std::vector<double> ratios;
    while (ratios.size() < 9) {
        const double alone = throughput();
        std::vector<std::jthread> consoles(5);
        std::ranges::generate(consoles, [&] { return startConsole(client, service.agentUrl()); });
        std::this_thread::sleep_for(200ms);
        ratios.push_back(throughput() / alone);
        std::ranges::for_each(consoles, &std::jthread::request_stop);
    }
    loop.stop();
    std::println(
        "Throughput of 2 threads on {} resources while 5 consoles poll: {:.3f} of that with none (median of 9; must "
        "0.97, aim 0.99)",
        resources, percentile(ratios, 0.5));
}

}  // namespace

int main() {
    return runInScratchFolder([](const std::filesystem::path& folder) {
        measureTails(folder);
        measurePolling(folder, 50);
        measurePolling(folder, 500);
        return true;
    });
}
