// Times the call path through the public API with the agent running, as multiples of the yardstick B.

#include "support/table.h"

#include <switchyard/breaker/breaker.h>
#include <switchyard/limit/token_bucket.h>
#include <switchyard/switchyard.h>

#ifdef WITH_FOLLY
#include <folly/TokenBucket.h>
#endif

#include <fstream>

namespace {

using namespace switchyard;
using namespace switchyard::bench;

constexpr std::string_view benchConfig = R"(
service: bench
agent: {listen: "127.0.0.1:0", state_dir: state}
defaults:
  timeout: 10s
  limit: {algorithm: token_bucket, rate: 1000000000/s, burst: 1000000}
  bulkhead: {concurrency: 32}
  breaker: {open_for: 1h}
resources:
  window: {limit: off}
)";

/// Those that whoever runs this has pointed it at.
void addPeers(Table& table, const std::filesystem::path& folder) {
#ifdef WITH_FOLLY
    table.add({"folly's token bucket, admitting"},
              [bucket = std::make_shared<folly::TokenBucket>(1e9, 1e6)] { return bucket->consume(1); });
#endif
    if (std::getenv("RESILIENCE4J_CLASSPATH") == nullptr) {
        return;
    }
    setenv("BENCH_SOURCE", BENCH_DIR "/Resilience4jCall.java", 1);
    setenv("BENCH_OUTPUT", (folder / "java").c_str(), 1);
    // NOLINTNEXTLINE(bugprone-command-processor): the command is fixed, and its variables are quoted
    if (std::system(
            R"(for window in SYNCHRONIZED LOCK_FREE; do java -cp "$RESILIENCE4J_CLASSPATH" "$BENCH_SOURCE" $window || exit; done >"$BENCH_OUTPUT")") !=
        0) {
        throw std::runtime_error{"resilience4j could not be timed\n"};
    }
    std::ifstream lines{folder / "java"};
    std::string name;
    for (double nanos = 0; lines >> nanos >> std::ws && std::getline(lines, name);) {
        table.addMeasured(name, nanos);
    }
}

bool measure(const std::filesystem::path& folder) {
    Config config = parseConfig(benchConfig, folder / "config");
    config.policies.resources["window"].limit = LimitPolicy{.rate = {1'000'000'000}};
    Service service{config, {.log = {}}};
    const auto clock = makeSystemClock();
    TokenBucket bucket{{1'000'000'000}, 1'000'000};
    Breaker breaker;
    const Guard tripped = service.guard("tripped");
    for (Permit permit = tripped.tryEnter(); permit; permit = tripped.tryEnter()) {
        permit.fail();
    }

    Table table;
    table.add({"Guarded call, 1 thread", 1, 0.8, 0.65}, emptyCallThrough(service.guard("one")));
    table.add({"Guarded call, 2 threads on one guard", 2, 1.6, 0.65}, emptyCallThrough(service.guard("two")));
    table.add({"Token bucket alone, admitting", 1, 0.43, 0.35},
              [&] { return static_cast<bool>(bucket.tryAcquire(clock->now())); });
    table.add({"Closed breaker alone, outcome recorded", 1, 0.4, 0.3}, [&] {
        const TimePoint now = clock->now();
        const Breaker::Pass pass = breaker.tryAcquire(now);
        breaker.record(pass, Outcome::Ok, now);
        return static_cast<bool>(pass);
    });
    table.add({"Rejection by an open breaker", 1, 0.5, 0.3}, [&] { return !tripped.tryEnter(); });
    table.add({"Rejection, answered by a fallback"}, [call = emptyCallThrough(tripped)] { return !call(); });
    table.add({"tryEnter and succeed"}, [guard = service.guard("permit")] {
        Permit permit = guard.tryEnter();
        const bool admitted = static_cast<bool>(permit);
        permit.succeed();
        return admitted;
    });
    table.add({"Guarded call, sliding window, 1 thread", 1, 0.8, 0.65}, emptyCallThrough(service.guard("window")));
    table.add({"Guarded call, sliding window, 2 threads", 2, 1.6, 0.65}, emptyCallThrough(service.guard("window")));
    addPeers(table, folder);
    return table.run();
}

}  // namespace

int main() { return bench::runInScratchFolder(measure); }
