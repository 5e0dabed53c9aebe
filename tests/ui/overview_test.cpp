#include "support/console/two_instances.h"
#include "ui/charts/state_timeline.h"
#include "ui/charts/time_chart.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QTreeView>

namespace switchyard::test {

class OverviewTest : public QObject {
    Q_OBJECT

private slots:
    void theFailingResourceComesFirstIsNamedAndIsContainedInThreeActions() {
        auto [one, two, console] = TwoInstances{};
        VERIFY_CONTAINS(console.text("headline"), "No resource is failing");
        two.call("payments", 20, true);
        EVENTUALLY_COMPARE(console.resources().value(0), "checkout/payments");
        VERIFY_CONTAINS(console.text("headline"), "Likely origin: payments.");
        QCOMPARE(console.text("detailTitle"), "checkout › payments");
        console.click("problemsOnly");
        QCOMPARE(console.resources(), {"checkout/payments"});
        console.type("filter", "nothing like it");
        QCOMPARE(console.resources(), {});

        console.press(Qt::Key_Escape);
        one.call("inventory", 20, true);
        EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "Open");
        console.clickCell("checkout/inventory", Column::Degrade);
        QCOMPARE(console.apply("outage"), "Done: in force on 2 of 2 instances.");
        QVERIFY(two.service->guard("inventory").degraded());
    }

    void rowsThatSortAnewNeverRedirectAnAction() {
        auto [one, two, console] = TwoInstances{};
        auto* table = console.find<QTreeView>("resources");
        const QPoint onSwitch =
            table->visualRect(table->model()->index(0, Column::Degrade, table->model()->index(0, 0))).center();
        QTest::mousePress(table->viewport(), Qt::LeftButton, {}, onSwitch);
        QCOMPARE(one.set("degrade/product/reviews"), 200);
        EVENTUALLY_COMPARE(console.cell("checkout/product/reviews"), "Degraded");
        QCOMPARE(console.resources().value(0), "checkout/inventory");
        QTest::mouseRelease(table->viewport(), Qt::LeftButton, {}, onSwitch);
        QCOMPARE(console.text("title"), "Degrade checkout › inventory");

        EVENTUALLY_COMPARE(console.resources().value(0), "checkout/product/reviews");
        VERIFY_CONTAINS(console.applyAndClose("outage"), "Done");
        QVERIFY(two.service->guard("inventory").degraded());
        QVERIFY(!two.service->guard("product/reviews").degraded());
        QCOMPARE(console.text("detailTitle"), "checkout › inventory");
    }

    void whenTheSelectedRowGoesItsNeighbourTakesNoAction() {
        auto [one, two, console] = TwoInstances{};
        one.call("passing", 1);
        EVENTUALLY_COMPARE(console.cell("checkout/passing"), "Unprotected");
        console.clickCell("checkout/passing");
        one.restart();
        EVENTUALLY_COMPARE(console.cell("checkout/passing"), "");
        console.press(Qt::Key_Space);
        console.press(Qt::CTRL | Qt::Key_D);
        QVERIFY(!console.hasDialog());
    }

    void aHeaderSortsAndSelectedRowsAreCopiedAsText() {
        auto [one, two, console] = TwoInstances{};
        one.call("=1+1", 2);
        one.call("product/reviews", 7);
        EVENTUALLY_COMPARE(console.cell("checkout/product/reviews", Column::Total), "7");
        QHeaderView* header = console.find<QTreeView>("resources")->header();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionPosition(Column::Total) + 20, 10});
        QCOMPARE(console.resources().mid(0, 2), QStringList({"checkout/product/reviews", "checkout/=1+1"}));
        console.clickCell("checkout/=1+1");
        console.clickCell("checkout/product/reviews", Column::Name, Qt::ControlModifier);
        console.press(QKeySequence::Copy);
        const QStringList lines = QApplication::clipboard()->text().split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 2);
        QVERIFY2(lines[1].startsWith("checkout\t'=1+1\tUnprotected\t"), qPrintable(lines[1]));
    }

    void severalRowsAreDegradedAndRestoredAsOne() {
        auto [one, two, console] = TwoInstances{};
        console.clickCell("checkout/inventory");
        console.clickCell("checkout/product/reviews", Column::Name, Qt::ShiftModifier);
        VERIFY_CONTAINS(console.text("several"), "3 resources");
        console.click("degrade");
        QCOMPARE(console.text("title"), "Degrade: 2 resources");
        QCOMPARE(console.applyAndClose("sale"), "Done: in force on 2 of 2 instances.");
        QVERIFY(two.service->guard("inventory").degraded() && one.service->guard("product/reviews").degraded());
        QCOMPARE(one.get("/v1/audit").at("/changes/1"), "");

        EVENTUALLY_COMPARE(console.cell("checkout/product/reviews", Column::Degrade), "on");
        console.press(Qt::CTRL | Qt::Key_R);
        VERIFY_CONTAINS(console.apply("over"), "Done");
        QCOMPARE(two.get("/v1/overrides").at("/overrides"), "[]");
    }

    void oneInstanceIsShownAndChangedAlone() {
        auto [one, two, console] = TwoInstances{};
        one.call("inventory", 3);
        two.call("inventory", 4);
        console.clickCell("checkout/inventory");
        EVENTUALLY_COMPARE(console.text("totals"), "Since the start: 7 ok.");
        const int place = console.description("timeline").startsWith("two") ? 0 : 1;
        QTest::mouseClick(console.find<QWidget>("timeline"), Qt::LeftButton, {},
                          {80, (place * ui::StateTimeline::pitch) + 5});
        EVENTUALLY_COMPARE(console.text("totals"), "Since the start: 4 ok.");
        console.click("degrade");
        QCOMPARE(console.text("title"), "Degrade checkout › inventory, on two only");
        QCOMPARE(console.applyAndClose("bad host"), "Done: in force on 1 of 1 instance.");
        QVERIFY(two.service->guard("inventory").degraded() && !one.service->guard("inventory").degraded());
        QTest::keyClick(console.find<QWidget>("instance"), Qt::Key_Home);
        EVENTUALLY_COMPARE(console.text("totals"), "Since the start: 7 ok.");
        EVENTUALLY_CONTAINS(console.description("timeline"), "two: Degraded");

        QTest::keyClicks(console.find<QWidget>("instance"), "two");
        console.book.remove(toQString(two.url));
        EVENTUALLY_CONTAINS(console.text("several"), "no longer has this resource");
        QVERIFY(!console.isEnabled("degrade") && !console.isEnabled("editPolicy"));
    }

    void aBreakerIsHeldOpenHeldClosedAndReleased() {
        auto [one, two, console] = TwoInstances{};
        const auto breaker = [&shop = two] { return shop.get("/v1/resources/inventory").at("/breaker/state"); };
        console.clickCell("checkout/inventory");
        console.choose("holdOpen");
        VERIFY_CONTAINS(console.applyAndClose("maintenance"), "Done");
        QCOMPARE(breaker(), "open");
        EVENTUALLY_COMPARE(console.description("stateDiagram"), "0 closed, 2 open, 0 half-open");
        QVERIFY(!console.text("headline").contains("origin"));

        console.choose("holdClosed");
        VERIFY_CONTAINS(console.applyAndClose("false alarms"), "Done");
        two.call("inventory", 30, true);
        QCOMPARE(breaker(), "closed");
        EVENTUALLY_COMPARE(console.description("stateDiagram"), "2 closed, 0 open, 0 half-open");
        console.choose("release");
        VERIFY_CONTAINS(console.applyAndClose("over"), "Done");
        two.call("inventory", 30, true);
        QCOMPARE(breaker(), "open");
    }

    void degradingSomethingCriticalNeedsItsName() {
        auto [one, two, console] = TwoInstances{};
        one.become("service: checkout\nresources: {orders/place: {tier: critical}, orders: {}}");
        EVENTUALLY_COMPARE(console.cell("checkout/orders/place"), "Unprotected");
        console.clickCell("checkout/orders", Column::Degrade);
        VERIFY_CONTAINS(console.text("demand"), "type: orders/place");
        console.type("reason", "r\n");
        console.type("names", "orders\n");
        QVERIFY(!console.isEnabled("apply") && !one.service->guard("orders/place").degraded());
        console.type("names", "orders/place");
        VERIFY_CONTAINS(console.apply("r"), "in force on");
        QVERIFY(one.service->guard("orders/place").degraded());
    }

    void aPolicyIsCheckedAsItIsTypedAndShownBesideTheFileAndAsATotal() {
        auto [one, two, console] = TwoInstances{};
        console.clickCell("checkout/payments");
        console.click("editPolicy");
        QCOMPARE(console.text("total:limit.rate"), "200/s × 2 = 400/s");
        QVERIFY(!console.isEnabled("reviewPolicy"));
        console.type("set:limit.rate", "fast");
        VERIFY_CONTAINS(console.text("problem"), "limit.rate: ");
        QVERIFY(!console.isEnabled("reviewPolicy"));
        console.type("set:limit.rate", "150/s");
        console.type("set:timeout", "");
        console.click("use:bulkhead");
        console.click("use:retry");
        QCOMPARE(console.text("total:limit.rate"), "150/s × 2 = 300/s");
        console.click("reviewPolicy");
        console.click("close");
        QCOMPARE(console.text("set:limit.rate"), "150/s");
        console.click("reviewPolicy");
        VERIFY_CONTAINS(console.applyAndClose("tighter"), "Done");
        const RestReply now = two.get("/v1/resources/payments");
        QCOMPARE(now.at("/policy/limit/rate") + now.at("/policy/timeout") + now.at("/policy/bulkhead"), "150/s");
        QCOMPARE(now.at("/policy/limit/burst") + " " + now.at("/policy/retry/attempts"), "50 3");

        EVENTUALLY_COMPARE(std::ranges::count_if(console.fleet.snapshot()->agents,
                                                 [](const auto& agent) { return !agent.setup->overrides.empty(); }),
                           2);
        console.click("editPolicy");
        QCOMPARE(console.text("file:limit.rate") + " " + console.text("set:limit.rate"), "200/s 150/s");
        console.click("liftPolicy");
        VERIFY_CONTAINS(console.apply("over"), "Done");
        QCOMPARE(one.get("/v1/resources/payments").at("/policy/timeout"), "800ms");
    }

    void aChartReadsOutItsValuesAndTheEventsOnIt() {
        auto [one, two, console] = TwoInstances{};
        one.call("inventory", 10, true);
        console.clickCell("checkout/inventory");
        auto* chart = console.find<ui::TimeChart>("callsChart");
        const auto everyReadout = [chart] {
            QString all;
            for (std::int64_t second = chart->axis().stretch.first; second < chart->axis().stretch.end; ++second) {
                QMouseEvent hover{QEvent::MouseMove, {chart->axis().xOf(second) + 1, 40},
                                  QPointF{},         Qt::NoButton,
                                  Qt::NoButton,      Qt::NoModifier};
                QApplication::sendEvent(chart, &hover);
                all += chart->accessibleDescription() + "\n";
            }
            return all;
        };
        EVENTUALLY_CONTAINS(everyReadout(), "failed: ");
        EVENTUALLY_CONTAINS(everyReadout(), "opened · one: 10 ");
        const QString last = chart->accessibleDescription();
        QTest::keyClick(chart, Qt::Key_Left);
        QVERIFY(chart->accessibleDescription() != last);
    }

private:
    using Column = Console::Column;
};

const bool overviewAdded = addSuite<OverviewTest>();

}  // namespace switchyard::test

#include "overview_test.moc"
