#include "ctl/yardctl.h"

namespace switchyard::test {
namespace {

QString routeCommand(const QString& words) { return told(runYardctl("route payments " + words)); }

}  // namespace

class CtlRoutingTest : public QObject {
    Q_OBJECT

private slots:
    void aGroupIsAddedGivenACustomerTriedAndLifted() {
        CtlFleet fleet{2};
        VERIFY_CONTAINS(routeCommand("app grey=100 --prefix ua=App/ --cidr ip=10.0.0.0/8 -r trial -y"), "[0]");
        VERIFY_CONTAINS(routeCommand("app --customer \"a&b=订 单\" -r asked -y"), "[0]");
        VERIFY_CONTAINS(routeCommand("").simplified(), "payments app ip = 10.0.0.0/8; ua = App/* grey 100%");
        VERIFY_CONTAINS(routeCommand("--try ua=App/2 --try ip=10.1.1.1").simplified(),
                        "shop-1 app grey shop-2 app grey");
        QCOMPARE(jsonAt(runYardctl("route payments --json --try \"x-merchant-id=a&b=订 单\""), "/decisions/1/group"),
                 "app");
        QCOMPARE(parseConfig(runYardctl("export checkout").output.toStdString())
                     .policies.routes.at("payments")
                     .customers.size(),
                 1U);
        VERIFY_CONTAINS(routeCommand("app --lift -y"), "[0]");
        QCOMPARE(fleet[1].get("/v1/overrides").at("/overrides"), "[]");
        VERIFY_CONTAINS(told(runYardctl("undo -y")), "[0]");
        QCOMPARE(fleet[1].service->route("payments").decide({{"x-merchant-id", "a&b=订 单"}}).group, "app");
    }

    void theLastEndpointOfAPoolIsDrainedOnlyByForce() {
        CtlFleet fleet{1};
        VERIFY_CONTAINS(routeCommand("--drain http://127.0.0.1:9102 -r reboot -y"), "[0]");
        VERIFY_CONTAINS(routeCommand("").simplified(), "production http://127.0.0.1:9102 draining");
        VERIFY_CONTAINS(routeCommand("--drain http://127.0.0.1:9103 -r reboot -y"), "repeat this with --force");
        VERIFY_CONTAINS(routeCommand("--drain http://127.0.0.1:9103 -r reboot -y --force"), "[0]");
        QVERIFY(!fleet[0].service->route("payments").pick({{"x-tier", "vip"}}));
        VERIFY_CONTAINS(routeCommand("--drain http://127.0.0.1:9102 --lift -y"), "[0]");
        QCOMPARE(fleet[0].service->route("payments").pick({{"x-tier", "vip"}}).endpoint(), "http://127.0.0.1:9102");
    }

    void aRampThatDropsTheWithdrawalSaysSo() {
        CtlFleet fleet{1};
        VERIFY_CONTAINS(routeCommand("everyone grey=0.1 production=99.9 --withdraw-when-worse -r trial -y"), "[0]");
        QCOMPARE(fleet[0].get("/v1/overrides").at("/overrides/0/value/withdraw_when_worse"), "true");
        VERIFY_CONTAINS(routeCommand(""), "grey: not enough data on 1 of 1");
        VERIFY_CONTAINS(routeCommand("everyone grey=20 production=80 --dry-run"), "grey will no longer be withdrawn");
    }

    void halfARequestIsMisuse() {
        const CtlFleet fleet{1};
        for (const char* words : {"app --match a=b", "app grey=100 --match a", "app grey=100 --before vip",
                                  "--customer 1", "staff --customer 1 --lift", "staff --drain x://y",
                                  "everyone --withdraw-when-worse", "--try a=b", "--back --customer 1"}) {
            VERIFY_CONTAINS(routeCommand(QString{words} + " -r why -y"), "[2]");
        }
    }
};

const bool ctlRoutingAdded = addSuite<CtlRoutingTest>();

}  // namespace switchyard::test

#include "routing_test.moc"
