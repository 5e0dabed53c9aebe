#pragma once

#include <switchyard/switchyard.h>

#include <algorithm>
#include <cstdio>

namespace switchyard::bench {

using namespace std::chrono_literals;

[[nodiscard]] inline double percentile(std::vector<double> values, double fraction) {
    std::ranges::sort(values);
    return values.empty() ? 0
                          : values[std::min(values.size() - 1,
                                            static_cast<std::size_t>(fraction * static_cast<double>(values.size())))];
}

[[nodiscard]] inline double millisSince(TimePoint start) {
    return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count();
}

template <class Action>
double medianMillis(int runs, const Action& action) {
    std::vector<double> times;
    for (int run = 0; run < runs; ++run) {
        const TimePoint start = std::chrono::steady_clock::now();
        action();
        times.push_back(millisSince(start));
    }
    return percentile(times, 0.5);
}

/// The token of every agent that `configOf` describes.
inline constexpr const char* benchToken = "bench";

/// A service on a free port, whose resources `r0`, `r1` and so on each have a timeout, a limit, a bulkhead and a
/// breaker. It has the route `payments`.
[[nodiscard]] inline std::string configOf(const std::string& service, const std::string& instance, int resources) {
    std::string text = "service: " + service + "\ninstance: " + instance +
                       "\nagent:\n  listen: 127.0.0.1:0\n  state_dir: " + instance +
                       "\n  tokens: [{name: bench, role: operator, env: BENCH_TOKEN}]\nresources:\n";
    for (int index = 0; index < resources; ++index) {
        text += "  r" + std::to_string(index) +
                ": {timeout: 10s, limit: {algorithm: token_bucket, rate: 100000/s}, bulkhead: {concurrency: 64}, "
                "breaker: {open_for: 1h}}\n";
    }
    text +=
        "routes:\n  payments:\n    sticky: user\n    pools: {grey: {endpoints: ['x://g']}, production: {endpoints: "
        "['x://a', 'x://b']}}\n"
        "    groups: [{name: vip, match: {tier: vip}, weights: {production: 100}}, {name: everyone, weights: {grey: 5, "
        "production: 95}}]\n";
    return text;
}

/// Runs a benchmark in a scratch folder, and returns the exit code.
template <class Measure>
int runInScratchFolder(const Measure& measure) noexcept try {
    std::string folder = std::filesystem::temp_directory_path() / "switchyard-bench-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr) {
        throw std::system_error{errno, std::generic_category(), folder};
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    setenv("BENCH_TOKEN", benchToken, 1);
    const bool sound = measure(std::filesystem::path{folder});
    std::filesystem::remove_all(folder);
    return sound ? 0 : 1;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}

}  // namespace switchyard::bench
