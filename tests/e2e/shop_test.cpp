#include "e2e/demo.h"
#include "support/console/console.h"
#include "ui/charts/flow_diagram.h"
#include "ui/theme/format.h"

namespace switchyard::test {

/// The real window, against the processes of the demo's shop.
class ShopTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        demo_ = std::make_unique<Demo>(QStringList{"--no-story", "--no-console", "--rate", "150"});
        console_ = std::make_unique<Console>();
        for (const QString& url : demo_->agents()) {
            console_->watch(url.toStdString(), demo_->token());
        }
        EVENTUALLY_CONTAINS(console_->text("status"), "14 of 14 agents answering");
    }

    void cleanup() {
        console_.reset();
        demo_.reset();
    }

    void aFaultOpensABreakerOnScreenAndItClosesAfterRecovery() {
        console_->clickCell("orders/inventory");
        QCOMPARE(console_->cell("orders/inventory"), "Closed");
        demo_->command("fault inventory hang");
        EVENTUALLY_COMPARE(console_->find<QWidget>("stateDiagram")->accessibleDescription(),
                           "0 closed, 2 open, 0 half-open");
        QCOMPARE(console_->cell("orders/inventory"), "Open");
        VERIFY_CONTAINS(console_->text("why"), "timed out (limit");
        VERIFY_CONTAINS(console_->text("why"), "Serving the fallback. Next probe in");
        EVENTUALLY_COMPARE(console_->text("openBreakers"), "3");
        QCOMPARE(console_->cell("storefront/product/details"), "Closed");

        demo_->command("fault inventory none");
        EVENTUALLY_COMPARE(console_->cell("orders/inventory"), "Closed");
        VERIFY_CONTAINS(console_->text("why"), "3 of 3 probes succeeded");
        EVENTUALLY_COMPARE(console_->text("openBreakers"), "0");
    }

    void ordersAreCancelledWhileTheWarehouseIsDownAndItHearsOfEachLater() {
        demo_->command("kill inventory");
        const auto during = demo_->shopUntil("cancel status=202", 20);
        QCOMPARE(during["cancel status=202"], during["cancel sent"]);
        console_->clickCell("orders/warehouse");
        EVENTUALLY_CONTAINS(console_->text("why"), "Messages wait in the outbox");
        demo_->command("restart inventory");
        const auto delivered = "Delivered: " + sent("cancel");
        EVENTUALLY_CONTAINS(console_->find<QWidget>("patterns")->accessibleDescription(), delivered);
    }

    void aServiceWithNoLibraryIsProtectedAndSteeredThroughItsGateway() {
        QCOMPARE(demo_->shopUntil("track parcel=live", 10)["track parcel=fallback"], 0);
        EVENTUALLY_COMPARE(console_->cell("shipping/track", Column::Total), sent("track"));
        console_->clickCell("shipping/track", Column::Degrade);
        QCOMPARE(console_->applyAndClose("carrier is down"), "Done: in force on 1 of 1 instance.");
        QCOMPARE(demo_->shopUntil("track parcel=fallback", 10)["track parcel=live"], 0);
        console_->clickCell("shipping/track", Column::Degrade);
        VERIFY_CONTAINS(console_->applyAndClose("it is back"), "Done");

        demo_->command("kill shipping");
        const auto during = demo_->shopUntil("track parcel=fallback", 15);
        QCOMPARE(during["track status=200"], during["track sent"]);
        EVENTUALLY_COMPARE(console_->cell("shipping/track"), "Open");
        demo_->command("restart shipping");
        QCOMPARE_GE(demo_->shopUntil("track parcel=live", 10)["track parcel=live"], 10);
        EVENTUALLY_COMPARE(console_->cell("shipping/track"), "Closed");
    }

    void theSwitchMakesTheServiceAnswerFromItsFallbackAlsoAfterItIsKilled() {
        QCOMPARE(demo_->shopUntil("product reviews=live", 30)["product reviews=fallback"], 0);
        EVENTUALLY_COMPARE(console_->cell("storefront/product/reviews", Column::Total), sent("product"));
        console_->clickCell("storefront/product/reviews", Column::Degrade);
        QCOMPARE(console_->text("effects"),
                 "The page shows no reviews. It has a fallback, which will answer every call.");
        QCOMPARE(console_->apply("flash sale"), "Done: in force on 2 of 2 instances.");
        QCOMPARE(console_->rows("targets"),
                 "storefront-1|serving|degraded|Applied\nstorefront-2|serving|degraded|Applied");
        console_->click("close");
        QCOMPARE(demo_->shopUntil("product reviews=fallback", 30)["product reviews=live"], 0);

        demo_->command("kill storefront");
        EVENTUALLY_COMPARE(console_->cell("storefront/product/reviews"), "No data");
        demo_->command("restart storefront");
        const auto after = demo_->shopUntil("product reviews=fallback", 30);
        QCOMPARE(after["product reviews=live"], 0);
        QCOMPARE(after["product details=live"], after["product sent"]);
        EVENTUALLY_CONTAINS(console_->text("status"), "14 of 14");
        QCOMPARE(console_->cell("storefront/product/reviews", Column::Degrade), "on");

        console_->clickCell("storefront/product/reviews", Column::Degrade);
        QCOMPARE(console_->apply("the sale is over"), "Done: in force on 2 of 2 instances.");
        QCOMPARE(demo_->shopUntil("product reviews=live", 30)["product reviews=fallback"], 0);
    }

    void movingAGroupToGreyMovesItsRequestsAlsoAfterItsCallerIsKilled() {
        const auto paidBy = [](const QMap<QString, qint64>& counts, const QString& tier, const QString& pool) {
            const QString key = QString{"checkout/%1 paid-by=payments-%2"}.arg(tier, pool);
            return counts[key] + counts[key + "-1"] + counts[key + "-2"];
        };
        QCOMPARE(paidBy(demo_->shopUntil("checkout/plus paid-by=payments-production-1", 10), "plus", "grey"), 0);
        console_->click("pageTraffic");
        console_->chooseGroup("everyone");
        console_->click("ramp100");
        console_->click("review");
        VERIFY_CONTAINS(console_->rows("targets"), "checkout-2|production 100%|grey 100%");
        QCOMPARE(console_->apply("try the release"), "Done: in force on 2 of 2 instances.");
        console_->click("close");
        for (const bool killed : {false, true}) {
            if (killed) {
                demo_->command("restart checkout");
            }
            const auto moved = demo_->shopUntil("checkout/plus paid-by=payments-grey", 30);
            QCOMPARE(paidBy(moved, "plus", "production"), 0);
            QCOMPARE(paidBy(moved, "vip", "grey"), 0);
        }
        EVENTUALLY_CONTAINS(console_->text("routeFacts"), "the same on 2 of 2");
        VERIFY_CONTAINS(console_->find<ui::FlowDiagram>()->accessibleDescription(), "everyone to grey");

        console_->click("backToStable");
        QCOMPARE(console_->apply("grey is worse"), "Done: in force on 2 of 2 instances.");
        const auto back = demo_->shopUntil("checkout/staff paid-by=payments-staging", 10);
        QCOMPARE(paidBy(back, "plus", "grey") + paidBy(back, "basic", "grey") + paidBy(back, "trial", "grey"), 0);
        QCOMPARE_GT(paidBy(back, "plus", "production"), 0);
    }

    void totalsOnScreenEqualTheLoadGeneratorsOwnCount() {
        demo_->command("fault inventory fail");
        demo_->command("load 700");
        QTRY_VERIFY_WITH_TIMEOUT(demo_->counts()["flash-sale status=429"] > 10, patience);
        demo_->pauseLoad();
        EVENTUALLY_COMPARE(console_->cell("storefront/product", Column::Total), sent("product"));
        EVENTUALLY_COMPARE(console_->cell("checkout/checkout", Column::Total), sent("checkout"));
        EVENTUALLY_COMPARE(console_->cell("storefront/flash-sale", Column::Total), sent("flash-sale"));

        const auto counts = demo_->counts();
        console_->clickCell("storefront/flash-sale");
        EVENTUALLY_COMPARE(console_->text("totals"),
                           QString{"Since the start: %1 ok, %2 rate limited."}.arg(
                               shown(counts["flash-sale status=200"]), shown(counts["flash-sale status=429"])));
        const auto inChart = [&] {
            Counts sum;
            for (const fleet::Sample& second :
                 console_->fleet.snapshot()->find({"storefront", "product"})->activity.samples) {
                sum += second.counts;
            }
            return ui::formatCount(sum.attempts());
        };
        EVENTUALLY_COMPARE(inChart(), sent("product"));
    }

private:
    using Column = Console::Column;

    static QString shown(qint64 count) { return ui::formatCount(static_cast<std::uint64_t>(count)); }
    [[nodiscard]] QString sent(const QString& page) const { return shown(demo_->counts()[page + " sent"]); }

    std::unique_ptr<Demo> demo_;
    std::unique_ptr<Console> console_;
};

const bool shopAdded = addSuite<ShopTest>();

}  // namespace switchyard::test

#include "shop_test.moc"
