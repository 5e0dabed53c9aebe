#include <switchyard/cache/cache.h>

#include "support/rig.h"
#include "support/suite.h"

#include <thread>

namespace switchyard::test {
namespace {

CacheStatus cacheOf(const Rig& rig) { return rig.report().cache.value_or(CacheStatus{}); }

int down() { throw std::runtime_error{"down"}; }

}  // namespace

class CacheTest : public QObject {
    Q_OBJECT

private slots:
    void itServesStaleValuesOnlyWhenNoNewOneCanBeHad() {
        Rig rig{{.cache = {.staleFor = 1min}}};
        const Cache<int> cache{rig.guard};
        int version = 0;
        const auto load = [&] { return ++version; };
        QCOMPARE(**cache.get("k", load) + **cache.get("k", load), 2);
        rig.clock->advance(10s);
        QCOMPARE(**cache.get("k", load), 2);
        rig.clock->advance(10s);
        QVERIFY(cache.get("k", down)->stale);
        Rules rules = Rig::rulesWith({.cache = {.staleFor = 1min}});
        rules.degradedNames = {"r"};
        rig.registry.apply(rules);
        QCOMPARE(**cache.get("k", load), 2);
        rig.clock->advance(1min);
        QCOMPARE(cache.get("k", load).error().outcome, Outcome::Degraded);
        const CacheStatus counts = cacheOf(rig);
        QCOMPARE((std::array{counts.hits, counts.loads, counts.stale, counts.failed}),
                 (std::array<std::uint64_t, 4>{1, 2, 2, 1}));
    }

    void aColdKeyIsLoadedOnceHoweverManyAsk() {
        for (const bool fails : {false, true}) {
            const Rig rig{{}};
            const Cache<int> cache{rig.guard};
            std::array<std::atomic<int>, 2> loads{};
            std::atomic<int> asking = 0;
            std::atomic<int> answered = 0;
            race(16, [&](int thread) {
                ++asking;
                const auto load = [&] {
                    ++loads.at(static_cast<std::size_t>(thread % 2));
                    while (asking < 16) {
                        std::this_thread::yield();
                    }
                    std::this_thread::sleep_for(fails ? 500ms : 0ms);
                    return fails ? down() : thread % 2;
                };
                const auto result = cache.get(std::to_string(thread % 2), load);
                const bool asLoaded = fails ? result.error().message() == "failed: down" : **result == thread % 2;
                answered += asLoaded ? 1 : 0;
            });
            QCOMPARE(loads[0] + loads[1], 2);
            QCOMPARE(answered, 16);
        }
    }

    void aLoadThatHangsHoldsOthersOnlyUntilItsDeadline() {
        const Rig rig{{.timeout = 50ms}};
        const Cache<int> cache{rig.guard};
        cache.put("k", 1);
        rig.clock->advance(10s);
        Signal began;
        Signal mended;
        std::jthread hung{
            [&] { std::ignore = cache.get("k", [&] { return began.raise(), mended.waitUntil(never), 2; }); }};
        began.waitUntil(never);
        const auto follower = cache.get("k", [] { return 3; });
        const auto next = cache.get("k", [] { return 4; });
        mended.raise();
        hung.join();
        QVERIFY(follower->stale);
        QCOMPARE(**next, 4);
        QCOMPARE(**cache.get("k", down), 4);
    }

    void aLoadThatEndsLateStillFillsTheCache() {
        const Rig rig{{.timeout = 50ms}};
        const Cache<int> cache{rig.guard};
        Signal began;
        Signal mended;
        std::jthread second;
        std::ignore = cache.get("k", [&] {
            rig.clock->advance(60ms);
            second = std::jthread{
                [&] { std::ignore = cache.get("k", [&] { return began.raise(), mended.waitUntil(never), down(); }); }};
            return began.waitUntil(never), 1;
        });
        const bool filled = cache.peek("k").has_value();
        mended.raise();
        QVERIFY(filled);
    }

    void aPauseBeforeARetryLetsNoSecondLoadThrough() {
        Registry registry{Rig::rulesWith({.timeout = 20ms, .retry = RetryPolicy{}}), {.log = {}}};
        const Cache<int> cache{registry.guard("r")};
        Signal failed;
        const auto busyOnce = [&](Call& call) {
            if (call.attempt() == 1) {
                call.fail({.retryAfter = 1s});
                failed.raise();
            }
            return call.attempt();
        };
        const std::jthread leader{[&] { std::ignore = cache.get("k", busyOnce, {.idempotent = true}); }};
        failed.waitUntil(never);
        std::this_thread::sleep_for(300ms);
        const auto followed = cache.get("k", [] { return 0; });
        QVERIFY(followed && **followed == 2);
    }

    void valuesStoredTogetherExpireApartAndNeverLate() {
        const Rig rig{{}};
        const Cache<int> cache{rig.guard};
        for (int key = 0; key < 1000; ++key) {
            cache.put(std::to_string(key), key);
        }
        const auto staleAfter = [&](Duration step) {
            rig.clock->advance(step);
            int stale = 0;
            for (int key = 0; key < 1000; ++key) {
                stale += cache.peek(std::to_string(key)).value_or(Cached<int>{}).stale ? 1 : 0;
            }
            return stale;
        };
        QCOMPARE(staleAfter(8999ms), 0);
        QVERIFY(std::abs(staleAfter(501ms) - 500) < 60);
        QCOMPARE(staleAfter(500ms), 1000);
    }

    void itIsBoundedDropsTheLeastUsedAndFollowsItsPolicy() {
        Rig rig{{.cache = {.maxEntries = 3}}};
        const Cache<std::unique_ptr<int>> cache{rig.guard};
        for (const char* key : {"a", "b", "c", "a", "d"}) {
            QVERIFY(cache.get(key, [] { return std::make_unique<int>(); }));
        }
        QVERIFY(!cache.peek("b") && cache.peek("a"));
        rig.registry.apply(Rig::rulesWith({.cache = {.ttl = 1s, .maxEntries = 1}}));
        QCOMPARE(cacheOf(rig).entries, 1U);
        rig.clock->advance(1s);
        QVERIFY(cache.peek("a").value_or(Cached<std::unique_ptr<int>>{}).stale);
    }

    void aLoadThatBeganBeforeAWriteDoesNotUndoIt() {
        const Rig rig{{}};
        const Cache<int> cache{rig.guard};
        QCOMPARE(**cache.get("put", [&] { return cache.put("put", 2), 1; }), 1);
        QCOMPARE(**cache.get("put", down), 2);
        QVERIFY(cache.get("erased", [&] { return cache.erase("erased"), 1; }));
        QVERIFY(!cache.peek("erased"));
    }

    void aLoadMayReturnAnExpectedAndAnInnerRefusalLeavesTheOldValue() {
        const Rig rig{{}};
        const Rig shut{{.limit = LimitPolicy{.rate = {0}}}};
        const Cache<int> cache{rig.guard};
        QCOMPARE(**cache.get("k", [] { return std::expected<int, std::error_code>{1}; }), 1);
        rig.clock->advance(10s);
        QVERIFY(cache.get("k", [&] { return shut.guard.call([] { return 2; }); })->stale);
    }

    void aCallersMistakeIsNotKeptAndEndsTheOldValue() {
        const Rig rig{{}};
        const Cache<int> cache{rig.guard};
        cache.put("k", 200);
        rig.clock->advance(10s);
        QCOMPARE(**cache.get("k", [](Call& call) { return call.ignore(), 404; }), 404);
        QVERIFY(!cache.peek("k"));
    }
};

const bool cacheAdded = addSuite<CacheTest>();

}  // namespace switchyard::test

#include "cache_test.moc"
