// Simulates seeded rollouts of ten minutes: 200 calls a second, 5% of them grey, with 1% of production's failing.
// Fails if more than 0.3% of the good releases are called worse, or if a bad one is not.

#include <switchyard/stats/comparison.h>

#include <algorithm>
#include <print>
#include <random>

namespace {

using namespace switchyard;

struct Release {
    const char* name;
    double failing;
    double slowdown;
    bool isBad;
};

/// Around 20 ms, with a long tail.
std::vector<Duration> latenciesOf(double slowdown) {
    std::mt19937_64 engine{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the runs must repeat
    std::lognormal_distribution spread{0.0, 0.6};
    std::vector<Duration> latencies(4096);
    std::ranges::generate(latencies, [&] {
        return std::chrono::duration_cast<Duration>(
            std::chrono::duration<double, std::milli>{20 * slowdown * spread(engine)});
    });
    return latencies;
}

/// The second at which grey was called worse, if it was.
std::optional<int> rollOut(const Release& release, const std::array<std::vector<Duration>, 2>& latencies, int seed) {
    std::mt19937_64 engine{static_cast<std::uint64_t>(seed)};
    Comparison comparison;
    for (int second = 1; second <= 600; ++second) {
        Period period;
        for (int call = 0; call < 200; ++call) {
            const std::uint64_t bits = engine();
            const bool grey = (bits & 0xFFFFFFU) < 0x1000000 / 20;
            const bool fails =
                static_cast<double>((bits >> 24U) & 0xFFFFFFU) < 0x1000000 * (grey ? release.failing : 0.01);
            period.record(grey, fails ? Outcome::Failed : Outcome::Ok, latencies.at(grey ? 1 : 0)[bits >> 52U]);
        }
        comparison.add(period);
        if (comparison.verdict() == Verdict::Worse) {
            return second;
        }
    }
    return std::nullopt;
}

}  // namespace

int main() try {
    constexpr int rollouts = 1000;
    bool sound = true;
    for (const Release& release : {Release{"as good", 0.01, 1, false},
                                   {"five times the failures", 0.05, 1, true},
                                   {"a tenth slower", 0.01, 1.1, false},
                                   {"twice as slow", 0.01, 2, true}}) {
        const std::array latencies{latenciesOf(1), latenciesOf(release.slowdown)};
        std::vector<int> seconds;
        for (int seed = 0; seed < rollouts; ++seed) {
            if (const auto second = rollOut(release, latencies, seed)) {
                seconds.push_back(*second);
            }
        }
        std::ranges::sort(seconds);
        std::print("{}: withdrawn in {} of {}", release.name, seconds.size(), rollouts);
        if (!seconds.empty()) {
            std::print(", half of them within {} s and all within {} s", seconds[seconds.size() / 2], seconds.back());
        }
        std::println();
        sound = sound && (release.isBad ? seconds.size() == rollouts : seconds.size() <= 3);
    }
    return sound ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
