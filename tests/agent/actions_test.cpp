#include <switchyard/protocol/codec.h>

#include "support/sample_service.h"
#include "support/suite.h"

#include <SQLiteCpp/Database.h>

namespace switchyard::test {
namespace {

void configure(SampleService& shop, const std::string& resources) {
    shop.config.policies = parseConfig("service: s\nresources:\n" + resources).policies;
    shop.restart();
}

RestReply act(SampleService& shop, json::object body) {
    body["reason"] = "mended";
    return shop.send("POST", "/v1/actions", toText(body));
}

RestReply patch(SampleService& shop, const std::string& name, const std::string& policy) {
    return shop.send("PUT", "/v1/overrides/policy/" + name, R"({"reason": "drill", "policy": )" + policy + "}");
}

}  // namespace

class AgentActionsTest : public QObject {
    Q_OBJECT

private slots:
    void anOperatorResetsABreakerOnceAndItIsAudited() {
        SampleService shop;
        configure(shop, "  r: {breaker: {recover: manual}}\n  bare:");
        const json::object reset{{"action", "reset_breaker"}, {"target", "r"}, {"id", "one"}};
        shop.call("r", 10, true);
        QCOMPARE(act(shop, reset).status, 200);
        QCOMPARE(shop.get("/v1/resources/r").at("/breaker/cause"), "reset by operator: mended");
        shop.call("r", 10, true);
        QCOMPARE(act(shop, reset).at("/repeated"), "true");
        QCOMPARE(shop.get("/v1/resources/r").at("/breaker/state"), "open");
        QCOMPARE(SQLite::Database{(shop.agent.stateDir / "overrides.db").string()}
                     .execAndGet("SELECT group_concat(author || ' ' || kind || ' ' || target) FROM actions JOIN "
                                 "changes USING (revision)")
                     .getString(),
                 "operator reset_breaker r");

        QCOMPARE(act(shop, {{"action", "reset_breaker"}, {"target", "bare"}}).at("/code"), "no_breaker");
        QCOMPARE(act(shop, {{"action", "replay"}, {"target", "r"}}).at("/code"), "no_outbox");
        QCOMPARE(act(shop, {{"action", "reset_breaker"}, {"target", "x"}}).status, 404);
        QCOMPARE(shop.send("PUT", "/v1/overrides/breaker/r", R"({"reason": "drill", "state": "open"})").status, 200);
        QCOMPARE(act(shop, {{"action", "reset_breaker"}, {"target", "r"}}).at("/code"), "forced");
        QCOMPARE(shop.rest.send("POST", shop.url + "/v1/actions", "wrong", toText(reset)).status, 401);
    }

    void anOperatorSeesReplaysAndDiscardsDeadLetters() {
        SampleService shop;
        configure(shop, "  仓库/cancel: {outbox: {attempts: 1}}");
        std::atomic<bool> mended = false;
        const Outbox outbox = shop.service->outbox("仓库/cancel", [&](const Message&, Call&) {
            return mended ? Delivery::done() : Delivery::refused("unknown order");
        });
        const std::string id = *outbox.put("a", "");
        QVERIFY(outbox.put("b", "") && outbox.put("c", ""));
        QTRY_COMPARE(shop.get("/v1/status").at("/resources/0/outbox/dead"), "3");
        QCOMPARE(shop.get("/v1/status").at("/resources/0/outbox/dead_letters/0/id"), toQString(id));
        mended = true;
        VERIFY_CONTAINS(act(shop, {{"action", "discard"}, {"target", "仓库/cancel"}}).at("/detail"), "one at a time");
        QCOMPARE(act(shop, {{"action", "discard"}, {"target", "仓库/cancel"}, {"message", id}}).status, 200);
        QCOMPARE(act(shop, {{"action", "discard"}, {"target", "仓库/cancel"}, {"message", id}}).at("/code"),
                 "no_such_letter");
        QCOMPARE(act(shop, {{"action", "replay"}, {"target", "仓库/cancel"}}).status, 200);
        QTRY_COMPARE(outbox.status().messages, 0);
        QCOMPARE(outbox.status().delivered, 2U);
        VERIFY_CONTAINS(shop.get("/v1/events").text, "every dead letter replayed by operator: mended");
    }

    void everyPatternsStateReachesTheConsole() {
        SampleService shop{"s-1", std::make_shared<ManualClock>()};
        configure(shop,
                  "  a: {limit: {rate: 2/s, per: user}, bulkhead: {threads: 3, queue: 7}, retry: {}, breaker: {window: "
                  "50 calls}}\n"
                  "  b: {observe_only: on, limit: {algorithm: token_bucket, rate: 3/s, warm_up: 1m, block_for: 9s}}");
        const Cache<int> cache{shop.service->guard("a")};
        for (const char* key : {"1", "1", "2", "3"}) {
            std::ignore = cache.get(key, [] { return 0; }, {.key = "ann"});
        }
        const Permit inside = shop.service->guard("a").tryEnter();
        shop.call("b", 3);
        const Status status = decodeStatus(shop.get("/v1/status").text);
        const ResourceReport& a = status.resources.at(0);
        QCOMPARE(a.limit.value_or(LimitReport{}).keys.value_or(KeysStatus{}).heaviest.at(0), (KeyUsage{"ann", 3, 1}));
        const BulkheadStatus pool = a.whole.bulkhead.value_or(BulkheadStatus{});
        QCOMPARE(std::tie(pool.kind, pool.limit, pool.inside, pool.queue),
                 std::tuple(BulkheadKind::Threads, 3L, 1L, 7L));
        QCOMPARE(a.whole.retry.value_or(RetryStatus{}).budget, 2);
        QCOMPARE(a.whole.breaker.window, Evidence{2});
        QCOMPARE(a.cache.value_or(CacheStatus{}).hits, 1U);
        const ResourceReport& b = status.resources.at(1);
        QCOMPARE(b.limit.value_or(LimitReport{}).whole.cold, Percent{66.7});
        QCOMPARE(b.limit.value_or(LimitReport{}).whole.blockedFor, 9s);
        QCOMPARE(b.whole.meter.totals.wouldReject, 2U);
        QCOMPARE(shop.get("/v1/resources/b").at("/would_have_been/rate_limited"), "2");
    }

    void aPolicyOverrideResizesASharedPoolButCannotBreakALink() {
        SampleService shop;
        configure(shop, "  pool: {bulkhead: {threads: 2}}\n  user: {bulkhead: {shared: pool}}");
        QCOMPARE(patch(shop, "pool", R"({"bulkhead": {"threads": 9}})").status, 200);
        QCOMPARE(shop.get("/v1/resources/user").at("/bulkhead/limit"), "9");
        VERIFY_CONTAINS(patch(shop, "pool", R"({"bulkhead": null})").at("/detail"),
                        "it must keep a bulkhead of its own");
        VERIFY_CONTAINS(patch(shop, "user", R"({"step_aside": {"for": "pol"}})").at("/detail"), "did you mean");
    }
};

const bool agentActionsAdded = addSuite<AgentActionsTest>();

}  // namespace switchyard::test

#include "actions_test.moc"
