#include <switchyard/config/load_config.h>
#include <switchyard/protocol/codec.h>
#include <switchyard/protocol/resolve.h>

#include "support/suite.h"

namespace switchyard::test {

class ProtocolTest : public QObject {
    Q_OBJECT

private slots:
    void overridesLieOverTheFile() {
        const Resolution resolution = resolve(
            file_,
            {{{OverrideKind::Policy, "payments"}, {R"({"policy": {"limit": {"rate": "9/s"}, "bulkhead": null}})"}},
             {{OverrideKind::Route, "payments/everyone"}, {R"({"weights": {"grey": 20, "production": 80}})"}},
             {{OverrideKind::Tier, "optional"}, {}}});
        ResourcePolicy expected = file_.policyOf("payments");
        expected.limit = LimitPolicy{LimitAlgorithm::TokenBucket, {9}, 50};
        expected.bulkhead.reset();
        QCOMPARE(resolution.rules.policies.policyOf("payments"), expected);
        QCOMPARE(describe(resolution.rules.policies.routes.at("payments").groups.back().weights),
                 "grey 20%, production 80%");
        QVERIFY(resolution.rules.degrades("product/reviews"));
        QVERIFY(resolution.inactive.empty());
    }

    void anOverrideThatNoLongerFitsIsLeftOutWithItsReason() {
        const OverrideKey stale{OverrideKind::Route, "payments/everyone"};
        const Resolution resolution =
            resolve(file_, {{stale, {R"({"weights": {"blue": 100}})"}}, {{OverrideKind::Degrade, "inventory"}, {}}});
        VERIFY_CONTAINS(resolution.inactive.at(stale), "there is no pool \"blue\"");
        QCOMPARE(resolution.rules.policies.routes, file_.routes);
        QVERIFY(resolution.rules.degrades("inventory"));
    }

    void aDegradeThatAPolicyOverrideForbidsIsMarkedInactive() {
        const OverrideKey degrade{OverrideKind::Degrade, "inventory"};
        QVERIFY(resolve(file_, {{degrade, {}},
                                {{OverrideKind::Policy, "inventory"}, {R"({"policy": {"degradable": false}})"}}})
                    .inactive.contains(degrade));
    }

    void aChangeSurvivesTheWire() {
        const Change change{"id-1",
                            "a\"b\\c <b>x</b> 订单",
                            "one",
                            true,
                            {{OverrideKey::ofGroup("r", "g"), routeValue({{"grey", Percent{100}}}), 90s, "7"},
                             {{OverrideKind::Degrade, "a/b"}, std::nullopt, std::nullopt, ""}}};
        QCOMPARE(decodeChange(encodeChange(change)), change);
    }

    void aReplyFromALaterVersionStillReads() {
        const Status status =
            decodeStatus(R"({"service": "s", "boot": "b", "cursor": "c", "novel": [1], "overrides": [{"kind": "drain"}],
            "resources": [{"name": "r", "breaker": {"state": "warming"}, "totals": {"ok": 3, "shed": 1},
                           "policy": {"timeout": "1s", "hedge": {}, "bulkhead": {"concurrency": "auto"}}}]})");
        QCOMPARE(status.resources.at(0).whole.meter.totals[Outcome::Ok], 3U);
        QCOMPARE(status.resources.at(0).policy->timeout, 1s);
        QVERIFY(status.unknownStates.contains("r"));
        VERIFY_CONTAINS(thrownBy([] { std::ignore = decodeStatus(R"({"status": "ok"})"); }), "not an agent's status");
    }

private:
    Policies file_ = loadConfig(SOURCE_DIR "/resources/samples/switchyard.yaml").policies;
};

const bool protocolAdded = addSuite<ProtocolTest>();

}  // namespace switchyard::test

#include "protocol_test.moc"
