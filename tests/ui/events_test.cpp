#include "support/console/two_instances.h"
#include "support/programs.h"
#include "ui/models/events_model.h"

#include <QComboBox>

namespace switchyard::test {

class EventsTest : public QObject {
    Q_OBJECT

private slots:
    void transitionsAndChangesAreSearchedAndAChangeIsUndone() {
        auto [one, two, console] = TwoInstances{};
        console.clickCell("checkout/product/reviews", Console::Column::Degrade);
        VERIFY_CONTAINS(console.applyAndClose("Flash sale"), "Done");
        two.call("inventory", 10, true);
        console.click("pageEvents");
        EVENTUALLY_CONTAINS(console.rows("events"), "|checkout|two|inventory|Breaker opened||10 ");
        EVENTUALLY_CONTAINS(console.rows("events"), "|checkout|2 instances|product/reviews|Change|operator|");
        console.type("filter", "flash OPERATOR");
        QCOMPARE(console.rows("events").split('\n').size(), 1);
        console.clickRow("events", "Flash sale");
        console.click("undoEvent");
        QCOMPARE(console.applyAndClose("too early"), "Done: in force on 2 of 2 instances.");
        QVERIFY(!one.service->guard("product/reviews").degraded());

        console.type("filter", "");
        QTest::keyClick(console.find<QComboBox>("kinds"), Qt::Key_Down);
        QVERIFY(console.rows("events").contains("Breaker opened") && !console.rows("events").contains("Change"));
    }

    void anUndoReachesAnInstanceThatHasMovedAndAsksForACriticalName() {
        auto [one, two, console] = TwoInstances{};
        for (SampleService* shop : {&one, &two}) {
            shop->become("service: checkout\nresources: {orders: {tier: critical}}");
            QCOMPARE(shop->set("degrade/orders"), 200);
        }
        EVENTUALLY_COMPARE(console.cell("checkout/orders", Console::Column::Degrade), "on");
        EVENTUALLY_COMPARE(console.cell("checkout/orders", Console::Column::Instances), "2 of 2");
        console.clickCell("checkout/orders", Console::Column::Degrade);
        VERIFY_CONTAINS(console.applyAndClose("too early"), "Done");
        console.click("pageEvents");
        EVENTUALLY_CONTAINS(console.rows("events"), "2 instances");

        console.fleet.removeAgent(toQString(two.url));
        two.agent.listen.host = "127.0.0.2";
        two.restart();
        console.watch(two.url, two.token);
        EVENTUALLY_COMPARE(console.fleet.snapshot()->agents.back().name() + console.fleet.snapshot()->agents.back().url,
                           "two" + two.url);
        console.clickRow("events", "too early");
        console.click("undoEvent");
        VERIFY_CONTAINS(console.text("demand"), "type: orders");
        console.type("names", "orders");
        QCOMPARE(console.apply("still down"), "Done: in force on 2 of 2 instances.");
        QVERIFY(two.service->guard("orders").degraded());
    }

    void aClickShowsThatMomentOnTheCharts() {
        auto [one, two, console] = TwoInstances{};
        for (SampleService* shop : {&one, &two}) {
            QCOMPARE(shop->set("degrade/product/reviews", "\"ttl\": \"4s\""), 200);
        }
        EVENTUALLY_COMPARE(console.cell("checkout/product/reviews"), "Degraded");
        EVENTUALLY_COMPARE(console.cell("checkout/product/reviews"), "Unprotected");
        console.click("pageEvents");
        console.clickRow("events", "by another", ui::EventsModel::Time);
        EVENTUALLY_COMPARE(console.cell("checkout/product/reviews"), "Degraded");
        QCOMPARE(console.text("detailTitle"), "checkout › product/reviews");
        VERIFY_CONTAINS(console.text("moment"), "Looking at");
    }

    void whatIsListedIsExportedWithNamesAndReasonsAsText() {
        auto [one, two, console] = TwoInstances{};
        const std::string reason = "=1+1, a\"b\\c <b>订单/库存";
        QCOMPARE(one.send("PUT", "/v1/overrides/degrade/inventory", toText(json::object{{"reason", reason}})).status,
                 200);
        two.call("payments", 20, true);
        console.click("pageEvents");
        EVENTUALLY_CONTAINS(console.rows("events"), "Breaker opened");
        console.type("filter", "订单");
        EVENTUALLY_CONTAINS(console.rows("events"), toQString(reason));

        console.click("exportCsv");
        console.giveFile(console.folder + "/out");
        EVENTUALLY_CONTAINS(console.text("exportReport"), "out.csv: 1.");
        const char* script =
            "import csv, sys\nfor row in csv.DictReader(open(sys.argv[1], encoding='utf-8-sig')):\n"
            "  print(row['instance'], row['reason'])";
        const Ran read = runProgram("/usr/bin/python3", {"-X", "utf8", "-c", script, console.folder + "/out.csv"});
        QCOMPARE(read.output + read.errors, "one '" + toQString(reason) + "\n");

        console.click("exportJson");
        console.giveFile(console.folder + "/out.json");
        EVENTUALLY_CONTAINS(console.text("exportReport"), "out.json: 1.");
        QCOMPARE((RestReply{0, {}, {}, parseJson(readFile(console.folder.toStdString() + "/out.json"))})
                     .at("/events/0/change/reason"),
                 toQString(reason));
    }
};

const bool eventsAdded = addSuite<EventsTest>();

}  // namespace switchyard::test

#include "events_test.moc"
