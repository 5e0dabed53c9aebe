#include "support/console/console.h"
#include "support/sample_service.h"

#include <QLabel>
#include <QPushButton>
#include <QTextDocumentFragment>
#include <QTreeView>

namespace switchyard::test {

class SteeringTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        one_ = std::make_unique<SampleService>("one");
        two_ = std::make_unique<SampleService>("two");
        console_ = std::make_unique<Console>();
        console_->watch(one_->url, one_->token);
        console_->watch(two_->url, two_->token);
        EVENTUALLY_COMPARE(console_->cell("checkout/inventory", Column::Instances), "2 of 2");
    }

    void cleanup() {
        console_.reset();
        one_.reset();
        two_.reset();
    }

    void nothingIsSentWithoutAReasonOrAfterCancel() {
        console_->clickCell("checkout/payments", Column::Degrade);
        QVERIFY(!console_->hasDialog());
        console_->clickCell("checkout/inventory", Column::Degrade);
        VERIFY_CONTAINS(console_->text("warnings"), "whether it has a fallback is not known");
        console_->type("reason", "  \n");
        QVERIFY(!console_->find<QPushButton>("apply")->isEnabled());
        console_->click("close");
        QVERIFY(!console_->hasDialog());
        QCOMPARE(one_->get("/v1/events").at("/events"), "[]");
    }

    void theKeyboardAloneFiltersAndDegradesForAWhile() {
        one_->service->guard("product/reviews").tryEnter().succeed();
        EVENTUALLY_COMPARE(console_->cell("checkout/product/reviews", Column::Total), "1");
        console_->type("filter", "REVI");
        QCOMPARE(console_->cell("checkout/inventory"), "");
        QTest::keyClick(console_->find<QTreeView>("resources"), Qt::Key_Space);
        VERIFY_CONTAINS(console_->text("warnings"), "has no fallback");
        QTest::keyClick(console_->find<QWidget>("expiry"), Qt::Key_Down);
        VERIFY_CONTAINS(console_->apply("sale"), "Done");
        QVERIFY(!two_->get("/v1/overrides").at("/overrides/0/expires_at").isEmpty());
        EVENTUALLY_CONTAINS(console_->window.findChild<QLabel*>("why")->text(), "“sale”, for 14 min more");
    }

    void aChangeThatMissedAnInstanceNamesItAndCanBeSentAgain() {
        two_->service.reset();
        EVENTUALLY_CONTAINS(console_->text("status"), "connection refused");
        console_->clickCell("checkout/inventory", Column::Degrade);
        VERIFY_CONTAINS(console_->rows("targets"),
                        "two|serving (last seen)|degraded|Likely to fail: connection refused");
        QCOMPARE(console_->apply("outage"), "Not done: in force on 1 of 2 instances.\ntwo: connection refused");
        two_->restart();
        EVENTUALLY_COMPARE(console_->cell("checkout/inventory", Column::Instances), "1 of 2");
        EVENTUALLY_COMPARE(console_->cell("checkout/inventory", Column::Degrade), "partly on");
        console_->click("apply");
        EVENTUALLY_COMPARE(console_->text("summary"), "Done: in force on 2 of 2 instances.");
        QVERIFY(two_->service->guard("inventory").degraded());
    }

    void aChangeThatCannotBeStoredCanBeAppliedInMemoryAndIsMarkedSo() {
        two_->breakStore(true);
        console_->clickCell("checkout/inventory", Column::Degrade);
        QCOMPARE(console_->text("inMemory"), "");
        VERIFY_CONTAINS(console_->apply("outage"), "two: the change could not be stored: disk is full");
        console_->click("inMemory");
        EVENTUALLY_CONTAINS(console_->text("summary"),
                            "Done: in force on 2 of 2 instances.\nOn 1 it is in memory only");
        console_->click("close");
        EVENTUALLY_CONTAINS(console_->text("alarms"), "would lose 1 change held in memory only");
        two_->breakStore(false);
        EVENTUALLY_COMPARE(console_->text("alarms"), "");
    }

    void theLaterOfTwoOperatorsIsTold() {
        console_->click("pageTraffic");
        console_->click("ramp20");
        console_->click("review");
        QCOMPARE(two_->send("PUT", "/v1/overrides/route/payments/everyone",
                            R"({"reason": "grey is sick", "weights": {"production": 100}})")
                     .status,
                 200);
        const QString summary = console_->apply("ramp");
        VERIFY_CONTAINS(summary, "Not done: in force on 1 of 2");
        VERIFY_CONTAINS(summary, "grey is sick");
        QCOMPARE(console_->text("apply"), "");
        console_->click("close");
        EVENTUALLY_CONTAINS(console_->text("routeFacts"), "everyone differs on two");
    }

    void aPinnedGroupMovesOnlyWhenTheOperatorSaysSoAndReturnsToTheFile() {
        console_->click("pageTraffic");
        console_->chooseGroup("vip");
        console_->type("share:staging", "0.5\n");
        console_->click("review");
        VERIFY_CONTAINS(console_->rows("targets"), "one|production 100%|production 99.5%, staging 0.5%");
        console_->type("reason", "r");
        QVERIFY(!console_->find<QPushButton>("apply")->isEnabled());
        console_->click("movePinned");
        VERIFY_CONTAINS(console_->apply("trial"), "Done");
        console_->click("close");
        EVENTUALLY_CONTAINS(console_->text("weightsOrigin"),
                            "The file says production 100%. Set by operator: “trial”.");
        EVENTUALLY_CONTAINS(console_->text("routeFacts"), "the same on 2 of 2");
        console_->click("lift");
        VERIFY_CONTAINS(console_->apply("over"), "Done");
        QCOMPARE(one_->get("/v1/overrides").at("/overrides"), "[]");
    }

    void aRampKeepsItsWithdrawalAndShowsTheVerdict() {
        console_->click("pageTraffic");
        console_->click("withdraw");
        console_->click("review");
        VERIFY_CONTAINS(console_->apply("watch it"), "Done");
        console_->click("close");
        EVENTUALLY_CONTAINS(console_->text("weightsOrigin"), "“watch it”");
        EVENTUALLY_CONTAINS(console_->text("routeFacts"), "the same on 2 of 2");
        VERIFY_CONTAINS(console_->text("verdict"), "grey for everyone: not enough data on 2 of 2");
        QCOMPARE(two_->get("/v1/overrides").at("/overrides/0/value/withdraw_when_worse"), "true");
        console_->click("ramp20");
        console_->click("review");
        QCOMPARE(console_->text("warnings"), "");
    }

    void restoringAFragmentSaysThatItsWholePageComesBack() {
        QCOMPARE(one_->send("PUT", "/v1/overrides/degrade/product", R"({"reason": "load"})").status, 200);
        EVENTUALLY_COMPARE(console_->cell("checkout/product/reviews"), "Degraded");
        console_->clickCell("checkout/product/reviews");
        VERIFY_CONTAINS(console_->text("why"), "Degraded with product by operator: “load”, on only 1 of 2 instances");
        console_->click("restore");
        VERIFY_CONTAINS(console_->text("warnings"), "degraded as part of product. That override will be lifted");
        VERIFY_CONTAINS(console_->apply("calm"), "Done");
        QCOMPARE(console_->rows("targets"), "one|degraded|serving|Applied\ntwo|serving|serving|Nothing to change");
        QVERIFY(!one_->service->guard("product/reviews").degraded());
    }

    void aRowThatAppearsUnderThePointerNeverTakesTheClick() {
        auto* table = console_->find<QTreeView>("resources");
        const QPoint onSwitch =
            table->visualRect(table->model()->index(0, Column::Degrade, table->model()->index(0, 0))).center();
        QTest::mousePress(table->viewport(), Qt::LeftButton, {}, onSwitch);
        one_->call("a-newcomer", 1);
        EVENTUALLY_COMPARE(console_->cell("checkout/a-newcomer"), "Unprotected");
        QTest::mouseRelease(table->viewport(), Qt::LeftButton, {}, onSwitch);
        QCOMPARE(console_->text("title"), "Degrade checkout › inventory");
    }

    void namesAndReasonsStayText() {
        const QString name = "<b>x & 订单";
        one_->call(name.toStdString(), 1);
        two_->call(name.toStdString(), 1);
        EVENTUALLY_COMPARE(console_->cell("checkout/" + name, Column::Total), "2");
        console_->clickCell("checkout/" + name, Column::Degrade);
        VERIFY_CONTAINS(console_->apply("<i>=1+1"), "Done");
        for (const QLabel* label : console_->window.findChildren<QLabel*>()) {
            QVERIFY(!label->text().contains('<') || label->textFormat() == Qt::PlainText);
        }
        console_->click("close");
        EVENTUALLY_CONTAINS(console_->text("why"), "“<i>=1+1”");
        const QModelIndex row = console_->find<QTreeView>("resources")->currentIndex().siblingAtColumn(Column::Name);
        QCOMPARE(QTextDocumentFragment::fromHtml(row.data(Qt::ToolTipRole).toString()).toPlainText(), name);
    }

private:
    using Column = Console::Column;

    std::unique_ptr<SampleService> one_;
    std::unique_ptr<SampleService> two_;
    std::unique_ptr<Console> console_;
};

const bool steeringAdded = addSuite<SteeringTest>();

}  // namespace switchyard::test

#include "steering_test.moc"
