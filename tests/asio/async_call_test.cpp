#include <switchyard/asio/async_call.h>

#include <boost/asio/bind_cancellation_slot.hpp>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>

#include "support/rig.h"
#include "support/suite.h"

#include <thread>

// Qt defines it away, and Asio has a member of that name.
#undef emit

namespace switchyard::test {
namespace {

namespace asio = boost::asio;

asio::awaitable<int> attemptAfterAPause(Call& call) {
    co_await asio::post(co_await asio::this_coro::executor, asio::use_awaitable);
    co_return call.attempt();
}

asio::awaitable<int> unknownHost() {
    throw boost::system::system_error{asio::error::host_not_found};
    co_return 0;
}

asio::awaitable<int> failsOnce(Call& call) { co_return call.attempt() == 1 ? co_await unknownHost() : call.attempt(); }

/// One thread runs every coroutine, so a wait that blocked would stop the test.
struct Loop {
    template <class Value>
    void spawn(asio::awaitable<Value> call, std::vector<Value>& results) {
        asio::co_spawn(context, std::move(call), [&results](const std::exception_ptr& thrown, Value value) {
            QVERIFY(!thrown);
            results.push_back(std::move(value));
        });
        poll();
    }

    void poll() {
        context.restart();
        context.poll();
    }

    asio::io_context context;
};

ResourcePolicy onePlace() { return {.bulkhead = BulkheadPolicy{.concurrency = 1, .maxWait = 1min}}; }

}  // namespace

class AsyncCallTest : public QObject {
    Q_OBJECT

private slots:
    void waitingForPermitsBlocksNoThread() {
        const Rig rig{{.limit = LimitPolicy{.algorithm = LimitAlgorithm::LeakyBucket, .rate = {10}, .queue = 2}}};
        Loop loop;
        std::vector<int> results;
        for (int index = 0; index < 4; ++index) {
            loop.spawn(asyncCall(rig.guard, attemptAfterAPause, [] { return -1; }), results);
        }
        QCOMPARE(results, (std::vector{1, -1}));
        for (const std::size_t expected : {3U, 4U}) {
            rig.clock->advance(100ms);
            loop.poll();
            QCOMPARE(results.size(), expected);
        }
    }

    void aPlaceFreedByAnotherThreadResumesTheCoroutine() {
        const Rig rig{onePlace()};
        Loop loop;
        Permit inside = rig.guard.tryEnter();
        std::vector<Result<int>> results;
        for (int index = 0; index < 20; ++index) {
            loop.spawn(asyncCall(rig.guard, attemptAfterAPause), results);
        }
        QVERIFY(results.empty());
        const std::jthread other{[&] { inside.succeed(); }};
        loop.context.run();
        QCOMPARE(rig.totals()[Outcome::Ok], 21U);
    }

    void itRetriesKnowsADnsErrorAndAwaitsItsFallback() {
        const Rig retrying{{.retry = RetryPolicy{}}};
        const Rig tripping{{.breaker = BreakerPolicy{.hardFaults = {{Cause::Dns}}}}};
        Loop loop;
        std::vector<int> results;
        loop.spawn(asyncCall(retrying.guard, failsOnce, [] { return -1; }, {.idempotent = true}), results);
        retrying.clock->advance(50ms);
        loop.spawn(
            asyncCall(tripping.guard, unknownHost,
                      [](const Failure& why) -> asio::awaitable<int> { co_return why.cause == Cause::Dns ? 7 : 0; }),
            results);
        std::ranges::sort(results);
        QCOMPARE(results, (std::vector{2, 7}));
        QCOMPARE(tripping.report().whole.breaker.cause, "a name did not resolve (a hard fault)");
    }

    void aContextMayBeDestroyedWhileOneCoroutineWaitsForAnothersPlace() {
        const Rig rig{onePlace()};
        const auto hangs = []() -> asio::awaitable<void> {
            asio::steady_timer timer{co_await asio::this_coro::executor, 1h};
            co_await timer.async_wait(asio::use_awaitable);
        };
        {
            Loop loop;
            for (int index = 0; index < 3; ++index) {
                asio::co_spawn(loop.context, asyncCall(rig.guard, hangs), asio::detached);
                loop.poll();
            }
        }
        QCOMPARE(rig.totals()[Outcome::Ignored], 3U);
        QVERIFY(rig.guard.tryEnter());
    }

    void coroutinesOnSeveralThreadsLoseNoWakeUp() {
        Registry registry{Rig::rulesWith(onePlace()), {.log = {}}};
        std::atomic<int> answered = 0;
        const auto calls = [&, guard = registry.guard("r")]() -> asio::awaitable<void> {
            for (int call = 0; call < 200; ++call) {
                answered += co_await asyncCall(guard, attemptAfterAPause, [] { return 0; });
            }
        };
        asio::io_context context;
        for (int index = 0; index < 8; ++index) {
            asio::co_spawn(context, calls(), asio::detached);
        }
        race(3, [&](int) { context.run(); });
        QCOMPARE(answered, 1600);
    }

    void cancellingOrDestroyingAWaitingCoroutineLeaksNoPlace() {
        const Rig rig{onePlace()};
        Permit inside = rig.guard.tryEnter();
        bool aborted = false;
        {
            asio::cancellation_signal cancel;
            Loop loop;
            const auto nothing = []() -> asio::awaitable<void> { co_return; };
            asio::co_spawn(loop.context, asyncCall(rig.guard, nothing, [] {}),
                           asio::bind_cancellation_slot(
                               cancel.slot(), [&](const std::exception_ptr& thrown) { aborted = thrown != nullptr; }));
            asio::co_spawn(loop.context, asyncCall(rig.guard, nothing), asio::detached);
            loop.poll();
            cancel.emit(asio::cancellation_type::terminal);
            loop.poll();
            QVERIFY(aborted);
            inside.succeed();
        }
        QCOMPARE(rig.totals()[Outcome::Ignored], 2U);
        QVERIFY(rig.guard.tryEnter());
    }
};

const bool asyncCallAdded = addSuite<AsyncCallTest>();

}  // namespace switchyard::test

#include "async_call_test.moc"
