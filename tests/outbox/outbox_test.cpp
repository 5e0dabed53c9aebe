#include <switchyard/outbox/write_behind.h>

#include "outbox/outbox_rig.h"

namespace switchyard::test {

class OutboxTest : public QObject {
    Q_OBJECT

private slots:
    void racingWritersAreDeliveredOnceAndInOrderForEachKey() {
        OutboxRig rig;
        const Outbox outbox = rig.open();
        std::string expected;
        for (int index = 0; index < 40; ++index) {
            expected += std::to_string(index) + std::string{"\0\xff", 2};
        }
        race(6, [&](int thread) {
            for (int index = 0; index < 40; ++index) {
                std::ignore = outbox.putAsync(std::to_string(thread), std::to_string(index) + std::string{"\0\xff", 2});
            }
        });
        QVERIFY(outbox.put("", ""));
        QTRY_COMPARE_WITH_TIMEOUT(outbox.status().messages, 0, 30'000);
        for (int thread = 0; thread < 6; ++thread) {
            QCOMPARE(rig.received(std::to_string(thread)), expected);
        }
        QCOMPARE(outbox.status().delivered, 241U);
    }

    void neitherAnOutageNorTheGuardsRejectionUsesAnAttempt() {
        OutboxRig rig{{.breaker = BreakerPolicy{}, .outbox = {.attempts = 1}}};
        rig.answerWith([](const Message& message) {
            return message.key == "a" ? Delivery::unavailable() : throw std::runtime_error{"down"};
        });
        const Outbox outbox = rig.open();
        const std::string id = *outbox.put("a", "1");
        QVERIFY(outbox.put("a", "2") && outbox.put("b", "3"));
        QVERIFY(rig.until([&] { return rig.totals()[Outcome::ShortCircuited] > 10; }));
        rig.answerWith(Delivery::done());
        QVERIFY(rig.until([&] { return outbox.status().messages == 0; }));
        QCOMPARE(rig.received("a") + rig.received("b"), "123");
        QVERIFY(std::ranges::all_of(
            rig.offered(), [&](const Message& message) { return (message.payload == "1") == (message.id == id); }));
    }

    void anOutageIsNotFloodedHoweverManyKeysWait() {
        OutboxRig rig;
        rig.answerWith(Delivery::unavailable());
        const Outbox outbox = rig.open();
        for (int key = 0; key < 300; ++key) {
            std::ignore = outbox.putAsync(std::to_string(key), "x");
        }
        QTRY_COMPARE(outbox.status().messages, 300);
        for (int second = 0; second < 5; ++second) {
            rig.clock->advance(1s);
            QTest::qWait(10);
        }
        QCOMPARE_LT(rig.offered().size(), 120U);
        rig.answerWith(Delivery::done());
        QVERIFY(rig.until([&] { return outbox.status().messages == 0; }));
    }

    void aDeadLetterHoldsItsKeyAcrossARestartUntilReplayedOrDiscarded() {
        OutboxRig rig{{.breaker = BreakerPolicy{.consecutiveFailures = 2}, .outbox = {.attempts = 3}}};
        rig.answerWith([](const Message& message) {
            return message.payload == "bad" ? Delivery::ofHttpStatus(422) : Delivery::done();
        });
        Outbox outbox = rig.open();
        const std::string replayed = *outbox.put("a", "bad");
        const std::string discarded = *outbox.put("b", "bad");
        QVERIFY(outbox.put("a", "1") && outbox.put("b", "2") && outbox.put("c", "3"));
        QVERIFY(rig.until([&] { return outbox.status().dead == 2 && outbox.status().messages == 4; }));
        QCOMPARE(rig.offered().size(), 7U);
        VERIFY_CONTAINS(rig.events().at(0), "is a dead letter after 3 attempts: status 422");

        outbox.close(never);
        QCOMPARE(outbox.put("a", "late").error().kind, OutboxError::Kind::Closed);
        rig.answerWith(Delivery::done());
        outbox = rig.open();
        const DeadLetter letter = rig.report().outbox.value_or(OutboxStatus{}).deadLetters.at(0);
        QCOMPARE(std::tie(letter.id, letter.key, letter.holds), std::tuple(replayed, std::string{"a"}, 1L));
        QCOMPARE(outbox.replay("other").error().kind, OutboxError::Kind::NoSuchLetter);
        QVERIFY(outbox.replay(replayed) && outbox.discard(discarded));
        QTRY_COMPARE(outbox.status().messages, 0);
        QCOMPARE(rig.received("a") + rig.received("b"), "bad12");
    }

    void aMessageThatKeepsFailingWhileOthersPassBecomesADeadLetter() {
        OutboxRig rig{{.outbox = {.attempts = 2}}};
        rig.answerWith([](const Message& message) {
            return message.key == "poison" ? throw std::runtime_error{"null"} : Delivery::done();
        });
        const Outbox outbox = rig.open();
        QVERIFY(outbox.put("poison", ""));
        QVERIFY(rig.until([&] { return outbox.put("other", "") && outbox.status().dead == 1; }));
        QCOMPARE(outbox.status().deadLetters.at(0).error, "failed: null");
    }

    void badMessagesStarveNoGoodOneAndKeepNoBreakerOpen() {
        for (const int bad : {3, 200}) {
            OutboxRig rig{{.breaker = bad < 10 ? std::optional{BreakerPolicy{}} : std::nullopt}};
            rig.answerWith(
                [](const Message& message) { return Delivery::ofHttpStatus(message.payload == "bad" ? 500 : 200); });
            const Outbox outbox = rig.open();
            for (int key = 0; key < bad; ++key) {
                std::ignore = outbox.putAsync(std::to_string(key), "bad");
            }
            QVERIFY(rig.until([&] { return rig.offered().size() > 20; }));
            const std::size_t before = rig.offered().size();
            QVERIFY(outbox.put("good", "1"));
            QVERIFY(rig.until([&] { return rig.received("good") == "1"; }));
            const std::vector<Message> offered = rig.offered();
            QCOMPARE_LT(std::ranges::find(offered, "good", &Message::key) - offered.begin(),
                        static_cast<int>(before) + 50);
            QCOMPARE(rig.totals()[Outcome::ShortCircuited], 0U);
        }
    }

    void keysThatALimitHoldsBackPauseNoOther() {
        OutboxRig rig{{.limit = LimitPolicy{.rate = {1, 1h}, .per = "user"}}};
        const Outbox outbox = rig.open();
        for (int index = 0; index < 40; ++index) {
            std::ignore = outbox.putAsync(std::to_string(index % 20), "x");
        }
        QTRY_COMPARE(rig.totals()[Outcome::RateLimited], 20U);
        QVERIFY(outbox.put("new", "1"));
        QTRY_COMPARE(rig.received("new"), "1");
    }

    void aLoneMessageThatKeepsFailingIsShownAndCanBeDiscarded() {
        OutboxRig rig{{.breaker = BreakerPolicy{.hardFaults = {.statuses = {500}}}, .outbox = {.attempts = 1}}};
        rig.answerWith(Delivery::ofHttpStatus(500));
        const Outbox outbox = rig.open();
        const std::string id = *outbox.put("only", "");
        QTRY_COMPARE(outbox.status().failing.value_or(DeadLetter{}).error, "status 500");
        QCOMPARE(rig.state(), BreakerState::Open);
        QVERIFY(outbox.discard(id));
        QCOMPARE(outbox.status().messages, 0);
    }

    void aSenderThatWaitsForItsGuardNeverStartsAfterTheClose() {
        OutboxRig rig{{.bulkhead = BulkheadPolicy{.concurrency = 1, .maxWait = 1min}}};
        Permit inside = rig.guard.tryEnter();
        Outbox outbox = rig.open();
        QVERIFY(outbox.put("k", "1"));
        QTRY_COMPARE(rig.report().whole.bulkhead.value_or(BulkheadStatus{}).waiting, 1);
        outbox.close(never);
        inside.succeed();
        QTRY_COMPARE(rig.totals()[Outcome::Ignored], 1U);
        QVERIFY(rig.offered().empty());
    }

    void itRefusesWhenFullAndItsBoundsChangeWhileItRuns() {
        OutboxRig rig{{.outbox = {.maxMessages = 10, .maxBytes = 100}}};
        rig.answerWith(Delivery::unavailable());
        const Outbox outbox = rig.open();
        std::atomic<int> accepted = 0;
        race(4, [&](int) {
            for (int index = 0; index < 10; ++index) {
                accepted += outbox.put("k", "1234") ? 1 : 0;
            }
        });
        QCOMPARE(accepted, 10);
        QCOMPARE(rig.events().size(), 1U);
        QCOMPARE(outbox.put("k", std::string(100, 'x')).error().kind, OutboxError::Kind::TooLarge);
        rig.registry.apply(Rig::rulesWith({.outbox = {.maxBytes = 100}}));
        QVERIFY(outbox.put("k", std::string(49, 'x')));
        QCOMPARE(outbox.put("k", "").error().message,
                 "the outbox is full: it holds 11 of 100000 messages and 100 of 100 bytes");
    }

    void aSinkThatHangsHoldsOnlyItsKeyAndNotTheClose() {
        OutboxRig rig;
        const auto mended = std::make_shared<Signal>();
        Outbox outbox{rig.file(), rig.guard, [mended](const Message& message) {
                          mended->waitUntil(message.key == "hangs" ? never : TimePoint{});
                          return Delivery::done();
                      }};
        QVERIFY(outbox.put("hangs", "1") && outbox.put("other", "2"));
        QTRY_COMPARE(outbox.status().messages, 1);
        outbox.close(std::chrono::steady_clock::now() + 10ms);
        outbox = rig.open();
        QTRY_COMPARE(rig.received("hangs"), "1");
        mended->raise();
        QTRY_COMPARE(mended.use_count(), 1);
    }

    void noDirectWriteOvertakesAQueuedOne() {
        OutboxRig rig;
        std::string cache;
        WriteBehind writes{rig.open(), [&](const Message& message) { cache += message.payload; }};
        QVERIFY(!writes.write("stock", "1")->queued);
        rig.answerWith(Delivery::unavailable());
        QVERIFY(writes.write("stock", "2")->queued);
        QTRY_COMPARE(rig.offered().size(), 3U);
        rig.answerWith([](const Message& message) {
            return message.payload == "bad" ? Delivery::refused("no") : Delivery::done();
        });
        QVERIFY(writes.write("stock", "3")->queued);
        QVERIFY(!writes.write("price", "4")->queued);
        QCOMPARE(writes.write("price", "bad").error().kind, OutboxError::Kind::Refused);
        QCOMPARE(rig.received("stock"), "1");
        QVERIFY(rig.until([&] { return writes.outbox().status().messages == 0; }));
        QVERIFY(!writes.write("stock", "5")->queued);
        QCOMPARE(rig.received("stock"), "1235");
        QCOMPARE(cache, "12345");
        QCOMPARE(rig.offered()[1].id, rig.offered()[2].id);
    }

    void directWritesShowThatAQueuedOneIsBadAndAnUnsureRefusalSaysSo() {
        OutboxRig rig{{.outbox = {.maxMessages = 1, .attempts = 2}}};
        rig.answerWith(
            [](const Message& message) { return message.payload == "bad" ? Delivery::failed() : Delivery::done(); });
        const WriteBehind writes{rig.open(), [](const Message&) {}};
        QVERIFY(writes.write("a", "bad"));
        QVERIFY(rig.until([&] { return writes.write("b", "1") && writes.outbox().status().dead == 1; }));
        const OutboxError unsure = writes.write("c", "bad").error();
        QCOMPARE(unsure.triedAs, rig.offered().back().id);
        QCOMPARE(writes.write("a", "2").error().triedAs, "");
    }

    void underRacingWritersAndAFlakyDatabaseCacheAndDatabaseSeeOneOrder() {
        OutboxRig rig;
        rig.answerWith([turn = 0](const Message&) mutable {
            return ++turn % 25 == 0 ? Delivery::unavailable() : Delivery::done();
        });
        std::string cache;
        WriteBehind writes{rig.open(), [&](const Message& message) { cache += message.payload; }};
        race(4, [&](int thread) {
            for (int index = 0; index < 40; ++index) {
                std::ignore = writes.write("stock", std::to_string(thread));
                rig.clock->advance(100ms);
            }
        });
        QVERIFY(rig.until([&] { return writes.outbox().status().messages == 0; }));
        QCOMPARE(cache.size(), 160U);
        QCOMPARE(rig.received("stock"), cache);
    }
};

const bool outboxAdded = addSuite<OutboxTest>();

}  // namespace switchyard::test

#include "outbox_test.moc"
