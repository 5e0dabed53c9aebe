#include "support/console/two_instances.h"
#include "support/filed_service.h"

#include <QComboBox>

namespace switchyard::test {

class OverridesTest : public QObject {
    Q_OBJECT

private slots:
    void anOverrideIsListedExtendedUndoneAndLifted() {
        auto [one, two, console] = TwoInstances{};
        const auto expiry = [&shop = two] { return shop.get("/v1/overrides").at("/overrides/0/expires_at"); };
        for (SampleService* shop : {&one, &two}) {
            QCOMPARE(shop->set("degrade/inventory", "\"ttl\": \"10m\""), 200);
        }
        const QString first = expiry();
        console.click("pageOverrides");
        console.clickRow("overrides", "|2 of 2|operator|");
        VERIFY_CONTAINS(console.rows("overrides"), "|in 9 min|by another");
        QCOMPARE(console.text("countOverrides"), "1");
        console.click("extend");
        QCOMPARE(console.text("reason") + " " + console.find<QComboBox>("expiry")->currentText(), "by another 1 hour");
        VERIFY_CONTAINS(console.applyAndClose("longer"), "Done");
        QCOMPARE_GT(expiry(), first);

        EVENTUALLY_COMPARE(console.rows("overrides").section('|', -5).section('|', 0, 0), "2 of 2");
        console.clickRow("overrides", "|in 59 min|longer");
        EVENTUALLY_COMPARE(std::ranges::count_if(*console.fleet.snapshot()->events,
                                                 [](const auto& event) { return event->change != nullptr; }),
                           4);
        console.click("undo");
        QCOMPARE(console.applyAndClose("a mistake"), "Done: in force on 2 of 2 instances.");
        QCOMPARE(expiry(), first);

        EVENTUALLY_COMPARE(console.rows("overrides").contains("longer"), false);
        console.clickRow("overrides", "by another");
        console.press(QKeySequence::Delete);
        VERIFY_CONTAINS(console.applyAndClose("over"), "Done");
        QVERIFY(!one.service->guard("inventory").degraded());
        EVENTUALLY_COMPARE(console.rows("overrides"), "");
    }

    void whenTheFileChangesUnderAnOverrideBothValuesAreShown() {
        FiledService shop;
        shop.save("resources: {stock: {timeout: 300ms}}");
        shop.start();
        QCOMPARE(
            shop.send("PUT", "/v1/overrides/policy/stock", "{\"reason\": \"r\", \"policy\": {\"timeout\": \"1s\"}}")
                .status,
            200);
        Console console;
        console.watch(shop.service->agentUrl(), shop.token);
        console.click("pageOverrides");
        const auto rows = [&] {
            shop.settle();
            return console.rows("overrides");
        };
        EVENTUALLY_CONTAINS(rows(), "shop|policy stock|timeout=1s|timeout=300ms|1 of 1");
        shop.save("resources: {stock: {timeout: 2.5s}}");
        EVENTUALLY_CONTAINS(rows(), "|timeout=1s|timeout=2.5s|");
    }

    void aNewInstanceThatLacksItsPeersOverridesRaisesAnAlarmThatOneActionMends() {
        auto [one, two, console] = TwoInstances{};
        for (SampleService* shop : {&one, &two}) {
            QCOMPARE(shop->set("degrade/inventory", "\"ttl\": \"2h\""), 200);
            QCOMPARE(shop->set("route/payments/everyone", "\"weights\": {\"production\": 100}"), 200);
        }
        SampleService three{"three"};
        console.watch(three.url, three.token);
        EVENTUALLY_CONTAINS(console.text("drift"), "missing on three: degrade inventory, route payments/everyone.");
        console.click("mend");
        QCOMPARE(console.applyAndClose("as its peers"), "Done: in force on 1 of 1 instance.");
        QVERIFY(three.service->guard("inventory").degraded());
        const RestReply mended = three.get("/v1/overrides");
        QVERIFY(!mended.at("/overrides/0/expires_at").isEmpty());
        QCOMPARE(mended.at("/overrides/1/target") + mended.at("/overrides/1/expires_at"), "payments/everyone");
        EVENTUALLY_COMPARE(console.text("drift"), "");
    }

    void aLiftThatMissedAnInstanceIsMendedByLiftingItThereToo() {
        auto [one, two, console] = TwoInstances{};
        for (SampleService* shop : {&one, &two}) {
            QCOMPARE(shop->set("degrade/inventory"), 200);
        }
        QTest::qWait(5);
        QCOMPARE(one.send("DELETE", "/v1/overrides/degrade/inventory", "{\"reason\": \"over\"}").status, 200);
        EVENTUALLY_CONTAINS(console.text("drift"), "The latest change has not reached two");
        console.click("acceptDrift");
        QCOMPARE(console.text("drift"), "");
        QCOMPARE(one.set("degrade/product/reviews"), 200);
        EVENTUALLY_CONTAINS(console.text("drift"), "degrade inventory, degrade product/reviews");
        console.click("mend");
        VERIFY_CONTAINS(console.apply("as its peers"), "Done");
        QVERIFY(!one.service->guard("inventory").degraded() && !two.service->guard("inventory").degraded());
    }

    void aPlaybookIsPreviewedAppliedAndLiftedAsOneButLiftsOnlyWhatItStillOwns() {
        const QDir shelf{fleet::settingsFolder() + "/playbooks"};
        QVERIFY(shelf.mkpath(".") &&
                QFile::copy(SOURCE_DIR "/resources/samples/flash-sale.yaml", shelf.filePath("flash-sale.yaml")));
        const auto tidy = qScopeGuard([&shelf] { QDir{shelf}.removeRecursively(); });
        auto [one, two, console] = TwoInstances{};
        console.click("playbooks");
        console.choose("apply:flash-sale");
        EVENTUALLY_CONTAINS(console.text("effects"), "Switch off what is optional");
        VERIFY_CONTAINS(console.text("effects"), "checkout › product/reviews: The page shows no reviews.");
        VERIFY_CONTAINS(console.rows("targets"), "tier optional: degraded");
        VERIFY_CONTAINS(console.rows("targets"), "limit.rate=100/s");
        QCOMPARE(console.find<QComboBox>("expiry")->currentText(), "2h");
        VERIFY_CONTAINS(console.applyAndClose("the sale"), "Done");
        QVERIFY(two.service->guard("product/reviews").degraded());

        for (SampleService* shop : {&one, &two}) {
            QCOMPARE(shop->set("policy/payments", "\"policy\": {\"timeout\": \"1s\"}"), 200);
        }
        console.click("pageOverrides");
        EVENTUALLY_CONTAINS(console.rows("overrides"), "timeout=1s|timeout=800ms|2 of 2");
        console.click("playbooks");
        console.choose("lift:flash-sale");
        VERIFY_CONTAINS(console.applyAndClose("over"), "Done");
        QCOMPARE(one.get("/v1/overrides").at("/overrides/0/target") + one.get("/v1/overrides").at("/overrides/1"),
                 "payments");
    }

    void aPlaybookFileThatIsWrongOrNamesAnUnknownServiceSaysSo() {
        auto [one, two, console] = TwoInstances{};
        const QString file = console.folder + "/shared.yaml";
        const auto open = [&window = console, &file](const char* text) {
            writeFile(file.toStdString(), text);
            window.click("playbooks");
            window.choose("applyFile");
            window.giveFile(file);
        };
        open("steps:\n  - {service: checkout, degrad: inventory}\n");
        EVENTUALLY_CONTAINS(console.text("warning"), "shared.yaml:2");
        open("steps:\n  - {service: checkout, degrade: inventory}\n  - {service: ledger, degrade: books}\n");
        EVENTUALLY_CONTAINS(console.rows("targets"), "ledger|not known");
        VERIFY_CONTAINS(console.apply("r"), "Not done: in force on 2 of 3 instances.\nledger: no agent here has");
    }
};

const bool overridesAdded = addSuite<OverridesTest>();

}  // namespace switchyard::test

#include "overrides_test.moc"
