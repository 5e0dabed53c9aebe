#include "e2e/demo.h"
#include "support/console/console.h"
#include "ui/models/events_model.h"

#include <QApplication>

namespace switchyard::test {

/// The two stories of the operator's guide. With SWITCHYARD_PICTURES, it saves their pictures in that folder.
class GuideTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        demo_ = std::make_unique<Demo>(QStringList{"--no-story", "--no-console"});
        console_ = std::make_unique<Console>();
        qputenv("SWITCHYARD_TOKEN", demo_->token().c_str());
        console_->book.giveUsualVariableTo(demo_->folder.filePath("demo.yaml"));
        console_->book.use(fleet::loadEnvironment(demo_->folder.filePath("demo.yaml")));
        qunsetenv("SWITCHYARD_TOKEN");
        EVENTUALLY_CONTAINS(console_->text("status"), "14 of 14 agents answering");
        letChartsFill(45s);
    }

    void cleanup() {
        console_.reset();
        demo_.reset();
    }

    void anIncidentIsFoundContainedAndLookedBackOn() {
        demo_->command("fault inventory hang");
        EVENTUALLY_CONTAINS(console_->text("headline"), "Likely origin: inventory.");
        EVENTUALLY_CONTAINS(console_->text("headline"), "contain it: 3.");
        letChartsFill(12s);
        picture("overview");
        console_->click("pageTopology");
        VERIFY_CONTAINS(console_->description("graph"), "inventory: Origin");
        picture("topology");

        console_->click("originShow");
        console_->clickCell("orders/warehouse");
        console_->click("tabPatterns");
        picture("patterns");
        console_->click("tabActivity");
        console_->clickCell("catalog/inventory");
        console_->clickCell("orders/inventory", Console::Column::Name, Qt::ControlModifier);
        console_->click("degrade");
        console_->type("reason", "inventory hangs");
        picture("change");
        QCOMPARE(console_->applyAndClose("inventory hangs"), "Done: in force on 4 of 4 instances.");
        console_->clickCell("storefront/flash-sale");
        console_->click("editPolicy");
        console_->type("set:limit.rate", "10/s");
        QCOMPARE(console_->text("total:limit.rate"), "10/s × 2 = 20/s");
        picture("policy");
        console_->click("reviewPolicy");
        VERIFY_CONTAINS(console_->applyAndClose("fewer sales without stock checks"), "Done");
        letChartsFill(8s);

        demo_->command("fault inventory none");
        console_->click("pageOverrides");
        EVENTUALLY_COMPARE(console_->rows("overrides").count("|2 of 2|"), 3);
        console_->clickRow("overrides", "catalog|");
        console_->clickRow("overrides", "storefront|", 1, Qt::ShiftModifier);
        picture("overrides", 260);
        console_->click("liftOverride");
        QCOMPARE(console_->applyAndClose("inventory is back"), "Done: in force on 6 of 6 instances.");
        console_->click("pageOverview");
        EVENTUALLY_CONTAINS(console_->text("headline"), "No resource is failing");
        letChartsFill(10s);

        console_->choose("light");
        console_->click("pageEvents");
        console_->type("filter", "catalog opened row");
        console_->clickRow("events", "catalog-1", ui::EventsModel::Time);
        EVENTUALLY_CONTAINS(console_->text("headline"), "Likely origin: inventory.");
        QCOMPARE(console_->text("detailTitle"), "catalog › inventory");
        picture("past");
    }

    void aBadReleaseIsJudgedAndWithdrawn() {
        demo_->command("load 500");
        console_->click("pageTraffic");
        console_->chooseGroup("everyone");
        console_->click("ramp20");
        console_->click("withdraw");
        console_->click("review");
        QCOMPARE(console_->applyAndClose("payments 2.4"), "Done: in force on 2 of 2 instances.");
        letChartsFill(35s);
        demo_->command("fault payments-grey slow");

        QTRY_VERIFY2_WITH_TIMEOUT(console_->text("verdict").contains("worse on"), qPrintable(console_->text("verdict")),
                                  120'000);
        letChartsFill(12s);
        picture("traffic");

        QTRY_VERIFY2_WITH_TIMEOUT(
            !console_->find<QWidget>("flows")->accessibleDescription().contains("everyone to grey: set 20") &&
                console_->text("routeFacts").contains("the same on 2 of 2"),
            qPrintable(console_->text("routeFacts")), 120'000);
        console_->click("pageOverview");
        QTRY_VERIFY2_WITH_TIMEOUT(
            console_->text("headline").contains("grey is worse than production for the group small-merchants"),
            qPrintable(console_->text("headline")), 120'000);
        console_->click("headlineShow");
        console_->click("backToStable");
        VERIFY_CONTAINS(console_->applyAndClose("grey is slow"), "Done");
        const auto after = demo_->shopUntil("checkout/basic paid-by=payments-production-1", 20);
        QCOMPARE(after["checkout/basic paid-by=payments-grey"] + after["checkout/plus paid-by=payments-grey"], 0);
        console_->click("pageEvents");
        EVENTUALLY_CONTAINS(console_->rows("events"), "Release is worse");
        picture("events", 420);
    }

private:
    void letChartsFill(std::chrono::milliseconds time) const {
        if (!pictures_.isEmpty()) {
            QTest::qWait(static_cast<int>(time.count()));
        }
    }

    /// Of the open dialog, or else of the window down to that height.
    void picture(const QString& name, int height = QWIDGETSIZE_MAX) {
        letChartsFill(300ms);
        QWidget* subject = console_->hasDialog() ? QApplication::activeModalWidget() : &console_->window;
        const QPixmap picture = subject->grab({0, 0, subject->width(), std::min(height, subject->height())});
        QVERIFY(picture.save((pictures_.isEmpty() ? console_->folder : pictures_) + "/" + name + ".png"));
    }

    QString pictures_ = qEnvironmentVariable("SWITCHYARD_PICTURES");
    std::unique_ptr<Demo> demo_;
    std::unique_ptr<Console> console_;
};

const bool guideAdded = addSuite<GuideTest>();

}  // namespace switchyard::test

#include "guide_test.moc"
