#include <switchyard/base/manual_clock.h>
#include <switchyard/base/signal.h>
#include <switchyard/base/text.h>
#include <switchyard/base/worker.h>

#include "support/suite.h"

#include <future>

namespace switchyard::test {

class BaseTest : public QObject {
    Q_OBJECT

private slots:
    void aThreadWithNothingToDoSleeps() {
        Signal done;
        Worker idle{"idle"};
        const std::jthread waiting{[&done] { done.waitUntil(never); }};
        const std::clock_t before = std::clock();
        std::this_thread::sleep_for(300ms);
        const std::clock_t used = std::clock() - before;
        done.raise();
        QCOMPARE_LT(used, CLOCKS_PER_SEC / 20);
    }

    void systemClockNeverGoesBackAndNeverRunsAheadOfSteadyClock() {
        const auto clock = makeSystemClock();
        const TimePoint end = std::chrono::steady_clock::now() + 200ms;
        Duration furthestBack{};
        Duration furthestOff{};
        for (TimePoint last = clock->now(); last < end;) {
            const TimePoint before = std::chrono::steady_clock::now();
            const TimePoint now = clock->now();
            furthestOff = std::max({furthestOff, now - std::chrono::steady_clock::now(), before - now});
            furthestBack = std::max(furthestBack, last - now);
            last = now;
        }
        QCOMPARE_LE(furthestBack.count(), 0);
        QCOMPARE_LT(furthestOff / 1us, 1000);
    }

    void manualClockFiresTimersInOrderAtTheirOwnTime() {
        ManualClock clock;
        const TimePoint start = clock.now();
        const auto timers = clock.makeScheduler();
        QList<std::int64_t> firedAt;
        for (const auto delay : {30ms, 10ms, 90ms}) {
            timers->runAt(start + delay, [&] { firedAt << (clock.now() - start) / 1ms; });
        }
        clock.advance(50ms);
        QCOMPARE(firedAt, (QList<std::int64_t>{10, 30}));
    }

    void workerStopsAtItsDeadlineEvenIfATaskHangs() {
        std::promise<void> release;
        std::promise<void> started;
        Worker worker{"test"};
        worker.post([&started, hang = release.get_future().share()] {
            started.set_value();
            hang.wait();
        });
        worker.post([] {});
        started.get_future().wait();
        worker.stop(std::chrono::steady_clock::now() + 10ms);
        QCOMPARE(worker.backlog(), 0U);
        release.set_value();
    }

    void terminalEscapesAreSpelledOutAndOtherScriptsKept() {
        QCOMPARE(printable("a\x1b[2J\n\xc2\x9b订单"), R"(a\x1b[2J\x0a\u009b订单)");
    }

    void utf8IsToldFromOtherEncodings() {
        QVERIFY(isUtf8("订单/库存 café 🚂"));
        QVERIFY(!isUtf8("caf\xe9"));
        QVERIFY(!isUtf8("\xc0\xaf"));
        QVERIFY(!isUtf8("\xe8\xae"));
    }
};

const bool baseAdded = addSuite<BaseTest>();

}  // namespace switchyard::test

#include "base_test.moc"
