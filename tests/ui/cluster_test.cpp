#include <switchyard/fleet/analysis/patterns.h>
#include <switchyard/fleet/environments/peer_trust.h>

#include "support/console/console.h"
#include "support/members.h"
#include "support/wire.h"

#include <QComboBox>

namespace switchyard::test {
namespace {

constexpr const char* ownScope = R"("scope": "instance")";

/// The window, given only the first of the members.
struct WatchedCluster {
    WatchedCluster(const ClusterConfig& config, int count) : shops{config, count} {
        console.watch(shops[0].url, Members::token);
        await(count);
    }

    void await(int count) const {
        EVENTUALLY_COMPARE(console.cell("checkout/inventory", Console::Column::Instances),
                           QString{"%1 of %1"}.arg(count));
    }

    /// Opens the dialog that degrades or restores inventory.
    void toggle(const char* button = "degrade") const {
        console.click("pageOverview");
        console.clickCell("checkout/inventory");
        console.click(button);
    }

    [[nodiscard]] QString overrides() const {
        console.click("pageOverrides");
        return console.rows("overrides");
    }

    Members shops;
    Console console;
};

}  // namespace

class ClusterTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { etcd_ = std::make_unique<Etcd>(1); }
    void cleanupTestCase() { etcd_.reset(); }

    void findsTheFleetAndFollowsItAsItComesAndGoes() {
        WatchedCluster fleet{etcd_->freshFleet(), 2};
        fleet.toggle();
        VERIFY_CONTAINS(fleet.console.text("effects"), "also for instances that start later");
        QCOMPARE(fleet.console.applyAndClose("stock is slow"),
                 "Done: stored for checkout, and in force on 2 of 2 instances.");
        QCOMPARE(fleet.shops.degraded("inventory"), "11");

        fleet.shops.add();
        EVENTUALLY_CONTAINS(fleet.overrides(), "service: 3 of 3|ann");
        fleet.console.click("pageEvents");
        EVENTUALLY_COMPARE(fleet.console.rows("events").count("checkout|whole service|inventory|Change|ann"), 1);

        fleet.shops[1].service.reset();
        fleet.shops[0].service.reset();
        fleet.shops.add();
        fleet.console.click("pageAgents");
        EVENTUALLY_CONTAINS(fleet.console.rows("agents"), "etcd no longer lists it");
        EVENTUALLY_CONTAINS(fleet.console.rows("agents"), "shop-4");
        fleet.console.book.remove(toQString(fleet.shops[0].url));
        EVENTUALLY_COMPARE(fleet.console.fleet.snapshot()->agents.size(), 0U);
    }

    void undoesAChangeForTheService() {
        WatchedCluster fleet{etcd_->freshFleet(), 2};
        QCOMPARE(fleet.shops[1].set("degrade/inventory"), 200);
        EVENTUALLY_CONTAINS(fleet.overrides(), "service: 2 of 2");
        fleet.console.clickRow("overrides", "degrade inventory");
        QTRY_VERIFY_WITH_TIMEOUT(fleet.console.isEnabled("undo"), patience);
        fleet.console.click("undo");
        VERIFY_CONTAINS(fleet.console.applyAndClose("a slip"), "Done: stored for checkout");
        QCOMPARE(fleet.shops.degraded("inventory"), "00");
    }

    void withEtcdDownItActsOnEachInstanceAndLaterOffersToLiftTheMasks() {
        Etcd etcd{1};
        WatchedCluster fleet{etcd.freshFleet(), 2};
        const Console& console = fleet.console;
        QCOMPARE(fleet.shops[0].set("degrade/inventory"), 200);
        EVENTUALLY_CONTAINS(fleet.overrides(), "service: 2 of 2");
        etcd.killAll();
        EVENTUALLY_CONTAINS(console.text("alarms"), "alarms of 1 instance more");
        fleet.toggle("restore");
        VERIFY_CONTAINS(console.text("warnings"), "No instance of checkout reaches etcd");
        QCOMPARE(console.applyAndClose("stock is back"), "Done: in force on 2 of 2 instances.");
        QCOMPARE(fleet.shops.degraded("inventory"), "00");
        EVENTUALLY_CONTAINS(fleet.overrides(), "service: 0 of 2, masked on shop-1, shop-2");

        etcd.startAll();
        EVENTUALLY_COMPARE(console.text("alarms"), "");
        fleet.toggle();
        VERIFY_CONTAINS(console.text("warnings"), "“degrade inventory” is masked on shop-1, shop-2");
        VERIFY_CONTAINS(console.applyAndClose("slow again"), "Stored for checkout, but in force on only 0 of 2");
        QCOMPARE(fleet.shops.degraded("inventory"), "00");
        EVENTUALLY_CONTAINS(fleet.overrides(), "slow again");
        fleet.toggle();
        console.click("liftMasks");
        VERIFY_CONTAINS(console.applyAndClose("and I mean it"), "Done: stored for checkout, and in force on 2 of 2");
        QCOMPARE(fleet.shops.degraded("inventory"), "11");
        QTRY_VERIFY_WITH_TIMEOUT(!fleet.overrides().contains("own:"), patience);
    }

    void whenEtcdFailsDuringAChangeItOffersEachInstance() {
        Etcd etcd{1};
        WatchedCluster fleet{etcd.freshFleet(), 2};
        fleet.toggle();
        etcd.killAll();
        VERIFY_CONTAINS(fleet.console.apply("stock is slow"), "Not done: in force on 0 of 2");
        fleet.console.click("onInstances");
        QCOMPARE(fleet.console.applyAndClose("stock is slow"), "Done: in force on 2 of 2 instances.");
        QCOMPARE(fleet.shops.degraded("inventory"), "11");
    }

    void anOwnOverrideIsDriftWhichANewerOneOfTheServiceMends() {
        WatchedCluster fleet{etcd_->freshFleet(), 2};
        QCOMPARE(fleet.shops[1].set("breaker/inventory", std::string{R"("state": "open", )"} + ownScope), 200);
        EVENTUALLY_CONTAINS(fleet.console.text("drift"), "missing on shop-1");
        QCOMPARE(fleet.shops[0].set("breaker/inventory", R"("state": "closed")"), 200);
        EVENTUALLY_CONTAINS(fleet.console.text("drift"), "has not reached shop-2");
        fleet.console.click("mend");
        QCOMPARE(fleet.console.applyAndClose("as the service"), "Done: in force on 1 of 1 instance.");
        QCOMPARE(fleet.shops[1].get("/v1/overrides").at("/overrides/0/value/state"), "closed");
    }

    void anAgentThatTrustDoesNotCoverGetsNoRequest() {
        Members shops{etcd_->freshFleet(), 1};
        shops.add();
        const QString file = shops[0].folder.filePath("narrow.yaml");
        writeFile(file.toStdString(), "discover: 10.42.0.0/16\nagents: [" + shops[0].url + "]\n");
        Console console;
        fleet::EnvironmentFile environment = fleet::loadEnvironment(file);
        environment.agents.at(0).access.token = Members::token;
        console.book.use(environment);
        console.click("pageAgents");
        EVENTUALLY_CONTAINS(console.rows("agents"), "trust does not cover it");
        QVERIFY(!console.rows("agents").contains("shop-2"));
    }

    void trustCovers_data() {
        QTest::addColumn<QString>("seed");
        QTest::addColumn<QString>("found");
        QTest::addColumn<bool>("covered");
        const auto row = [](const char* seed, const char* found, bool covered) {
            QTest::addRow("%s: %s", seed, found) << seed << found << covered;
        };
        row("url: 'https://a:1', ca_file: ca.pem", "https://10.1.2.3:1", true);
        row("url: 'https://a:1', ca_file: ca.pem, allow_clear_text: true", "http://10.1.2.3:1", false);
        row("url: 'https://a:1', server_name: agents.example", "https://10.1.2.3:1", true);
        row("url: 'https://a.example:1'", "https://b.example:1", false);
        row("url: 'https://a.example:1', discover: '*.Example'", "https://b.example:1", true);
        row("url: 'https://a.example:1', discover: '*.example'", "https://badexample:1", false);
        row("url: 'https://a:1', ca_file: ca.pem, discover: [10.1.0.0/16]", "https://10.2.0.1:1", false);
        row("url: 'http://10.1.0.1:1', allow_clear_text: true", "http://10.1.0.2:1", false);
        row("url: 'http://10.1.0.1:1', discover: [10.1.0.0/16]", "http://10.1.0.2:1", true);
        row("url: 'http://10.1.0.1:1', discover: [10.1.0.0/16]", "http://10.1.0.2.example:1", false);
        row("url: 'http://10.1.0.1:1'", "http://127.0.0.1:1", false);
        row("url: 'http://localhost:1'", "http://127.0.0.1:2", true);
        row("url: 'http://localhost:1', socks5: '127.0.0.1:1080'", "http://127.0.0.1:2", false);
    }

    void trustCovers() {
        QFETCH(QString, seed);
        QFETCH(QString, found);
        const QTemporaryDir folder;
        writeFile(folder.filePath("e.yaml").toStdString(), "agents: [{" + seed.toStdString() + "}]\n");
        QTEST(fleet::isCovered(found, fleet::loadEnvironment(folder.filePath("e.yaml")).agents.at(0)), "covered");
    }

    void aPeerGetsTheTokenOfItsOwnServiceAndAStrangerNone() {
        const auto seed = [](const char* token, const char* service, const char* only = "") {
            return fleet::Seed{{.access = {"http://127.0.0.1:1", {}, token}, .service = only}, token, service};
        };
        const Peers peers{{{"b", "b-2", "1", "http://127.0.0.1:2"},
                           {"c", "c-1", "2", "http://127.0.0.1:3"},
                           {"a", "a-2", "3", "http://192.0.2.1:4"},
                           {"a", "a-3", "4", "file_sd:/etc/hosts"},
                           {"a", "a-1", "known", "http://127.0.0.1:5"}}};
        const auto tokens = [&](const std::vector<fleet::Seed>& seeds) {
            QStringList found;
            for (const auto& [url, member] : fleet::peersOf(seeds, peers, {"known"})) {
                found << url.right(1) + member.entry.access.token;
            }
            return found.join(' ');
        };
        QCOMPARE(tokens({seed("A", "a"), seed("B", "b")}), "2B 3A 4");
        QCOMPARE(tokens({seed("B", "b", "b")}), "2B");
    }

    void showsALimitAsTheServices() {
        Redis redis;
        ClusterConfig config = etcd_->freshFleet();
        config.redis = redis.config().redis;
        WatchedCluster fleet{config, 2};
        QCOMPARE(fleet.shops[0].set("policy/inventory", R"("policy": {"limit": {"rate": "300/s", "scope": "fleet"}})"),
                 200);
        const auto shown = [&] {
            const fleet::ResourceView* resource = fleet.console.fleet.snapshot()->find({"checkout", "inventory"});
            QString text;
            for (const fleet::PatternView& view : fleet::describePatterns(*resource)) {
                text += toQString(view.title + ": " + view.state + ". " + view.settings);
            }
            return text;
        };
        EVENTUALLY_CONTAINS(shown(), "Shared limit: leased from Redis. 300/s for the whole service.");
        redis.kill();
        EVENTUALLY_CONTAINS(shown(), "Shared limit: on fixed shares");
    }

private:
    std::unique_ptr<Etcd> etcd_;
};

const bool clusterAdded = addSuite<ClusterTest>();

}  // namespace switchyard::test

#include "cluster_test.moc"
