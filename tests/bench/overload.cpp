// Offers real threads three times the load that they can serve, with and without an automatic limit.

#include "support/harness.h"

#include <switchyard/guard/registry.h>

#include <print>

namespace {

using namespace switchyard;
using namespace switchyard::bench;
using Steady = std::chrono::steady_clock;

struct Run {
    /// Answers a second that came within ten times the work's own time.
    double useful = 0;
    /// In time or not.
    double answered = 0;
    double p99 = 0;
};

/// Work that takes a fixed number of workers about `millis` each, with a queue in front of them.
Run offer(const ResourcePolicy& policy, int workers, double millis, double perSecond, Duration span) {
    using Millis = std::chrono::duration<double, std::milli>;
    Registry registry{{.policies = {.defaults = policy}}, {.log = {}}};
    const Guard guard = registry.guard("work");
    std::mutex mutex;
    std::vector<double> latencies;
    std::mt19937_64 random{1};
    const TimePoint end = Steady::now() + span;
    ThreadPool pool{workers, Semaphore::unlimited};
    for (TimePoint due = Steady::now(); due < end;
         due += std::chrono::duration_cast<Duration>(Millis{std::exponential_distribution{perSecond / 1000}(random)})) {
        std::this_thread::sleep_until(due);
        if (auto permit = std::make_shared<Permit>(guard.tryEnter()); *permit) {
            std::ignore = pool.tryPost(
                [&, permit, due, takes = Millis{millis * std::lognormal_distribution{-0.125, 0.5}(random)}] {
                    if (Steady::now() < end) {
                        std::this_thread::sleep_for(takes);
                        permit->succeed();
                        const std::scoped_lock lock{mutex};
                        latencies.push_back(millisSince(due));
                    }
                });
        }
    }
    pool.stop();
    const double seconds = std::chrono::duration<double>{span}.count();
    return {static_cast<double>(std::ranges::count_if(latencies, [&](double took) { return took <= 10 * millis; })) /
                seconds,
            static_cast<double>(latencies.size()) / seconds, percentile(latencies, 0.99)};
}

bool measure(const std::filesystem::path& /*folder*/) {
    std::println("{:<26}{:>12}{:>26}{:>26}", "Three times capacity", "capacity/s", "no limit: useful, p99",
                 "automatic: useful, p99");
    for (const auto& [workers, millis] : {std::pair{4, 2.0}, {16, 10.0}, {160, 40.0}}) {
        const double load = 3 * workers * 1000 / millis;
        const Run open = offer({}, workers, millis, load, 5s);
        const Run guarded = offer({.bulkhead = BulkheadPolicy{.kind = BulkheadKind::Auto}}, workers, millis, load, 15s);
        std::println("{:>4} workers, {:>3} ms each  {:>12.0f}{:>16.2f},{:>6.0f} ms{:>16.2f},{:>6.0f} ms", workers,
                     millis, open.answered, open.useful / open.answered, open.p99, guarded.useful / open.answered,
                     guarded.p99);
    }
    return true;
}

}  // namespace

int main() { return bench::runInScratchFolder(measure); }
