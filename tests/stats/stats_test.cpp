#include <switchyard/stats/history.h>
#include <switchyard/stats/ring_counter.h>

#include "support/rig.h"
#include "support/suite.h"

#include <rapidcheck.h>

#include <thread>

namespace switchyard::test {

class StatsTest : public QObject {
    Q_OBJECT

private slots:
    void ringPutsEachSecondInItsSlot() {
        RingCounter ring;
        ring.add(999'999'999, 518);
        ring.add(1'000'000'000, 201);
        ring.add(1'000'000'001, 302);
        ring.add(1'000'000'002);
        const RingReading reading = ring.read(1'000'000'002);
        QCOMPARE(reading.counts, (std::vector<std::uint64_t>{201, 302, 1, 0, 518}));
        QCOMPARE(reading.describe(), "this second 1, 1s ago 302, 2s ago 201, 3s ago 518");
    }

    void ringWithAThresholdIsAFixedWindow() {
        RingCounter ring;
        std::atomic<int> admitted = 0;
        race(4, [&](int) {
            for (int call = 0; call < 100; ++call) {
                admitted += ring.tryAdd(7, 150) ? 1 : 0;
            }
        });
        QCOMPARE(admitted, 150);
        QVERIFY(ring.tryAdd(8, 150));
    }

    void oldCountsNeverShowAsNewAfterAnIdleGap() {
        for (const int gap : {5, 6, 10, 300, 301, 600}) {
            const Rig rig{{}};
            rig.succeed(9);
            rig.clock->advance(gap * 1s);
            QCOMPARE(rig.report().whole.meter.ring.counts, std::vector<std::uint64_t>(5));
            rig.succeed();
            const MeterReading meter = rig.report().whole.meter;
            QCOMPARE(meter.ring.countAt(0), 1U);
            QCOMPARE(meter.seconds.size(), gap <= 300 ? 1U : 0U);
            QCOMPARE(meter.totals.attempts(), 10U);
        }
    }

    void threadsRacingAcrossSecondsLoseAndDoubleNothing() {
        const Rig rig{{.limit = LimitPolicy{.rate = {3000}}, .bulkhead = BulkheadPolicy{2}}};
        constexpr int callsEach = 40'000;
        race(4, [&](int thread) {
            for (int call = 0; call < callsEach; ++call) {
                rig.succeed();
                if (thread == 0 && call % 500 == 0) {
                    rig.clock->advance(1s);
                } else if (thread == 1 && call % 1000 == 0) {
                    std::ignore = rig.report();
                }
            }
        });
        rig.clock->advance(1s);
        const MeterReading meter = rig.report().whole.meter;
        Tally sum;
        for (const auto& [second, tally] : meter.seconds) {
            sum += tally;
        }
        std::uint64_t timed = 0;
        for (const Histogram::Bin& bin : sum.latency.bins()) {
            timed += bin.count;
        }
        QCOMPARE(meter.totals.attempts(), 4U * callsEach);
        QCOMPARE(sum.counts, meter.totals);
        QCOMPARE(timed, meter.totals[Outcome::Ok]);
    }

    void aStepOfTheWallClockChangesNoDecisionAndLosesNoSecond() {
        const Rig rig{{.limit = LimitPolicy{.algorithm = LimitAlgorithm::FixedWindow, .rate = {2}}}};
        for (const auto step : {1h, -3h, 0h}) {
            QCOMPARE(rig.succeed(3), 2);
            rig.clock->stepWallClock(step);
            QCOMPARE(rig.succeed(), 0);
            rig.clock->advance(1s);
        }
        const Seconds seconds = rig.report().whole.meter.seconds;
        QCOMPARE(seconds.size(), 3U);
        QCOMPARE(seconds.rbegin()->first - seconds.begin()->first, 2);
    }

    void ringIsLoggedEachSecondWhenAsked() {
        std::mutex mutex;
        QStringList lines;
        const Rig rig{{.ring = {.log = true}}, [&](LogLevel, std::string_view line) {
                          const std::scoped_lock lock{mutex};
                          lines << toQString(std::string{line});
                      }};
        for (const int calls : {518, 201, 302}) {
            rig.succeed(calls);
            rig.clock->advance(1s);
        }
        const auto logged = [&] {
            const std::scoped_lock lock{mutex};
            return lines;
        };
        QTRY_COMPARE(logged().size(), 4);
        QCOMPARE(logged().last(), "r: this second 0, 1s ago 302, 2s ago 201, 3s ago 518");
    }

    void histogramBucketsMatchTheGoldenVectors() {
        const std::vector<std::pair<Duration, std::size_t>> golden{
            {0us, 0},    {999ns, 0}, {7us, 7},     {15us, 15}, {16us, 16}, {17us, 16}, {18us, 17},
            {100us, 36}, {1ms, 63},  {800ms, 140}, {1s, 143},  {60s, 190}, {24h, 239}};
        for (const auto& [latency, bucket] : golden) {
            QCOMPARE(Histogram::bucketOf(latency), bucket);
        }
        for (std::size_t bucket = 1; bucket < Histogram::bucketCount; ++bucket) {
            QCOMPARE(Histogram::bucketOf(Histogram::lowerBound(bucket)), bucket);
            QCOMPARE(Histogram::bucketOf(Histogram::lowerBound(bucket) - 1ns), bucket - 1);
        }
    }

    void mergedHistogramsGiveThePercentilesOfAllSamples() {
        QVERIFY(rc::check([] {
            auto micros = *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(16, 10'000'000)));
            std::array<Histogram, 3> instances;
            for (std::size_t index = 0; index < micros.size(); ++index) {
                instances.at(index % 3).add(Histogram::bucketOf(micros[index] * 1us), 1);
            }
            (instances[0] += instances[1]) += instances[2];
            std::ranges::sort(micros);
            const double exact =
                micros[static_cast<std::size_t>(std::ceil(0.99 * static_cast<double>(micros.size()))) - 1];
            const double merged =
                std::chrono::duration<double, std::micro>{instances[0].quantile(0.99).value_or(0ns)}.count();
            RC_ASSERT(std::abs(merged - exact) <= exact * 0.0625);
        }));
    }

    void historyGivesBackWhatWasPutIn() {
        Tally tally{.counts = {.outcomes = {1, 127, 128, 0, 1ULL << 40U, 5, 6, 7}, .retries = 300, .fallbacks = 9},
                    .latency = {}};
        tally.latency.add(0, 1);
        tally.latency.add(239, 70'000);
        History history;
        for (std::int64_t second = 1; second <= 400; ++second) {
            history.append(second, tally);
        }
        const Seconds seconds = history.read(0, 401);
        QCOMPARE(seconds.size(), 300U);
        QCOMPARE(seconds.begin()->first, 101);
        QCOMPARE(seconds.at(400), tally);
    }
};

const bool statsAdded = addSuite<StatsTest>();

}  // namespace switchyard::test

#include "stats_test.moc"
