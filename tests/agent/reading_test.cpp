#include <switchyard/protocol/codec.h>

#include "support/sample_service.h"
#include "support/suite.h"

#include <future>

namespace switchyard::test {

class AgentReadingTest : public QObject {
    Q_OBJECT

private slots:
    void aResourceShowsItsPolicyBreakerTotalsRingAndSeconds() {
        const auto clock = std::make_shared<ManualClock>();
        SampleService shop{"one", clock};
        shop.call("inventory", 7);
        clock->advance(2s);
        shop.call("inventory", 12, true);
        const RestReply reply = shop.get("/v1/resources/inventory");
        QCOMPARE(reply.at("/policy/timeout"), "300ms");
        QCOMPARE(reply.at("/breaker/state"), "open");
        QCOMPARE(reply.at("/totals"), R"({"ok":7,"failed":10,"timed_out":0,"ignored":0,"rate_limited":0,)"
                                      R"("bulkhead_full":0,"short_circuited":2,"degraded":0})");
        QCOMPARE(reply.at("/ring/slots"), "[7,0,12,0,0]");
        QCOMPARE(reply.at("/seconds/0/time") + " " + reply.at("/seconds/0/outcomes/ok"), "1000000000 7");
        QCOMPARE(reply.at("/seconds/1/outcomes/ok"), "0");
        QCOMPARE(reply.at("/seconds/2"), "");
        QCOMPARE(shop.get("/v1/events").at("/events/0/state"), "open");
        QCOMPARE(shop.get("/v1/resources/payments").at("/pools/grey/breaker/state"), "closed");
        QCOMPARE(shop.get("/v1/routes").at("/routes/0/groups/2/weights/grey"), "5");
    }

    void namesInAnyScriptArePercentEncoded() {
        SampleService shop;
        shop.call("订单/a\"b c", 1);
        QCOMPARE(shop.get("/v1/resources/%E8%AE%A2%E5%8D%95%2Fa%22b%20c").at("/name"), "订单/a\"b c");
        QCOMPARE(shop.get("/v1/resources/product/reviews").status, 200);
        QCOMPARE(shop.get("/v1/resources/%FF").status, 400);
        VERIFY_CONTAINS(shop.get("/v1/resources/inventry").at("/detail"), "did you mean \"inventory\"?");
    }

    void theCursorGivesEachSecondOnceAndShowsGapsAndRestarts() {
        const auto clock = std::make_shared<ManualClock>();
        SampleService shop{"one", clock};
        Status status = decodeStatus(shop.get("/v1/status").text);
        const auto poll = [&] { status = decodeStatus(shop.get("/v1/status?since=" + status.cursor).text); };
        QVERIFY(status.setup && status.continuity == Continuity::First);
        for (int calls = 1; calls <= 3; ++calls) {
            shop.call("inventory", calls);
            poll();
            QVERIFY(status.resources.at(0).whole.meter.seconds.empty());
            clock->advance(1s);
            poll();
            const Seconds& seconds = status.resources.at(0).whole.meter.seconds;
            QCOMPARE(seconds.size(), 1U);
            QCOMPARE(seconds.begin()->second.counts[Outcome::Ok], static_cast<std::uint64_t>(calls));
            QVERIFY(!status.setup && status.continuity == Continuity::Continued);
        }
        QCOMPARE(decodeStatus(shop.get("/v1/status?history=2s").text).resources.at(0).whole.meter.seconds.size(), 2U);
        shop.call("new", 1);
        poll();
        QVERIFY(status.setup && status.resources.at(1).policy);
        clock->advance(6min);
        poll();
        QCOMPARE(status.continuity, Continuity::Gap);
        shop.restart();
        poll();
        QCOMPARE(status.continuity, Continuity::Restarted);
    }

    void aWaitingPollIsAnsweredWhenAStateChanges() {
        SampleService shop;
        const std::string cursor = decodeStatus(shop.get("/v1/status").text).cursor;
        QCOMPARE(shop.get("/v1/status?wait=20ms&since=" + cursor).at("/events"), "[]");
        auto waiting = std::async(std::launch::async, [&] { return shop.get("/v1/status?wait=30s&since=" + cursor); });
        QCOMPARE(waiting.wait_for(100ms), std::future_status::timeout);
        shop.call("inventory", 10, true);
        QCOMPARE(waiting.wait_for(15s), std::future_status::ready);
        QCOMPARE(waiting.get().at("/events/0/state"), "open");
        QCOMPARE(shop.get("/v1/status?wait=5").status, 400);
    }
};

const bool agentReadingAdded = addSuite<AgentReadingTest>();

}  // namespace switchyard::test

#include "reading_test.moc"
