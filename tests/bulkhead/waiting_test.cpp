#include "support/rig.h"
#include "support/suite.h"

#include <thread>

namespace switchyard::test {
namespace {

ResourcePolicy threadPoolOf(int threads, int queue, std::optional<Duration> timeout = {}) {
    return {.timeout = timeout,
            .bulkhead = BulkheadPolicy{.concurrency = threads, .kind = BulkheadKind::Threads, .queue = queue}};
}

/// Work that stays inside until it is let go.
struct Held {
    [[nodiscard]] auto work() {
        return [this] {
            const int now = ++inside;
            for (int seen = peak; now > seen && !peak.compare_exchange_weak(seen, now);) {
            }
            ++started;
            released.waitUntil(std::chrono::steady_clock::now() + 20s);
            --inside;
        };
    }

    Signal released;
    std::atomic<int> inside = 0;
    std::atomic<int> peak = 0;
    std::atomic<int> started = 0;
};

BulkheadStatus bulkheadOf(const Rig& rig) { return rig.report().whole.bulkhead.value_or(BulkheadStatus{}); }

}  // namespace

class WaitingTest : public QObject {
    Q_OBJECT

private slots:
    void withFivePlacesAndTwentyWaitingTasksFiveAreInsideAndCapacityIsWholeAfterwards() {
        Held held;
        const Rig rig{{.bulkhead = BulkheadPolicy{.concurrency = 5, .maxWait = 1min}}};
        std::atomic<int> timedOut = 0;
        std::vector<std::jthread> callers;
        callers.reserve(20);
        for (int index = 0; index < 20; ++index) {
            callers.emplace_back([&, deadline = index < 10 ? never : rig.clock->now() + 30s] {
                timedOut += rig.guard.call(held.work(), {.deadline = deadline}) ? 0 : 1;
            });
            QTRY_COMPARE(held.inside + bulkheadOf(rig).waiting, index + 1);
        }
        rig.clock->advance(30s);
        QTRY_COMPARE(timedOut.load(), 10);
        held.released.raise();
        callers.clear();
        QCOMPARE(held.peak, 5);
        QCOMPARE(held.started, 10);
        QCOMPARE(bulkheadOf(rig).inside + bulkheadOf(rig).waiting, 0);
    }

    void waitsThatRaceWithReleasesLeakNoPlace() {
        Registry registry{Rig::rulesWith({.bulkhead = BulkheadPolicy{.concurrency = 2, .maxWait = 30us}}), {.log = {}}};
        const Guard guard = registry.guard("r");
        std::atomic<int> inside = 0;
        std::atomic<bool> overran = false;
        const auto work = [&] {
            if (++inside > 2) {
                overran = true;
            }
            std::this_thread::yield();
            --inside;
        };
        race(6, [&](int thread) {
            for (int index = 0; index < 2000; ++index) {
                std::ignore = thread % 2 == 0 ? guard.call(work) : guard.submit(work).get();
            }
        });
        QVERIFY(registry.drain(never) && !overran);
        QCOMPARE(registry.report("r").value_or(ResourceReport{}).whole.meter.totals.attempts(), 12'000U);
        const std::array permits{guard.tryEnter(), guard.tryEnter(), guard.tryEnter()};
        QVERIFY(permits[0] && permits[1] && !permits[2]);
    }

    void aWaitEndsAtMaxWaitAndTryEnterNeverWaits() {
        const Rig rig{{.bulkhead = BulkheadPolicy{.concurrency = 1, .maxWait = 10ms}}};
        const Permit inside = rig.guard.tryEnter();
        const TimePoint start = rig.clock->now();
        QCOMPARE(rig.guard.tryEnter().failure().outcome, Outcome::BulkheadFull);
        QCOMPARE(rig.guard.call([] {}).error().outcome, Outcome::BulkheadFull);
        QCOMPARE(rig.clock->now() - start, 10ms);
    }

    void aPoolRunsItsQueueInOrderAndRefusesBeyondIt() {
        Held held;
        const Rig rig{threadPoolOf(1, 3)};
        rig.guard.submit(held.work());
        std::vector<int> order;
        std::vector<Future<Result<std::thread::id>>> queued;
        queued.reserve(4);
        for (int index = 0; index < 4; ++index) {
            queued.push_back(rig.guard.submit([&order, own = std::make_unique<int>(index)] {
                order.push_back(*own);
                return std::this_thread::get_id();
            }));
        }
        QCOMPARE(queued[3].get().error().outcome, Outcome::BulkheadFull);
        QCOMPARE(rig.guard.call([] {}).error().outcome, Outcome::BulkheadFull);
        QCOMPARE(bulkheadOf(rig).waiting, 3);
        held.released.raise();
        QVERIFY(*queued[2].get() != std::this_thread::get_id());
        QCOMPARE(order, (std::vector{0, 1, 2}));
        QCOMPARE(*rig.guard.call([] { return std::this_thread::get_id(); }), std::this_thread::get_id());
    }

    void theCallerIsReleasedAtTheDeadlineRunningWorkKeepsItsPlaceAndQueuedWorkNeverStarts() {
        Held held;
        const Rig rig{threadPoolOf(1, 5, 100ms)};
        auto running = rig.guard.submit(held.work());
        auto queued = rig.guard.submit(held.work(), [](const Failure& failure) { QVERIFY(!failure.ran); });
        QTRY_COMPARE(held.started.load(), 1);
        rig.clock->advance(99ms);
        QVERIFY(!running.ready() && !queued.ready());
        rig.clock->advance(1ms);
        QCOMPARE(running.get().error().outcome, Outcome::TimedOut);
        queued.get();
        QCOMPARE(bulkheadOf(rig).inside, 1);
        held.released.raise();
        QVERIFY(rig.registry.drain(never));
        QCOMPARE(held.started, 1);
        QCOMPARE(rig.totals()[Outcome::TimedOut], 2U);
        QCOMPARE(rig.totals().attempts() + rig.totals().fallbacks, 3U);
        QCOMPARE(bulkheadOf(rig).inside, 0);
    }

    void queuedWorkThatIsDegradedMeanwhileNeverStarts() {
        Held held;
        Rig rig{threadPoolOf(1, 2000)};
        rig.guard.submit(held.work());
        std::vector<Future<Result<void>>> queued;
        std::generate_n(std::back_inserter(queued), 2000, [&] { return rig.guard.submit(held.work()); });
        Rules rules = Rig::rulesWith(threadPoolOf(1, 2000));
        rules.degradedNames = {"r"};
        rig.registry.apply(rules);
        held.released.raise();
        QCOMPARE(queued.back().get().error().outcome, Outcome::Degraded);
        QVERIFY(rig.registry.drain(never));
        QCOMPARE(held.started, 1);
    }

    void aFullPoolForOneFunctionDoesNotSlowAnotherUnlessTheyShareIt() {
        Held held;
        Rig rig{{}};
        rig.registry.apply({.policies = {.resources = {{"r", threadPoolOf(2, 0)},
                                                       {"other", threadPoolOf(2, 0)},
                                                       {"sharer", {.bulkhead = BulkheadPolicy{.shared = "r"}}}}}});
        rig.succeed(10);
        rig.guard.submit(held.work());
        rig.registry.guard("sharer").submit(held.work());
        const auto outcomeOf = [&](const char* name) {
            return rig.registry.guard(name)
                .submit([] { return Outcome::Ok; }, [](const Failure& why) { return why.outcome; })
                .get();
        };
        const std::array outcomes{outcomeOf("r"), outcomeOf("sharer"), outcomeOf("other")};
        held.released.raise();
        QVERIFY(rig.registry.drain(never));
        QCOMPARE(outcomes, (std::array{Outcome::BulkheadFull, Outcome::BulkheadFull, Outcome::Ok}));
    }

    void resizingAPoolLosesNothingThatRunsOrWaits() {
        Held held;
        Rig rig{threadPoolOf(2, 10)};
        for (int index = 0; index < 8; ++index) {
            rig.guard.submit(held.work());
        }
        rig.registry.apply(Rig::rulesWith(threadPoolOf(5, 10)));
        QTRY_COMPARE(held.inside.load(), 5);
        rig.registry.apply(Rig::rulesWith(threadPoolOf(1, 1)));
        QCOMPARE(bulkheadOf(rig).waiting, 3);
        held.released.raise();
        QVERIFY(rig.registry.drain(never));
        QCOMPARE(rig.totals()[Outcome::Ok], 8U);
        QCOMPARE(held.peak, 5);
    }

    void submittedWorkRetriesWithoutHoldingAThread() {
        ResourcePolicy policy = threadPoolOf(1, 0);
        policy.retry = RetryPolicy{};
        const Rig rig{policy};
        auto answer = rig.guard.submit(
            [](Call& call) { return call.attempt() == 1 ? throw std::runtime_error{"once"} : call.attempt(); },
            {.idempotent = true});
        QTRY_COMPARE(rig.totals()[Outcome::Failed], 1U);
        QVERIFY(rig.guard.submit([] {}).get());
        QTRY_VERIFY((rig.clock->advance(50ms), answer.ready()));
        QCOMPARE(*answer.get(), 2);
        QVERIFY(!thrownBy([&] { std::ignore = answer.get(); }).empty());
    }

    void submittedWorkOutlivesItsGuardAndRegistry() {
        Held held;
        auto rig = std::make_unique<Rig>(threadPoolOf(1, 1));
        const std::weak_ptr<detail::Runtime> shared = rig->registry.runtime();
        rig->guard.submit(held.work());
        auto last = rig->guard.submit([] { return 7; });
        rig.reset();
        held.released.raise();
        QCOMPARE(*last.get(), 7);
        QTRY_VERIFY(shared.expired());
    }

    void aThreadPoolAndASemaphoreWorkAlone() {
        Held held;
        {
            ThreadPool pool{2, 1};
            QVERIFY(pool.tryPost(held.work()) && pool.tryPost(held.work()) && pool.tryPost(held.work()));
            QVERIFY(!pool.tryPost(held.work()));
            pool.resize(3, 0);
            QTRY_COMPARE(held.inside.load(), 3);
            held.released.raise();
        }
        QCOMPARE(held.inside, 0);

        const auto clock = makeSystemClock();
        Semaphore semaphore{1};
        QVERIFY(semaphore.tryAcquire() && !semaphore.tryAcquireUntil(*clock, clock->now() + 1ms));
        const std::jthread releaser{[&] { semaphore.release(); }};
        QVERIFY(semaphore.tryAcquireUntil(*clock, never));
    }
};

const bool waitingAdded = addSuite<WaitingTest>();

}  // namespace switchyard::test

#include "waiting_test.moc"
