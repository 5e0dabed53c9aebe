#include "support/sample_service.h"

#include <format>
#include "support/suite.h"

namespace switchyard::test {

class AgentChangesTest : public QObject {
    Q_OBJECT

private slots:
    void everyKindIsInForceWhenAnsweredAndAfterARestartUntilLifted() {
        SampleService shop;
        const std::vector<std::pair<std::string, std::string>> overrides{
            {"degrade/product", ""},
            {"breaker/inventory", R"(, "state": "open")"},
            {"policy/payments", R"(, "policy": {"timeout": "2s"})"},
            {"route/payments/everyone", R"(, "weights": {"grey": 100})"}};
        const auto effects = [&] {
            return std::format("{} {} {} {}", shop.service->guard("product/reviews").degraded(),
                               static_cast<bool>(shop.service->guard("inventory").tryEnter()),
                               shop.get("/v1/resources/payments").at("/policy/timeout").toStdString(),
                               shop.service->route("payments").pick({{"x-merchant-id", "42"}}).pool());
        };
        const std::string before = effects();
        QCOMPARE(before, "false true 800ms production");
        for (const auto& [path, value] : overrides) {
            QCOMPARE(shop.send("PUT", "/v1/overrides/" + path, R"({"reason": "drill")" + value + "}").status, 200);
        }
        QCOMPARE(effects(), "true false 2s grey");
        shop.restart();
        QCOMPARE(effects(), "true false 2s grey");
        QCOMPARE(shop.get("/v1/overrides").at("/overrides/0/author"), "operator");
        for (const auto& [path, value] : overrides) {
            QCOMPARE(shop.send("DELETE", "/v1/overrides/" + path).status, 200);
        }
        QCOMPARE(effects(), before);
        QCOMPARE(shop.send("PUT", "/v1/overrides/tier/optional", R"({"reason": "sale"})").status, 200);
        QVERIFY(shop.service->guard("product/reviews").degraded());
    }

    void aBadRequestGetsAClearErrorAndChangesNothing_data() {
        QTest::addColumn<QString>("request");
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("answer");
        const auto row = [](const char* request, const char* body, const char* answer) {
            QTest::newRow(answer) << request << QString{body}.replace('\'', '"') << answer;
        };
        row("PUT overrides/degrade/inventory", "{", "400 not valid JSON");
        row("PUT overrides/degrade/inventory", "[]", "400 expected keys with values");
        row("PUT overrides/degrade/inventory", "", "400 \"reason\" is required");
        row("PUT overrides/degrade/inventory", "{'reason': ' '}", "400 reason: cannot be empty");
        row("PUT overrides/degrade/inventory", "{'reason': 'r', 'tll': '1m'}",
            "400 tll: unknown key; did you mean \"ttl\"?");
        row("PUT overrides/degrade/inventory", "{'reason': 'r', 'ttl': 30}", "400 ttl: 30 needs a unit");
        row("PUT overrides/degrade/inventroy", "{'reason': 'r'}",
            "404 there is no resource \"inventroy\"; did you mean");
        row("PUT overrides/degrade/payments", "{'reason': 'r'}", "422 \"payments\" has degradable: false");
        row("PUT overrides/degrade/inventory?dryrun=true", "{'reason': 'r'}", "400 dryrun: unknown parameter");
        row("PUT overrides/policy/inventory", "{'reason': 'r', 'policy': {'timout': null}}",
            "422 policy.timout: unknown key");
        row("POST changes", "{'id': 'a', 'reason': 'r', 'edits': [{'op': 'lift', 'kind': 'degrade', 'target': 'x'}]}",
            "404 there is no override \"degrade x\"");
        row("POST changes", "{'id': 'a', 'reason': 'r'}", "400 it needs either");
        row("POST changes", "{'id': 'a', 'reason': 'r', 'undo': 'b'}", "404 the audit trail has no change");
        row("PUT overrides/tier/spare", "{'reason': 'r'}", "422 tier: \"spare\" is not known");
        row("PUT overrides/breaker/inventory", "{'reason': 'r', 'state': 'half_open'}",
            "422 state: expected open or closed");
        row("PUT overrides/policy/inventory", "{'reason': 'r', 'policy': {'breaker': {'probes': 0}}}",
            "422 policy.breaker.probes: must be from 1");
        row("PUT overrides/policy/payments", "{'reason': 'r', 'policy': {'degradable': true}}",
            "422 only the config file");
        row("PUT overrides/route/payments/everyone", "{'reason': 'r', 'weights': {'grey': 20}}",
            "422 weights: must add up to 100, not 20");
        row("PUT overrides/route/payments/nobody", "{'reason': 'r', 'weights': {'grey': 100}}",
            "404 route \"payments\" has no group");
        row("PUT overrides/route/payments/vip", "{'reason': 'r', 'weights': {'grey': 100}}",
            "409 group \"vip\" is pinned");
        row("PUT overrides/degrad/inventory", "{'reason': 'r'}", "404 \"degrad\" is not a kind of override");
        row("DELETE overrides/degrade/inventory", "", "404 there is no override");
        row("POST overrides/degrade/inventory", "", "405 this path takes PUT, DELETE");
        row("POST changes", "{'id': 'a', 'reason': 'r', 'edits': []}", "400 edits: expected a list of 1 to 1000");
        row("POST changes",
            "{'id': 'a', 'reason': 'r', 'instance': 'other', 'edits': [{'op': 'set', 'kind': 'degrade', 'target': "
            "'inventory'}]}",
            "409 this is \"checkout-1\", not \"other\"");
        row("POST changes",
            "{'id': 'a', 'reason': 'r', 'edits': [{'op': 'set', 'kind': 'degrade', 'target': 'inventory'},"
            "{'op': 'set', 'kind': 'degrade', 'target': 'nothing'}]}",
            "404 there is no resource \"nothing\"");
    }

    void aBadRequestGetsAClearErrorAndChangesNothing() {
        QFETCH(const QString, request);
        QFETCH(const QString, body);
        QFETCH(const QString, answer);
        SampleService shop;
        const RestReply reply = shop.send(request.section(' ', 0, 0).toStdString(),
                                          "/v1/" + request.section(' ', 1).toStdString(), body.toStdString());
        VERIFY_CONTAINS(QString::number(reply.status) + " " + reply.at("/detail"), answer);
        QCOMPARE(reply.contentType, "application/problem+json");
        QCOMPARE(shop.get("/v1/overrides").at("/overrides"), "[]");
        QCOMPARE(shop.get("/v1/events").at("/events"), "[]");
    }

    void aResendIsHarmlessAndNeverExtendsAnExpiry() {
        const auto clock = std::make_shared<ManualClock>();
        SampleService shop{"one", clock};
        const std::string change = degrade("a", "inventory", R"("ttl": "30m", "expect": null)");
        QCOMPARE(shop.send("POST", "/v1/changes", change).at("/repeated"), "false");
        clock->advance(20min);
        shop.restart();
        QCOMPARE(shop.send("POST", "/v1/changes", change).at("/repeated"), "true");
        QCOMPARE(shop.send("POST", "/v1/changes", degrade("a", "product", R"("ttl": "1m")")).at("/code"), "id_reused");
        clock->stepWallClock(5h);
        clock->advance(10min - 1s);
        QCOMPARE(shop.get("/v1/resources/inventory").at("/degraded"), "true");
        clock->advance(1s);
        QTRY_VERIFY(!shop.service->guard("inventory").degraded());
        QCOMPARE(shop.send("POST", "/v1/changes", change).at("/repeated"), "true");
        QVERIFY(!shop.service->guard("inventory").degraded());
    }

    void whatExpiredWhileDownIsNeverInForce() {
        const auto clock = std::make_shared<ManualClock>();
        SampleService shop{"one", clock};
        QCOMPARE(shop.send("POST", "/v1/changes", degrade("a", "inventory", R"("ttl": "1m")")).status, 200);
        shop.service.reset();
        clock->advance(2min);
        shop.restart();
        QVERIFY(!shop.service->guard("inventory").degraded());
    }

    void theLaterOfTwoOperatorsIsToldAndOtherTargetsNeverCollide() {
        SampleService shop;
        const QString revision =
            shop.send("POST", "/v1/changes", degrade("a", "inventory", R"("expect": null)")).at("/revision");
        const RestReply later = shop.send("POST", "/v1/changes", degrade("b", "inventory", R"("expect": null)"));
        QCOMPARE(later.status, 409);
        VERIFY_CONTAINS(later.at("/detail"), "operator has set \"degrade inventory\" meanwhile: drill");
        QCOMPARE(shop.send("POST", "/v1/changes", degrade("c", "product", R"("expect": null)")).status, 200);
        QCOMPARE(shop.send("POST", "/v1/changes",
                           degrade("d", "inventory", std::format(R"("expect": "{}")", revision.toStdString())))
                     .status,
                 200);
    }

    void aChangeThatCannotBeStoredIsRefusedWithTheCause() {
        SampleService shop;
        shop.breakStore(true);
        const RestReply reply = shop.send("PUT", "/v1/overrides/degrade/inventory", R"({"reason": "r"})");
        QCOMPARE(reply.status, 503);
        VERIFY_CONTAINS(reply.at("/detail"), "disk is full");
        QVERIFY(!shop.service->guard("inventory").degraded());
    }

    void anOverrideReachesAResourceFirstUsedAfterARestart() {
        SampleService shop;
        shop.call("unlisted", 1);
        QCOMPARE(shop.send("PUT", "/v1/overrides/degrade/unlisted", R"({"reason": "r"})").status, 200);
        shop.restart();
        QVERIFY(shop.service->guard("unlisted").degraded());
    }

private:
    static std::string degrade(const char* id, const char* target, const std::string& more) {
        return std::format(
            R"({{"id": "{}", "reason": "drill", "edits": [{{"op": "set", "kind": "degrade", "target": "{}", {}}}]}})",
            id, target, more);
    }
};

const bool agentChangesAdded = addSuite<AgentChangesTest>();

}  // namespace switchyard::test

#include "changes_test.moc"
