#include "ctl/yardctl.h"
#include "support/members.h"

namespace switchyard::test {
namespace {

/// yardctl, given only the first of the members.
struct SteeredCluster {
    SteeredCluster(Etcd& etcd, int count) : shops{etcd.freshFleet(), count} {
        QTRY_VERIFY_WITH_TIMEOUT(!shops[0].get("/v1/peers").at("/peers/" + std::to_string(count - 1)).isEmpty(),
                                 patience);
    }

    Ran ran(const QString& line) {
        qputenv("SWITCHYARD_TOKEN", Members::token);
        Ran result = runYardctl("-y --agent " + toQString(shops[0].url) + " " + line);
        qunsetenv("SWITCHYARD_TOKEN");
        return result;
    }
    QString run(const QString& line) { return told(ran(line)); }

    Members shops;
};

}  // namespace

class CtlScopesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { etcd_ = std::make_unique<Etcd>(1); }
    void cleanupTestCase() { etcd_.reset(); }

    void aChangeIsStoredOnceForTheServiceAndCanBeUndone() {
        SteeredCluster fleet{*etcd_, 3};
        QCOMPARE(fleet.ran("degrade checkout inventory --dry-run").code, 0);
        QCOMPARE(fleet.shops.degraded("inventory"), "000");
        VERIFY_CONTAINS(fleet.run("degrade checkout inventory -r slow"),
                        "Done: stored for checkout, and in force on 3 of 3");
        QCOMPARE(fleet.shops.degraded("inventory"), "111");
        QCOMPARE(fleet.shops[2].get("/v1/audit").body.at("changes").as_array().size(), 1U);
        VERIFY_CONTAINS(fleet.run("overrides --no-discover"), "1 of 1");
        VERIFY_CONTAINS(fleet.run("events --audit").simplified(), "checkout 3 ann degrade inventory");
        QCOMPARE(fleet.ran("undo").code, 0);
        QCOMPARE(fleet.shops.degraded("inventory"), "000");
    }

    void namingAnInstanceLeavesTheServiceAlone() {
        SteeredCluster fleet{*etcd_, 3};
        VERIFY_CONTAINS(fleet.run("degrade checkout inventory -r r --instance shop-2 --scope service"), "[1] ");
        QCOMPARE(fleet.ran("degrade checkout inventory -r r --instance shop-2").code, 0);
        fleet.shops.add();
        QCOMPARE(fleet.shops.degraded("inventory"), "0100");
        QCOMPARE(fleet.ran("restore checkout inventory").code, 0);
        QCOMPARE(fleet.shops.degraded("inventory"), "0000");
        QCOMPARE(fleet.shops[0].get("/v1/audit").at("/changes"), "[]");
    }

    void aMaskIsNamedAndCanBeLifted() {
        SteeredCluster fleet{*etcd_, 2};
        QCOMPARE(fleet.ran("breaker checkout inventory closed -r r --instance shop-1").code, 0);
        const QString masked = fleet.run("breaker checkout inventory open -r r --id x");
        VERIFY_CONTAINS(masked, "[3] ");
        VERIFY_CONTAINS(masked, "Stored for checkout, but in force on only 1 of 2");
        VERIFY_CONTAINS(masked, "--id x --lift-masks");
        VERIFY_CONTAINS(fleet.run("overrides"), "[MASKED on shop-1]");
        QCOMPARE(fleet.ran("breaker checkout inventory open -r r --id x --lift-masks").code, 0);
        QVERIFY(!fleet.shops[0].service->guard("inventory").tryEnter());

        QCOMPARE(fleet.ran("breaker checkout inventory release --instance shop-1").code, 0);
        QVERIFY(fleet.shops[0].service->guard("inventory").tryEnter());
        QVERIFY(!fleet.shops[1].service->guard("inventory").tryEnter());
        QCOMPARE(fleet.ran("unmask checkout").code, 0);
        QVERIFY(!fleet.shops[0].service->guard("inventory").tryEnter());
    }

    void aPolicyForTheServiceTakesNothingFromAnInstancesOwn() {
        SteeredCluster fleet{*etcd_, 2};
        QCOMPARE(fleet.ran("policy checkout inventory timeout=77ms -r r --instance shop-1").code, 0);
        QCOMPARE(fleet.ran("policy checkout inventory limit.rate=5/s -r r").code, 3);
        QCOMPARE(fleet.shops[1].get("/v1/overrides").at("/overrides/0/value/policy"), R"({"limit":{"rate":"5/s"}})");
    }

    void withEtcdDownItSaysSoAndOffersEachInstance() {
        Etcd etcd{1};
        SteeredCluster fleet{etcd, 2};
        etcd.killAll();
        EVENTUALLY_CONTAINS(alarmsOf(fleet.shops[0]) + alarmsOf(fleet.shops[1]).replace("out_of_sync", "both"), "both");
        const QString refused = fleet.run("degrade checkout inventory -r r");
        VERIFY_CONTAINS(refused, "[1] ");
        VERIFY_CONTAINS(refused, "--scope instance");
        QCOMPARE(fleet.ran("degrade checkout inventory -r r --scope instance --id own").code, 0);
        QCOMPARE(fleet.shops.degraded("inventory"), "11");
        QCOMPARE(fleet.ran("events --audit").code, 3);
        QCOMPARE(fleet.ran("undo").code, 1);
        QCOMPARE(fleet.ran("undo own").code, 0);
        QCOMPARE(fleet.shops.degraded("inventory"), "00");
    }

    void restoringAgainAfterExemptionsLiftsTheServicesOverride() {
        SteeredCluster fleet{*etcd_, 2};
        QCOMPARE(fleet.ran("degrade checkout inventory -r r").code, 0);
        QCOMPARE(fleet.ran("restore checkout inventory --scope instance").code, 0);
        QCOMPARE(fleet.ran("restore checkout inventory").code, 0);
        fleet.shops.add();
        QCOMPARE(fleet.shops.degraded("inventory"), "000");
    }

    void anUndoTakesBackEveryPartOfACommand() {
        SteeredCluster fleet{*etcd_, 2};
        QCOMPARE(fleet.ran("degrade checkout inventory -r r --ttl 10m").code, 0);
        QCOMPARE(fleet.ran("restore checkout inventory --instance shop-1").code, 0);
        VERIFY_CONTAINS(fleet.run("status --problems"), "masked on shop-1");
        QVERIFY(!fleet.run("overrides").contains("never"));
        QCOMPARE(fleet.ran("restore checkout inventory").code, 0);
        QCOMPARE(fleet.shops.degraded("inventory"), "00");
        VERIFY_CONTAINS(fleet.run("undo"), "[0] ");
        QCOMPARE(fleet.shops.degraded("inventory"), "01");
    }

    void sendingBackTreatsEachScopeByItsOwnWeights() {
        SteeredCluster fleet{*etcd_, 1};
        const auto weights = [&](std::size_t shop) {
            return fleet.shops[shop].get("/v1/overrides").at("/overrides/0/value/weights");
        };
        QCOMPARE(fleet.ran("route payments everyone staging=50 grey=50 -r r --force").code, 0);
        QCOMPARE(fleet.ran("route payments everyone grey=100 -r r --force --instance shop-1").code, 0);
        QCOMPARE(fleet.ran("route payments --back -r r --force").code, 0);
        fleet.shops.add();
        QCOMPARE(weights(0), R"({"production":100})");
        QCOMPARE(weights(1), R"({"production":50,"staging":50})");
    }

    void anUndoOnOneInstanceKeepsTheExpiryAndYieldsToALaterChange() {
        SteeredCluster fleet{*etcd_, 2};
        QCOMPARE(fleet.ran("breaker checkout inventory open -r r --ttl 10m").code, 0);
        QCOMPARE(fleet.ran("breaker checkout inventory closed -r r --id x").code, 0);
        QCOMPARE(fleet.ran("undo x --instance shop-1").code, 0);
        QCOMPARE(fleet.shops[0].get("/v1/overrides").at("/overrides/0/value/state"), "open");
        QVERIFY(!fleet.shops[0].get("/v1/overrides").at("/overrides/0/expires_at").isEmpty());
        QCOMPARE(fleet.ran("breaker checkout inventory closed -r later").code, 3);
        VERIFY_CONTAINS(fleet.run("undo x --instance shop-2"), "another change has followed");
    }

    void anInstanceThatNeverReachedEtcdVouchesForNothing() {
        Etcd etcd{1};
        SteeredCluster fleet{etcd, 1};
        etcd.killAll();
        fleet.shops.all.clear();
        fleet.shops.add([](SampleService& shop) { shop.config.cluster.etcd.value().startWait = 100ms; });
        VERIFY_CONTAINS(fleet.run("restore checkout inventory --no-discover"),
                        "what is stored for the service is not known");
        const QString partly = fleet.run("degrade checkout inventory -r r --scope instance");
        VERIFY_CONTAINS(partly, "[3] ");
        VERIFY_CONTAINS(partly, "any other instances");
    }

private:
    std::unique_ptr<Etcd> etcd_;
};

const bool ctlScopesAdded = addSuite<CtlScopesTest>();

}  // namespace switchyard::test

#include "scopes_test.moc"
