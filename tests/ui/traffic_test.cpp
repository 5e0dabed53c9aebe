#include "support/console/two_instances.h"
#include "ui/charts/flow_diagram.h"

#include <QComboBox>

#include <format>

namespace switchyard::test {

class TrafficTest : public QObject {
    Q_OBJECT

private slots:
    void aGroupIsDraggedToAPool() {
        auto [one, two, console] = TwoInstances{};
        console.click("pageTraffic");
        auto* flows = console.find<ui::FlowDiagram>();
        const auto drag = [flows](const QPoint& to) {
            QTest::mousePress(flows, Qt::LeftButton, {}, flows->cardOf("staff").center());
            QTest::mouseMove(flows, to);
            QTest::mouseRelease(flows, Qt::LeftButton, {}, to);
        };
        drag(flows->rect().center());
        QVERIFY(!console.hasDialog());
        drag(flows->cardOfPool("grey").center());
        VERIFY_CONTAINS(console.rows("targets"), "one|staging 100%|grey 100%");
        VERIFY_CONTAINS(console.apply("staff first"), "Done");
        QCOMPARE(two.get("/v1/decisions/payments?x-staff=1").at("/pool"), "grey");
    }

    void aGroupIsAddedEditedInItsPlaceAndLifted() {
        auto [one, two, console] = TwoInstances{};
        const auto groupOf = [&shop = two](const std::string& query) {
            return shop.get("/v1/decisions/payments?" + query).at("/group");
        };
        console.click("pageTraffic");
        console.choose("newGroup");
        console.type("name", "vip");
        VERIFY_CONTAINS(console.text("meaning"), "of that name already");
        console.type("name", "beta");
        console.type("attribute0", "x-team");
        console.type("values0", " red，blue , \"a, b\",");
        console.click("addCondition");
        console.type("attribute1", "x-ip");
        QTest::keyClick(console.find<QComboBox>("test1"), Qt::Key_End);
        console.type("values1", "10.0.0.0/99");
        QVERIFY(!console.isEnabled("reviewGroup"));
        console.type("values1", "10.0.0.0/8");
        QTest::keyClick(console.find<QComboBox>("before"), Qt::Key_Down);
        console.click("reviewGroup");
        console.click("movePinned");
        VERIFY_CONTAINS(console.applyAndClose("trial"), "Done");
        QCOMPARE(groupOf("x-staff=1&x-team=a%2C%20b&x-ip=10.1.1.1"), "beta");
        QCOMPARE(groupOf("x-team=blue&x-ip=11.1.1.1"), "everyone");

        EVENTUALLY_CONTAINS(console.find<ui::FlowDiagram>()->accessibleDescription(), "beta to production");
        EVENTUALLY_CONTAINS(console.text("routeFacts"), "the same on 2 of 2");
        console.chooseGroup("beta");
        VERIFY_CONTAINS(console.text("weightsOrigin"), "The group was set by operator");
        console.choose("editGroup");
        QCOMPARE(console.text("values1"), "\"a, b\", blue, red");
        console.type("values1", "green\n");
        console.click("movePinned");
        VERIFY_CONTAINS(console.applyAndClose("another team"), "Done");
        QCOMPARE(groupOf("x-staff=1&x-team=green&x-ip=10.1.1.1"), "beta");

        EVENTUALLY_COMPARE(
            std::ranges::count_if(
                console.fleet.snapshot()->agents,
                [](const auto& agent) { return agent.setup->overrides.begin()->second.reason == "another team"; }),
            2);
        console.choose("removeGroup");
        VERIFY_CONTAINS(console.apply("over"), "Done");
        QCOMPARE(groupOf("x-team=green&x-ip=10.1.1.1"), "everyone");
    }

    void editingAGroupLeavesItsRampWatchedAndTemporary() {
        auto [one, two, console] = TwoInstances{};
        for (SampleService* shop : {&one, &two}) {
            QCOMPARE(
                shop->set(
                    "route/payments/staff",
                    "\"weights\": {\"grey\": 20, \"production\": 80}, \"withdraw_when_worse\": true, \"ttl\": \"1h\""),
                200);
        }
        const QString ramp = two.get("/v1/overrides").at("/overrides/0");
        console.click("pageTraffic");
        console.chooseGroup("staff");
        EVENTUALLY_CONTAINS(console.text("weightsOrigin"), "by another");
        EVENTUALLY_CONTAINS(console.text("routeFacts"), "the same on 2 of 2");
        console.choose("editGroup");
        console.type("values0", "1, 2\n");
        console.click("movePinned");
        VERIFY_CONTAINS(console.applyAndClose("contractors"), "Done");
        QCOMPARE(two.get("/v1/overrides").at("/overrides/0"), ramp);
        QCOMPARE(two.get("/v1/overrides").at("/overrides/1/value/weights"), "{\"staging\":100}");
    }

    void aGroupWithMoreValuesThanAreReportedIsNotCutShortByAnEdit() {
        auto [one, two, console] = TwoInstances{};
        std::string values = "\"0\"";
        for (int value = 1; value < 200; ++value) {
            values += std::format(", \"{}\"", value);
        }
        for (SampleService* shop : {&one, &two}) {
            QCOMPARE(shop->set("group/payments/many",
                               "\"match\": {\"x-id\": [" + values + "]}, \"weights\": {\"grey\": 100}"),
                     200);
        }
        console.click("pageTraffic");
        EVENTUALLY_CONTAINS(console.find<ui::FlowDiagram>()->accessibleDescription(), "many to grey");
        console.chooseGroup("many");
        console.choose("editGroup");
        console.type("values0", "1, 2");
        VERIFY_CONTAINS(console.text("meaning"), "they would be lost");
        QVERIFY(!console.isEnabled("reviewGroup"));
    }

    void anEndpointIsDrainedAndPutBack() {
        auto [one, two, console] = TwoInstances{};
        console.click("pageTraffic");
        console.click("tabEndpoints");
        console.clickRow("endpoints", "9100|healthy");
        console.click("drain");
        QCOMPARE(console.text("warnings"), "The pool staging will have 0 of 1 endpoints in use.");
        console.click("close");
        console.clickRow("endpoints", "9103|healthy");
        console.click("drain");
        VERIFY_CONTAINS(console.applyAndClose("kernel update"), "Done");
        QCOMPARE(one.get("/v1/overrides").at("/overrides/0/target"), "payments/http://127.0.0.1:9103");
        EVENTUALLY_CONTAINS(console.rows("endpoints"), "9103|draining|");
        QCOMPARE(console.text("drain"), "Put the endpoint back…");
        console.click("drain");
        VERIFY_CONTAINS(console.applyAndClose("done"), "Done");
        EVENTUALLY_CONTAINS(console.rows("endpoints"), "9103|healthy");
    }

    void theAgentsSayWhichPoolARequestWouldGet() {
        auto [one, two, console] = TwoInstances{};
        console.click("pageTraffic");
        console.click("tabProbe");
        console.type("attribute:x-merchant-id", "订单&x-tier=vip");
        console.type("attribute:x-staff", "1\n");
        EVENTUALLY_COMPARE(console.text("decision"), "Group staff, pool staging: 2 instances");
        QCOMPARE(two.set("route/payments/staff", "\"weights\": {\"grey\": 100}"), 200);
        console.click("ask");
        EVENTUALLY_COMPARE(console.text("decision"), "Group staff, pool grey: two\nGroup staff, pool staging: one");
    }
};

const bool trafficAdded = addSuite<TrafficTest>();

}  // namespace switchyard::test

#include "traffic_test.moc"
