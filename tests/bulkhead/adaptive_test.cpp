#include "support/rig.h"
#include "support/suite.h"

#include <queue>

namespace switchyard::test {
namespace {

/// A dependency with some workers and a queue in front of them, called at random moments, in simulated time.
class Simulation {
public:
    struct Period {
        std::array<double, 3> sent{};
        std::array<double, 3> served{};
        /// Of the dependency's capacity.
        double use = 0;
        double meanMillis = 0;

        [[nodiscard]] double servedShare(Tier tier) const {
            return served.at(static_cast<std::size_t>(tier)) / sent.at(static_cast<std::size_t>(tier));
        }
    };

    explicit Simulation(int workers) : workers_{workers} {
        for (int index = 0; index < workers; ++index) {
            freeAt_.push(now_);
        }
    }

    /// `load` is a multiple of the capacity. With `mixed`, a fifth of the calls are critical and the rest optional.
    Period run(Duration span, double load, double serviceMillis, bool mixed = false) {
        Period period;
        const double capacity = workers_ / serviceMillis;
        for (const TimePoint end = now_ + span; now_ < end;) {
            now_ += fromMillis(std::exponential_distribution{capacity * load}(random_));
            for (; !running_.empty() && running_.begin()->first <= now_; running_.erase(running_.begin())) {
                bulkhead_.release(Outcome::Ok, running_.begin()->second, running_.begin()->first);
            }
            const Tier ofMix = random_() % 5 == 0 ? Tier::Critical : Tier::Optional;
            const Tier tier = mixed ? ofMix : Tier::Normal;
            ++period.sent.at(static_cast<std::size_t>(tier));
            if (bulkhead_.tryAcquire(tier)) {
                const TimePoint done = std::max(now_, freeAt_.top()) +
                                       fromMillis(serviceMillis * std::lognormal_distribution{-0.125, 0.5}(random_));
                freeAt_.pop();
                freeAt_.push(done);
                running_.emplace(done, done - now_);
                ++period.served.at(static_cast<std::size_t>(tier));
                period.meanMillis += Millis{done - now_}.count();
            }
        }
        const double served = std::accumulate(period.served.begin(), period.served.end(), 0.0);
        period.meanMillis /= served;
        period.use = served / (capacity * Millis{span}.count());
        return period;
    }

private:
    using Millis = std::chrono::duration<double, std::milli>;

    static Duration fromMillis(double millis) { return std::chrono::duration_cast<Duration>(Millis{millis}); }

    int workers_;
    Bulkhead bulkhead_{BulkheadPolicy{.kind = BulkheadKind::Auto}};
    std::mt19937_64 random_{7};
    TimePoint now_{1h};
    std::priority_queue<TimePoint, std::vector<TimePoint>, std::greater<>> freeAt_;
    std::multimap<TimePoint, Duration> running_;
};

}  // namespace

class AdaptiveTest : public QObject {
    Q_OBJECT

private slots:
    void atThreeTimesCapacityItKeepsTheDependencyBusyAndItsQueueShort_data() {
        QTest::addColumn<int>("workers");
        QTest::addColumn<double>("millis");
        QTest::addColumn<bool>("calmFirst");
        QTest::newRow("small, overloaded from the start") << 4 << 10.0 << false;
        QTest::newRow("middling") << 20 << 20.0 << true;
        QTest::newRow("larger than the first limit") << 200 << 200.0 << false;
    }

    void atThreeTimesCapacityItKeepsTheDependencyBusyAndItsQueueShort() {
        QFETCH(const int, workers);
        QFETCH(const double, millis);
        QFETCH(const bool, calmFirst);
        Simulation simulation{workers};
        simulation.run(10s, calmFirst ? 0.5 : 3, millis);
        const auto period = simulation.run(60s, 3, millis);
        QCOMPARE_GT(period.use, 0.93);
        QCOMPARE_LT(period.meanMillis, 2 * millis);
    }

    void belowCapacityItRefusesNothing() {
        for (const int workers : {2, 20, 100}) {
            Simulation simulation{workers};
            simulation.run(10s, 0.6, 50);
            QCOMPARE(simulation.run(60s, 0.6, 50).servedShare(Tier::Normal), 1.0);
        }
    }

    void itFollowsADependencyThatBecomesSlowerAndThenFasterAgain() {
        Simulation simulation{20};
        simulation.run(20s, 3, 20);
        for (const double millis : {100.0, 20.0}) {
            simulation.run(10s, 3, millis);
            const auto period = simulation.run(30s, 3, millis);
            QCOMPARE_GT(period.use, 0.9);
            QCOMPARE_LT(period.meanMillis, 2 * millis);
        }
        simulation.run(5s, 0.5, 20);
        QCOMPARE(simulation.run(30s, 0.5, 20).servedShare(Tier::Normal), 1.0);
    }

    void pausesBetweenBurstsDoNotCollapseIt() {
        // 100 calls each second, to a dependency that serves 40 at a time in 10 ms.
        Bulkhead bulkhead{BulkheadPolicy{.kind = BulkheadKind::Auto}};
        int admitted = 0;
        for (TimePoint now{1h}; now < TimePoint{1h + 10min}; now += 1s) {
            int inside = 0;
            for (int call = 0; call < 100; ++call) {
                inside += bulkhead.tryAcquire(Tier::Critical) ? 1 : 0;
            }
            for (int call = 0; call < inside; ++call) {
                const Duration took = 10ms * (1 + (call / 40));
                bulkhead.release(Outcome::Ok, took, now + took);
            }
            admitted += inside;
        }
        QCOMPARE_GT(admitted / 600, 60);
    }

    void itShedsOptionalWorkBeforeCriticalWork() {
        Simulation simulation{20};
        simulation.run(10s, 3, 20, true);
        const auto period = simulation.run(60s, 3, 20, true);
        QCOMPARE_GT(period.servedShare(Tier::Critical), 0.98);
        QCOMPARE_LT(period.servedShare(Tier::Optional), 0.25);
        QCOMPARE_GT(period.use, 0.93);
    }

    void aCallsPriorityIsItsResourcesTierUnlessItSaysOtherwise() {
        Rig rig{{}};
        const BulkheadPolicy automatic{.kind = BulkheadKind::Auto, .minConcurrency = 10, .maxConcurrency = 10};
        rig.registry.apply(
            {.policies = {
                 .resources = {{"r", {.tier = Tier::Critical, .bulkhead = automatic}},
                               {"ads", {.tier = Tier::Optional, .bulkhead = BulkheadPolicy{.shared = "r"}}}}}});
        std::vector<Permit> inside;
        const auto fill = [&](const Guard& guard, const CallOptions& options) {
            for (Permit permit = guard.tryEnter(options); permit; permit = guard.tryEnter(options)) {
                inside.push_back(std::move(permit));
            }
            return inside.size();
        };
        QCOMPARE(fill(rig.registry.guard("ads"), {}), 6U);
        QCOMPARE(fill(rig.guard, {.priority = Priority::Normal}), 9U);
        QCOMPARE(fill(rig.guard, {}), 10U);
    }

    void aGuardFeedsItsLatencyToTheLimit() {
        const Rig rig{{.bulkhead = BulkheadPolicy{.kind = BulkheadKind::Auto}}};
        for (int index = 0; index < 150; ++index) {
            std::ignore = rig.guard.call([&] { rig.clock->advance(7ms); });
        }
        QCOMPARE(rig.report().whole.bulkhead.value_or(BulkheadStatus{}).unloaded, 7ms);
    }
};

const bool adaptiveAdded = addSuite<AdaptiveTest>();

}  // namespace switchyard::test

#include "adaptive_test.moc"
