#include <switchyard/base/manual_clock.h>

#include <format>

#include "support/members.h"

namespace switchyard::test {
namespace {

constexpr const char* onInstance = R"("scope": "instance")";
constexpr const char* halfOnTrial = R"("weights": {"grey": 50, "production": 50}, "withdraw_when_worse": true)";

RestReply post(SampleService& shop, const std::string& id, const std::string& edit, const std::string& fields = {}) {
    return shop.send("POST", "/v1/changes",
                     std::format(R"({{"id": "{}", "reason": "r", "edits": [{{{}}}]{}{}}})", id, edit,
                                 fields.empty() ? "" : ", ", fields));
}

constexpr const char* degradeInventory = R"("op": "set", "kind": "degrade", "target": "inventory")";
constexpr const char* exemptInventory = R"("op": "exempt", "kind": "degrade", "target": "inventory")";
constexpr const char* liftInventory = R"("op": "lift", "kind": "degrade", "target": "inventory")";

QString greyShareOn(SampleService& shop) { return shop.get("/v1/routes").at("/routes/0/groups/2/weights/grey"); }

/// For a wait: sends a few calls, of which those on grey are answered 4xx.
QString greyShareAfterBadCalls(SampleService& shop) {
    const Route route = shop.service->route("payments", "calls");
    for (int index = 0; index < 20; ++index) {
        std::ignore = route.call({}, [](Call& call) {
            if (call.pool() == "grey") {
                call.ignore();
            }
        });
    }
    return greyShareOn(shop);
}

}  // namespace

class ScopesTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { etcd_ = std::make_unique<Etcd>(); }
    void cleanupTestCase() { etcd_.reset(); }

    void anInstanceThatStartsAfterAChangeServesNoCallWithoutIt() {
        Members fleet{etcd_->freshFleet(), 1};
        for (int round = 0; round < 10; ++round) {
            const bool degrades = round % 2 == 0;
            QCOMPARE(post(fleet[0], std::to_string(round), degrades ? degradeInventory : liftInventory).at("/scope"),
                     "service");
            QCOMPARE(static_cast<bool>(fleet.add().service->guard("inventory").tryEnter()), !degrades);
            fleet.all.pop_back();
        }
    }

    void theWatchAloneBringsAChange() {
        ClusterConfig config = etcd_->freshFleet();
        config.etcd.value().checkEvery = 10min;
        Members fleet{config, 3};
        for (std::size_t round = 0; round < 6; ++round) {
            QCOMPARE(
                post(fleet[round % 3], std::to_string(round), round % 2 == 0 ? degradeInventory : liftInventory).status,
                200);
            EVENTUALLY_COMPARE(fleet.degraded("inventory"), round % 2 == 0 ? "111" : "000");
        }
    }

    void anyAgentKnowsAnothersChangeByItsIdAndCanUndoIt() {
        Members fleet{etcd_->freshFleet(), 2};
        QCOMPARE(post(fleet[0], "x", degradeInventory, R"("instance": "shop-1")").at("/repeated"), "false");
        QCOMPARE(post(fleet[1], "x", degradeInventory, R"("instance": "shop-2")").at("/repeated"), "true");
        QCOMPARE(fleet.degraded("inventory"), "11");
        QCOMPARE(post(fleet[1], "x", liftInventory).at("/code"), "id_reused");
        QCOMPARE(fleet[1].send("POST", "/v1/changes", R"({"id": "y", "reason": "r", "undo": "x"})").status, 200);
        const RestReply audit = fleet[0].get("/v1/audit");
        QCOMPARE(audit.at("/changes/0/undoes") + audit.at("/changes/1/author") + audit.at("/changes/1/scope"),
                 "xannservice");
        QCOMPARE(fleet.degraded("inventory"), "00");
        QCOMPARE(fleet[0].get("/v1/audit?scope=instance").at("/changes"), "[]");
    }

    void ofChangesThatRaceOnOneRevisionOneWinsAndOthersAllLand() {
        Members fleet{etcd_->freshFleet(), 4};
        std::atomic<int> won = 0;
        std::atomic<int> landed = 0;
        race(4, [&](int index) {
            SampleService& shop = fleet[static_cast<std::size_t>(index)];
            won += shop.set("degrade/inventory", R"("expect": null)") == 200 ? 1 : 0;
            for (int step = 0; step < 5; ++step) {
                landed +=
                    shop.set(std::format("customer/payments/{}-{}", index, step), R"("group": "staff")") == 200 ? 1 : 0;
            }
        });
        QCOMPARE(won.load(), 1);
        QCOMPARE(landed.load(), 20);
        QCOMPARE(fleet.add().get("/v1/overrides").body.at("overrides").as_array().size(), 21U);
    }

    void anInstancesOverrideWinsUntilItIsLifted() {
        Members fleet{etcd_->freshFleet(), 2};
        QCOMPARE(fleet[0].set("route/payments/everyone",
                              R"("weights": {"grey": 10, "production": 90}, "scope": "instance")"),
                 200);
        const RestReply later = fleet[0].send("PUT", "/v1/overrides/route/payments/everyone",
                                              R"({"weights": {"grey": 30, "production": 70}, "reason": "r"})");
        QCOMPARE(later.at("/masked"), "true");
        EVENTUALLY_COMPARE(greyShareOn(fleet[1]), "30");
        fleet[0].restart();
        QCOMPARE(greyShareOn(fleet[0]), "10");
        QCOMPARE(fleet[0].get("/v1/overrides").at("/masked/0/value/weights/grey"), "30");
        QCOMPARE(fleet[0].send("DELETE", "/v1/overrides/route/payments/everyone", R"({"scope": "instance"})").status,
                 200);
        QCOMPARE(greyShareOn(fleet[0]), "30");
    }

    void anExemptionReturnsOneInstanceToItsFile() {
        Members fleet{etcd_->freshFleet(), 2};
        QCOMPARE(post(fleet[1], "1", degradeInventory).status, 200);
        QCOMPARE(post(fleet[0], "2", exemptInventory).status, 422);
        QCOMPARE(post(fleet[0], "2", exemptInventory, onInstance).status, 200);
        fleet[0].restart();
        QCOMPARE(fleet.degraded("inventory"), "01");
        QCOMPARE(post(fleet[0], "3", liftInventory, onInstance).status, 200);
        QCOMPARE(fleet.degraded("inventory"), "11");
    }

    void withoutEtcdThereIsNoServiceScope() {
        SampleService shop;
        QCOMPARE(post(shop, "1", degradeInventory, R"("scope": "service")").at("/code"), "no_cluster");
        QCOMPARE(post(shop, "1", exemptInventory).status, 422);
        QCOMPARE(shop.get("/v1/audit?scope=service").status, 400);
        QCOMPARE(shop.get("/v1/peers").at("/peers"), "[]");
    }

    void anExpiryIsRecordedOnce() {
        const auto clock = std::make_shared<ManualClock>();
        Members fleet{etcd_->freshFleet(), 0};
        fleet.add({}, clock);
        fleet.add({}, clock);
        QCOMPARE(fleet[0].set("degrade/inventory", R"("ttl": "1m")"), 200);
        EVENTUALLY_COMPARE(fleet.degraded("inventory"), "11");
        clock->advance(61s);
        EVENTUALLY_COMPARE(fleet.degraded("inventory"), "00");
        EVENTUALLY_COMPARE(fleet[1].get("/v1/audit").at("/changes/0/reason"), "expired");
        QCOMPARE(fleet[0].get("/v1/audit").body.at("changes").as_array().size(), 2U);
    }

    void agentsAreListedWhileTheyRunAndAgainAfterTheirLeaseIsLost() {
        Members fleet{etcd_->freshFleet(), 1};
        fleet.add([](SampleService& shop) {
            shop.config.service = "other";
            shop.config.cluster.etcd.value().advertise = "pod-7.example";
        });
        const auto listed = [&] { return fleet[0].get("/v1/peers").at("/peers/1/url"); };
        const QString advertised = QString{"http://pod-7.example:%1"}.arg(portOf(fleet[1].url));
        EVENTUALLY_COMPARE(listed(), advertised);
        const QString agents = toQString(fleet.cluster.etcd.value().prefix) + "/agents/";
        const QStringList leases = etcd_->control({"lease", "list"}).split('\n').mid(1);
        QVERIFY(leases.size() >= 2);
        for (const QString& lease : leases) {
            std::ignore = runProgram("etcdctl", {"--endpoints", toQString(etcd_->urls()[0]), "lease", "revoke", lease});
        }
        EVENTUALLY_COMPARE(etcd_->control({"get", "--prefix", "--keys-only", agents}).count(agents), 2);
        fleet[1].service.reset();
        EVENTUALLY_COMPARE(listed(), "");
    }

    void oneVerdictWithdrawsTheReleaseForEveryCaller() {
        Members fleet{etcd_->freshFleet(), 2};
        fleet.add([](SampleService& shop) { shop.config.service = "other"; });
        const std::string edit =
            std::format(R"("op": "set", "kind": "route", "target": "payments/everyone", {})", halfOnTrial);
        QCOMPARE(post(fleet[0], "release", edit).status, 200);
        QCOMPARE(post(fleet[2], "release", edit).status, 200);
        const QString trials = toQString(fleet.cluster.etcd.value().prefix) + "/trials/";
        EVENTUALLY_CONTAINS(etcd_->control({"get", "--prefix", "-w", "fields", trials}), "\"Version\" : 3");
        EVENTUALLY_COMPARE(greyShareAfterBadCalls(fleet[1]), "");
        EVENTUALLY_COMPARE(greyShareOn(fleet[0]) + greyShareOn(fleet[2]) + greyShareOn(fleet.add()), "");
        VERIFY_CONTAINS(fleet[2].get("/v1/audit").at("/changes/0/reason"), "on shop-2, 100% of");
        QCOMPARE(fleet[1].get("/v1/audit?scope=instance").at("/changes"), "[]");
    }

    void withEtcdAwayAnInstanceWithdrawsForItselfAndTellsTheRestLater() {
        Etcd alone{1};
        Members fleet{alone.freshFleet(), 2};
        QCOMPARE(fleet[0].set("route/payments/everyone", halfOnTrial), 200);
        const QString trials = toQString(fleet.cluster.etcd.value().prefix) + "/trials/";
        EVENTUALLY_CONTAINS(alone.control({"get", "--prefix", "-w", "fields", trials}), "\"Version\" : 2");
        alone.killAll();
        EVENTUALLY_COMPARE(greyShareAfterBadCalls(fleet[0]), "");
        QCOMPARE(fleet[0].get("/v1/audit?scope=instance").at("/changes/0/author"), "switchyard");
        QVERIFY(!greyShareOn(fleet[1]).isEmpty());
        alone.startAll();
        EVENTUALLY_COMPARE(greyShareOn(fleet[1]), "");
    }

private:
    std::unique_ptr<Etcd> etcd_;
};

const bool scopesAdded = addSuite<ScopesTest>();

}  // namespace switchyard::test

#include "scopes_test.moc"
