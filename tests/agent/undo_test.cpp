#include <switchyard/base/manual_clock.h>

#include <format>

#include "support/sample_service.h"

namespace switchyard::test {

class UndoTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        clock_ = std::make_shared<ManualClock>();
        shop_ = std::make_unique<SampleService>("one", clock_);
    }

    void cleanup() { shop_.reset(); }

    void aDryRunSaysWhatWouldHappenAndLeavesNoTrace() {
        QCOMPARE(setTimeout("a", "1s").status, 200);
        const RestReply trial = setTimeout("b", "2s", R"(, "dry_run": true)");
        QCOMPARE(trial.at("/dry_run") + trial.at("/edits/0/before/value/policy/timeout") +
                     trial.at("/edits/0/after/value/policy/timeout"),
                 "true1s2s");
        QCOMPARE(setTimeout("b", "2", R"(, "dry_run": true)").status, 422);
        QCOMPARE(shop_->send("DELETE", "/v1/overrides/policy/inventory?dry_run=true").status, 200);
        QCOMPARE(timeout(), "1s");
        QCOMPARE(shop_->get("/v1/audit").at("/changes/0/id"), "a");
        QCOMPARE(setTimeout("b", "2s").at("/repeated"), "false");
    }

    void theAuditTrailHasWhoWhenWhyBeforeAndAfter() {
        setTimeout("a", "1s");
        clock_->advance(1min);
        setTimeout("b", "2s");
        shop_->restart();
        const RestReply audit = shop_->get("/v1/audit?limit=1");
        QStringList fields;
        for (const char* field : {"author", "time", "reason", "edits/0/before/reason", "edits/0/after/value"}) {
            fields << audit.at(std::format("/changes/0/{}", field));
        }
        QCOMPARE(fields.join('|'), R"(operator|2001-09-09T01:47:40.000Z|why b|why a|{"policy":{"timeout":"2s"}})");
        QCOMPARE(shop_->get("/v1/audit?before=" + audit.at("/changes/0/revision").toStdString()).at("/changes/0/id"),
                 "a");
    }

    void undoBringsBackEachEarlierOverrideWithItsAuthorAndExpiry() {
        setTimeout("a", "1s", R"(, "ttl": "1h")");
        const QString expiry = shop_->get("/v1/overrides").at("/overrides/0/expires_at");
        clock_->advance(1min);
        setTimeout("b", "2s");
        shop_->send("DELETE", "/v1/overrides/policy/inventory", R"({"id": "c"})");
        shop_->restart();
        QCOMPARE(undo("c").status, 200);
        QCOMPARE(timeout(), "2s");
        QCOMPARE(undo("b").status, 200);
        const RestReply back = shop_->get("/v1/overrides");
        QCOMPARE(back.at("/overrides/0/reason") + back.at("/overrides/0/expires_at"), "why a" + expiry);
        QCOMPARE(undo("b").at("/repeated"), "true");
        QCOMPARE(undo("a").status, 200);
        QCOMPARE(timeout(), "300ms");
        QCOMPARE(undo("undo a").status, 200);
        QCOMPARE(timeout(), "1s");
    }

    void undoNeverOverwritesALaterChangeOrRevivesWhatHasExpired() {
        setTimeout("a", "1s", R"(, "ttl": "10s")");
        setTimeout("b", "2s");
        const RestReply refused = undo("a");
        QCOMPARE(refused.at("/code"), "conflict");
        VERIFY_CONTAINS(refused.at("/detail"), "to timeout=2s meanwhile: why b; yours would lift it");
        clock_->advance(11s);
        QCOMPARE(undo("b").status, 200);
        QCOMPARE(timeout(), "300ms");
        QCOMPARE(undo("a").at("/code"), "nothing_to_undo");
    }

    void overridesThatExpireTogetherAreLiftedAsOneChange() {
        shop_->send("POST", "/v1/changes", R"({"id": "a", "reason": "r", "edits": [
            {"op": "set", "kind": "degrade", "target": "inventory", "ttl": "1s"},
            {"op": "set", "kind": "tier", "target": "optional", "ttl": "1s"}]})");
        clock_->advance(2s);
        EVENTUALLY_COMPARE(shop_->get("/v1/audit").at("/changes/0/reason"), "expired");
        QCOMPARE(shop_->get("/v1/audit").at("/changes/0/edits/1/target"), "optional");
    }

private:
    RestReply setTimeout(const char* id, const char* value, const char* more = "") {
        return shop_->send(
            "PUT", "/v1/overrides/policy/inventory",
            std::format(R"({{"id": "{0}", "reason": "why {0}", "policy": {{"timeout": "{1}"}}{2}}})", id, value, more));
    }
    RestReply undo(const char* id) {
        return shop_->send("POST", "/v1/changes",
                           std::format(R"({{"id": "undo {0}", "reason": "r", "undo": "{0}"}})", id));
    }
    QString timeout() { return shop_->get("/v1/resources/inventory").at("/policy/timeout"); }

    std::shared_ptr<ManualClock> clock_;
    std::unique_ptr<SampleService> shop_;
};

const bool undoAdded = addSuite<UndoTest>();

}  // namespace switchyard::test

#include "undo_test.moc"
