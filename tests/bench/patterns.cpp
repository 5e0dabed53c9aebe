// Times one call through each pattern, with nothing else in its policy, as multiples of the yardstick B.

#include "support/table.h"

#include <switchyard/asio/async_call.h>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>

namespace {

using namespace switchyard;
using namespace switchyard::bench;

constexpr std::string_view benchConfig = R"(
service: bench
agent: {listen: "127.0.0.1:0", state_dir: state}
resources:
  bare:
  fixed: {limit: {algorithm: fixed_window, rate: 1000000000/s}}
  smooth: {limit: {rate: 1000000000/s, smooth: true}}
  warming: {limit: {algorithm: token_bucket, rate: 1000000000/s, warm_up: 1s}}
  leaky: {limit: {algorithm: leaky_bucket, rate: 1000000000000/s}}
  blocking: {limit: {rate: 1000000000/s, block_for: 1m}}
  few-keys: {limit: &keyed {rate: 1000000/s, per: user}}
  many-keys: {limit: {<<: *keyed, max_keys: 100000}}
  flood: {limit: *keyed}
  two-keyed: {limit: {<<: *keyed, rate: 1000000000/s}}
  waiting: {bulkhead: {concurrency: 32, max_wait: 1s}}
  contended: {bulkhead: {concurrency: 1, max_wait: 1s}}
  owner: {bulkhead: {concurrency: 32}}
  sharer: {bulkhead: {shared: owner}}
  auto: {bulkhead: {concurrency: auto}}
  pool: {timeout: 10s, bulkhead: {threads: 2, queue: 1000}}
  triggers: {breaker: {window: 1000 calls, failure_count: 500, timeout_count: 5, slow_call: 1s, hard_faults: dns}}
  retry: {timeout: 10s, retry: {}}
  shut: {limit: {rate: 0/s}}
  aside: {step_aside: {for: bare}, breaker: {}}
  observed: {observe_only: true, limit: {rate: 1/h}}
  small: {cache: {ttl: 1h}}
  large: {cache: {ttl: 1h, max_entries: 100000}}
  churn: {cache: {ttl: 1h}}
)";

/// Each thread goes round the keys in a fixed order that the processor cannot guess.
auto nextKeyOf(std::size_t count) {
    auto keys = std::make_shared<std::vector<std::string>>();
    for (std::size_t index = 0; index < count; ++index) {
        keys->push_back(std::format("customer-{}", index));
    }
    return [keys]() -> const std::string& {
        thread_local std::size_t turn = std::hash<std::thread::id>{}(std::this_thread::get_id()) % 1'000'000;
        return (*keys)[(turn += 7919) % keys->size()];
    };
}

void addLimits(Table& table, Service& service) {
    for (const auto& [name, resource] : {std::pair{"Fixed window", "fixed"},
                                         {"Smooth sliding window", "smooth"},
                                         {"Token bucket with warm-up", "warming"},
                                         {"Leaky bucket, no wait", "leaky"},
                                         {"Sliding window with block_for", "blocking"}}) {
        table.add({name}, emptyCallThrough(service.guard(resource)));
    }
    const auto keyed = [&](const char* resource, std::size_t keys) {
        return [guard = service.guard(resource), key = nextKeyOf(keys)] {
            return guard.call([] {}, {.key = key()}).has_value();
        };
    };
    table.add({"Per client, 1,000 keys"}, keyed("few-keys", 1000));
    table.add({"Per client, 1,000 keys, 2 threads", 2}, keyed("two-keyed", 1000));
    table.add({"Per client, 100,000 keys"}, keyed("many-keys", 100'000));
    table.add({"Per client, each call evicts a key"}, keyed("flood", 100'000));
}

void addIsolation(Table& table, Service& service) {
    table.add({"Semaphore with max_wait, room to spare"}, emptyCallThrough(service.guard("waiting")));
    table.add({"Semaphore, 2 threads wait for 1 place", 2}, emptyCallThrough(service.guard("contended")));
    table.add({"Shared semaphore"}, emptyCallThrough(service.guard("sharer")));
    table.add({"Automatic limit"}, emptyCallThrough(service.guard("auto")));
    table.add({"Automatic limit, 2 threads", 2}, emptyCallThrough(service.guard("auto")));
    const Guard pool = service.guard("pool");
    table.add({"Thread pool, submit and get"}, [pool] { return pool.submit([] {}).get().has_value(); });
    table.add({.name = "Thread pool, 500 submitted at a time", .batch = 500}, [pool] {
        std::vector<Future<Result<void>>> futures(500);
        std::ranges::generate(futures, [&] { return pool.submit([] {}); });
        return std::ranges::all_of(futures, [](auto& future) { return future.get().has_value(); });
    });
    table.add({.name = "Asio coroutine", .batch = 1000}, [guard = service.guard("waiting")] {
        int answered = 0;
        const auto calls = [&]() -> boost::asio::awaitable<void> {
            const auto work = []() -> boost::asio::awaitable<int> { co_return 1; };
            for (int call = 0; call < 1000; ++call) {
                answered += co_await asyncCall(guard, work, [] { return 0; });
            }
        };
        boost::asio::io_context context{1};
        boost::asio::co_spawn(context, calls(), boost::asio::detached);
        context.run();
        return answered == 1000;
    });
}

void addFailover(Table& table, Service& service) {
    table.add({"Breaker, every trigger, count window"}, emptyCallThrough(service.guard("triggers")));
    table.add({"Breaker, a tenth of the calls fail"},
              [guard = service.guard("triggers"), turn = std::make_shared<int>()] {
                  Permit permit = guard.tryEnter();
                  const bool admitted = static_cast<bool>(permit);
                  ++*turn % 10 == 0 ? permit.fail() : permit.succeed();
                  return admitted;
              });
    const Guard retry = service.guard("retry");
    table.add({"Retry, an idempotent call that succeeds"},
              [retry] { return retry.call([] {}, {.idempotent = true}).has_value(); });
    table.add(
        {"A call that inherits a deadline, with its outer"},
        [retry, inner = emptyCallThrough(service.guard("bare"))] { return retry.call(inner, [] { return false; }); });
    const Guard shut = service.guard("shut");
    const auto no = [] { return false; };
    table.add(
        {"Fallback chain, answered by its second step"},
        [shut, no, chain = fallbacks(fromBackup(shut, no), fromLocal(service.guard("bare"), [] { return true; }), no)] {
            return shut.call(no, chain);
        });
}

void addDegradation(Table& table, Service& service) {
    table.add({"degraded(), with step_aside and a breaker"},
              [guard = service.guard("aside")] { return !guard.degraded(); });
    table.add({"Observe only, a call that would be refused"}, emptyCallThrough(service.guard("observed")));
    const auto reading = [&](const char* resource, std::size_t keys) {
        return [cache = Cache<int>{service.guard(resource)}, key = nextKeyOf(keys)] {
            return cache.get(key(), [] { return 1; }).has_value();
        };
    };
    table.add({"Cache hit, 1,000 keys"}, reading("small", 1000));
    table.add({"Cache hit, 1,000 keys, 2 threads", 2}, reading("small", 1000));
    table.add({"Cache hit, 100,000 keys"}, reading("large", 100'000));
    table.add({"Cache miss that evicts"}, reading("churn", 100'000));
}

bool measure(const std::filesystem::path& folder) {
    Service service{parseConfig(benchConfig, folder / "config"), {.log = {}}};
    Table table;
    table.add({"No policy"}, emptyCallThrough(service.guard("bare")));
    addLimits(table, service);
    addIsolation(table, service);
    addFailover(table, service);
    addDegradation(table, service);
    return table.run();
}

}  // namespace

int main() { return bench::runInScratchFolder(measure); }
