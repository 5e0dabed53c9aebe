// Times the call path through the public API with the agent running, as multiples of the yardstick B.

#include "support/harness.h"

#include <switchyard/breaker/breaker.h>
#include <switchyard/limit/token_bucket.h>
#include <switchyard/switchyard.h>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace {

using namespace switchyard;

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
routes:
  routed:
    sticky: x-merchant-id
    pools: {grey: {endpoints: "http://127.0.0.1:1"}, production: {endpoints: "http://127.0.0.1:2"}}
    groups:
      - {name: staff, match: {x-staff: "1"}, weights: {grey: 100}}
      - {name: vip, match: {x-tier: vip}, weights: {production: 100}}
      - {name: everyone, weights: {grey: 5, production: 95}}
)";

constexpr const char* yardstick = "B: two steady_clock readings";

struct Row {
    std::string name;
    int threads = 1;
    /// In B. Zero where no target is set.
    double must = 0;
    double aim = 0;
    std::vector<double> nanos{};

    [[nodiscard]] double median() const { return bench::percentile(nanos, 0.5); }
};

class Table final : public benchmark::BenchmarkReporter {
public:
    /// `step` returns whether the call went the way that the row is about.
    template <class Step>
    void add(Row row, const Step& step) {
        benchmark::RegisterBenchmark(row.name.c_str(),
                                     [step](benchmark::State& state) {
                                         bool asMeant = true;
                                         for ([[maybe_unused]] const auto turn : state) {
                                             asMeant &= step();
                                         }
                                         if (!asMeant) {
                                             state.SkipWithError("a call did not go the way this row measures");
                                         }
                                     })
            ->Threads(row.threads)
            ->UseRealTime()
            ->MinTime(0.15)
            ->Repetitions(9);
        rows_.push_back(std::move(row));
    }

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.error_occurred) {
                fmt::print("{}: {}\n", run.run_name.function_name, run.error_message);
                failed_ = true;
            } else if (run.run_type == Run::RT_Iteration) {
                // The library divides the time by the calls of all threads; a row is the time of one thread's call.
                Row& row = *std::ranges::find(rows_, run.run_name.function_name, &Row::name);
                row.nanos.push_back(run.GetAdjustedRealTime() * row.threads);
            }
        }
    }

    void Finalize() override {
        const double unit = std::ranges::find(rows_, yardstick, &Row::name)->median();
        fmt::print("{:<46}{:>8}{:>8}{:>8}{:>8}\n", "Median of 9 runs, per call and thread", "ns", "B", "must", "aim");
        for (const Row& row : rows_) {
            const double ratio = row.median() / unit;
            fmt::print("{:<46}{:>8.1f}{:>8.2f}", row.name, row.median(), ratio);
            if (row.must > 0) {
                const char* verdict = ratio <= row.must ? "reaches must" : "misses must";
                fmt::print("{:>8.2f}{:>8.2f}  {}", row.must, row.aim,
                           ratio <= row.aim ? "reaches must and aim" : verdict);
            }
            fmt::print("\n");
        }
    }

    [[nodiscard]] bool failed() const { return failed_; }

private:
    std::vector<Row> rows_;
    bool failed_ = false;
};

auto emptyCallThrough(const Guard& guard) {
    return [guard] { return guard.call([] { return true; }, [] { return false; }); };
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
    table.add({yardstick}, [] {
        return std::chrono::steady_clock::now() != TimePoint{} && std::chrono::steady_clock::now() != TimePoint{};
    });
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
    table.add({"Routed call, 3 groups, sticky"}, [route = service.route("routed")] {
        return route.call(
            {{"x-tier", "basic"}, {"x-merchant-id", "merchant-1234"}}, [] { return true; }, [] { return false; });
    });
    benchmark::RunSpecifiedBenchmarks(&table);
    return !table.failed();
}

}  // namespace

int main() {
    // Interleaved, so that a slow spell of the machine falls on the yardstick and the rows alike.
    std::string program = "bench";
    std::string flag = "--benchmark_enable_random_interleaving=true";
    std::array arguments{program.data(), flag.data()};
    int count = arguments.size();
    benchmark::Initialize(&count, arguments.data());
    return bench::runInScratchFolder(measure);
}
