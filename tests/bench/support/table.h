#pragma once

#include "harness.h"

#include <benchmark/benchmark.h>

#include <print>

namespace switchyard::bench {

inline constexpr const char* yardstick = "B: two steady_clock readings";

struct Row {
    std::string name;
    int threads = 1;
    /// In B. Zero where no target is set.
    double must = 0;
    double aim = 0;
    /// How many calls one step makes.
    int batch = 1;
    std::vector<double> nanos{};

    [[nodiscard]] double median() const { return bench::percentile(nanos, 0.5); }
};

/// Times each row nine times and prints the medians. A program has one.
class Table final : public benchmark::BenchmarkReporter {
public:
    Table() {
        add({yardstick}, [] {
            return std::chrono::steady_clock::now() != TimePoint{} && std::chrono::steady_clock::now() != TimePoint{};
        });
    }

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

    /// For a time that another program has measured.
    void addMeasured(std::string name, double nanos) { rows_.push_back({.name = std::move(name), .nanos = {nanos}}); }

    bool ReportContext(const Context& /*context*/) override { return true; }

    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs) {
            if (run.error_occurred) {
                std::println("{}: {}", run.run_name.function_name, run.error_message);
                failed_ = true;
            } else if (run.run_type == Run::RT_Iteration) {
                // The library divides the time by the calls of all threads; a row is the time of one thread's call.
                Row& row = *std::ranges::find(rows_, run.run_name.function_name, &Row::name);
                row.nanos.push_back(run.GetAdjustedRealTime() * row.threads / row.batch);
            }
        }
    }

    void Finalize() override {
        const double unit = std::ranges::find(rows_, yardstick, &Row::name)->median();
        std::println("{:<50}{:>8}{:>8}{:>8}{:>8}", "Median of 9 runs, per call and thread", "ns", "B", "must", "aim");
        for (const Row& row : rows_) {
            const double ratio = row.median() / unit;
            std::print("{:<50}{:>8.1f}{:>8.2f}", row.name, row.median(), ratio);
            if (row.must > 0) {
                const char* verdict = ratio <= row.must ? "reaches must" : "misses must";
                std::print("{:>8.2f}{:>8.2f}  {}", row.must, row.aim,
                           ratio <= row.aim ? "reaches must and aim" : verdict);
            }
            std::println();
        }
    }

    /// Returns whether every call went the way that its row measures.
    bool run() {
        // Interleaved, so that a slow spell of the machine falls on the yardstick and the rows alike.
        std::string program = "bench";
        std::string flag = "--benchmark_enable_random_interleaving=true";
        std::array arguments{program.data(), flag.data()};
        int count = arguments.size();
        benchmark::Initialize(&count, arguments.data());
        benchmark::RunSpecifiedBenchmarks(this);
        benchmark::ClearRegisteredBenchmarks();
        return !failed_;
    }

private:
    std::vector<Row> rows_;
    bool failed_ = false;
};

inline auto emptyCallThrough(const Guard& guard) {
    return [guard] { return guard.call([] { return true; }, [] { return false; }); };
}

}  // namespace switchyard::bench
