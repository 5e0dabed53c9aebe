#include <switchyard/net/http_server.h>

#include <format>

#include "support/members.h"

namespace switchyard::test {
namespace {

/// Passes requests on to one member. It never answers a watch, and does what it is told with commits.
class Meddler {
public:
    enum class Commits : std::uint8_t { Pass, LoseNextAnswer, LoseAnswerAndGoSilent, Silent };

    explicit Meddler(std::string member) : member_{std::move(member)} {}
    Meddler(const Meddler&) = delete;
    Meddler& operator=(const Meddler&) = delete;
    ~Meddler() { loop_.stop(); }

    [[nodiscard]] std::string url() const { return "http://127.0.0.1:" + std::to_string(server_.port()); }
    std::atomic<Commits> mode = Commits::Pass;

private:
    void pass(const std::shared_ptr<net::Exchange>& exchange, std::string body) {
        if (exchange->request().target == "/v3/watch") {
            watches_.push_back(exchange);
        } else if (mode != Commits::Silent) {
            const bool loses = body.contains("request_put") && mode != Commits::Pass;
            if (loses) {
                mode = mode == Commits::LoseNextAnswer ? Commits::Pass : Commits::Silent;
            }
            client_.send({.method = "POST", .url = member_ + exchange->request().target, .body = std::move(body)},
                         [exchange, loses](const net::Reply& reply) {
                             exchange->respond(loses || !reply ? net::Response{.status = 503}
                                                               : net::Response{reply->status, {}, reply->body});
                         });
        }
    }

    std::string member_;
    net::EventLoop loop_{"meddler"};
    net::HttpClient client_{loop_};
    std::vector<std::shared_ptr<net::Exchange>> watches_;
    net::HttpServer server_{loop_, {}, [this](const std::shared_ptr<net::Exchange>& exchange) {
                                exchange->readAll(1 << 20, std::bind_front(&Meddler::pass, this, exchange));
                            }};
};

/// Calls a resource of each instance from a thread, and counts the calls that do not succeed.
class Callers {
public:
    explicit Callers(const Members& fleet) {
        for (const auto& shop : fleet.all) {
            guards_.push_back(shop->service->guard("product/reviews"));
        }
        thread_ = std::jthread{[this](const std::stop_token& stop) {
            for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms)) {
                for (const Guard& guard : guards_) {
                    ++(guard.call([] { return 1; }) ? succeeded : failed);
                }
            }
        }};
    }

    std::atomic<int> succeeded = 0;
    std::atomic<int> failed = 0;

private:
    std::vector<Guard> guards_;
    std::jthread thread_;
};

RestReply place(SampleService& shop, const std::string& customer) {
    return shop.send("PUT", "/v1/overrides/customer/payments/" + customer,
                     std::format(R"({{"id": "{}", "reason": "r", "group": "staff"}})", customer));
}

/// The revision and every override, if all instances have the same and are in sync.
QString agreed(const Members& fleet) {
    std::set<QString> views;
    for (const auto& shop : fleet.all) {
        const RestReply reply = shop->get("/v1/overrides");
        views.insert(reply.at("/cluster/in_sync") + reply.at("/cluster/revision") + reply.at("/overrides"));
    }
    return views.size() == 1 && views.begin()->startsWith("true") ? *views.begin() : "";
}

}  // namespace

class OutagesTest : public QObject {
    Q_OBJECT

private slots:
    void noAcknowledgedChangeIsLostAndNoCallFails() {
        Etcd etcd;
        Members fleet{etcd.freshFleet(), 3};
        const Callers callers{fleet};
        std::vector<std::string> acknowledged;
        int sent = 0;
        const auto changeOnEach = [&] {
            const std::size_t before = acknowledged.size();
            for (const auto& shop : fleet.all) {
                if (const std::string customer = "c" + std::to_string(++sent); place(*shop, customer).status == 200) {
                    acknowledged.push_back(customer);
                }
            }
            return acknowledged.size() - before;
        };
        QCOMPARE(changeOnEach(), 3U);

        const std::size_t first = etcd.leader();
        etcd.kill(first);
        EVENTUALLY_COMPARE(changeOnEach(), 3U);

        etcd.kill((first + 1) % 3);
        QCOMPARE(changeOnEach(), 0U);
        EVENTUALLY_CONTAINS(alarmsOf(fleet[1]), "out_of_sync");
        etcd.startAll();
        EVENTUALLY_COMPARE(changeOnEach(), 3U);

        for (const std::size_t frozen : {(etcd.leader() + 1) % 3, etcd.leader()}) {
            etcd.freeze(frozen, true);
            EVENTUALLY_COMPARE(changeOnEach(), 3U);
            EVENTUALLY_CONTAINS(agreed(fleet), toQString(acknowledged.back() + "\""));
            etcd.freeze(frozen, false);
        }

        fleet.add();
        EVENTUALLY_CONTAINS(agreed(fleet), "true");
        const QString all = fleet[3].get("/v1/overrides").at("/overrides");
        for (const std::string& customer : acknowledged) {
            VERIFY_CONTAINS(all, "\"payments/" + customer + "\"");
        }
        QCOMPARE(callers.failed.load(), 0);
        QVERIFY(callers.succeeded > 100);
        EVENTUALLY_COMPARE(alarmsOf(fleet[0]) + alarmsOf(fleet[1]) + alarmsOf(fleet[2]), "");
    }

    void aStartGetsPastAFrozenMember() {
        Etcd etcd;
        Members fleet{etcd.freshFleet(), 1};
        QCOMPARE(fleet[0].set("degrade/inventory"), 200);
        const std::size_t frozen = (etcd.leader() + 1) % 3;
        etcd.freeze(frozen, true);
        // It begins at any of them, and so most likely meets the frozen one.
        fleet.cluster.etcd.value().endpoints = {etcd.urls()[frozen], etcd.urls()[frozen],
                                                etcd.urls()[(frozen + 1) % 3]};
        for (int count = 0; count < 3; ++count) {
            QVERIFY(fleet.add().service->guard("inventory").degraded());
        }
        EtcdConfig& hasty = fleet.cluster.etcd.value();
        hasty.endpoints = etcd.urls();
        hasty.startWait = hasty.timeout / 2;
        for (int count = 0; count < 6; ++count) {
            QVERIFY(fleet.add().service->guard("inventory").degraded());
        }
    }

    void withoutEtcdAStartUsesTheLastKnownSetOrIsRefused() {
        Etcd etcd{1};
        Members fleet{etcd.freshFleet(), 1};
        QCOMPARE(fleet[0].set("degrade/inventory"), 200);
        etcd.killAll();
        fleet[0].config.cluster.etcd.value().startWait = fleet.cluster.etcd.value().startWait = 300ms;
        fleet[0].restart();
        fleet.add();
        QCOMPARE(fleet.degraded("inventory"), "10");
        VERIFY_CONTAINS(alarmsOf(fleet[0]), "as it last knew them");
        VERIFY_CONTAINS(alarmsOf(fleet[1]), "WITHOUT ITS SERVICE'S OVERRIDES");
        VERIFY_CONTAINS(
            thrownBy([&] { fleet.add([](SampleService& shop) { shop.config.cluster.etcd.value().required = true; }); }),
            "cluster.etcd is required");

        QCOMPARE(place(fleet[0], "a").at("/code"), "etcd_unavailable");
        QCOMPARE(fleet[0].set("degrade/product", R"("scope": "instance")"), 200);
        etcd.startAll();
        EVENTUALLY_COMPARE(fleet.degraded("inventory"), "11");
        EVENTUALLY_COMPARE(alarmsOf(fleet[0]) + alarmsOf(fleet[1]), "");
        QCOMPARE(fleet.degraded("product/reviews"), "10");
    }

    void theFileOfFormatVersionOneStillOpensAndADamagedOneIsNamed() {
        Members fleet{{.etcd = EtcdConfig{.endpoints = {Port{}.url()}, .startWait = 0s}}, 0};
        const std::string sound = readFile(SOURCE_DIR "/tests/cluster/last_known_v1.json");
        for (const std::string& text : {sound, sound.substr(0, 100)}) {
            fleet.add([&](SampleService& shop) { writeFile(shop.agent.stateDir / "service-overrides.json", text); });
        }
        QCOMPARE(fleet.degraded("inventory"), "10");
        VERIFY_CONTAINS(alarmsOf(fleet[1]), "service-overrides.json cannot be used");
    }

    void aWatchResumesAfterARestartAndACompaction() {
        Etcd etcd;
        ClusterConfig config = etcd.freshFleet();
        config.etcd.value().endpoints = {etcd.urls()[0]};
        Members fleet{config, 1};
        const std::size_t away = 1;
        fleet.add([&](SampleService& shop) {
            shop.config.cluster.etcd.value().endpoints = {etcd.urls()[away]};
            shop.config.cluster.etcd.value().checkEvery = 10min;
        });
        etcd.kill(away);
        EVENTUALLY_COMPARE(place(fleet[0], "a").status, 200);
        QCOMPARE(fleet[0].set("degrade/inventory"), 200);
        const json::value put = parseJson(etcd.control({"put", "other", "x", "-w", "json"}).toStdString());
        etcd.control({"compact", toQString(toText(put.at_pointer("/header/revision")))});
        etcd.start(away);
        EVENTUALLY_COMPARE(fleet.degraded("inventory"), "11");
        QCOMPARE(fleet[0].set("degrade/product"), 200);
        EVENTUALLY_COMPARE(fleet.degraded("product/reviews"), "11");
        EVENTUALLY_COMPARE(alarmsOf(fleet[1]), "");
    }

    void aRestoreRaisesAnAlarmThatListsWhatWasLost() {
        Etcd etcd{1};
        Members fleet{etcd.freshFleet(), 2};
        QCOMPARE(place(fleet[0], "kept").status, 200);
        etcd.backUp();
        QCOMPARE(fleet[0].set("degrade/inventory"), 200);
        QCOMPARE(place(fleet[0], "gone").status, 200);
        EVENTUALLY_CONTAINS(agreed(fleet), "gone");
        fleet[1].service.reset();
        etcd.restore();
        EVENTUALLY_CONTAINS(alarmsOf(fleet[0]), "changes_lost");
        // The other comes back when etcd is further on than it was.
        for (const char* customer : {"a", "b", "c"}) {
            QCOMPARE(place(fleet[0], customer).status, 200);
        }
        fleet[1].restart();
        for (const auto& shop : fleet.all) {
            VERIFY_CONTAINS(alarmsOf(*shop),
                            "set customer payments/gone to group staff (change gone by ann: r); set degrade inventory");
            QVERIFY(!alarmsOf(*shop).contains("kept"));
        }
        QCOMPARE(fleet.degraded("inventory"), "00");
        QCOMPARE(fleet[1].set("degrade/inventory"), 200);
        QCOMPARE(place(fleet[1], "gone").status, 200);
        EVENTUALLY_COMPARE(alarmsOf(fleet[0]) + alarmsOf(fleet[1]), "");
    }

    void aCommitWhoseAnswerIsLostIsSettledByItsId() {
        Etcd etcd{1};
        Meddler meddler{etcd.urls()[0]};
        Members fleet{etcd.freshFleet(), 1};
        fleet.add([&](SampleService& shop) { shop.config.cluster.etcd.value().endpoints = {meddler.url()}; });
        meddler.mode = Meddler::Commits::LoseNextAnswer;
        QCOMPARE(place(fleet[1], "a").at("/repeated"), "false");
        QCOMPARE(meddler.mode.load(), Meddler::Commits::Pass);

        meddler.mode = Meddler::Commits::LoseAnswerAndGoSilent;
        QCOMPARE(place(fleet[1], "b").at("/code"), "outcome_unknown");
        QCOMPARE(place(fleet[0], "b").at("/repeated"), "true");
        QCOMPARE(fleet[0].get("/v1/audit").body.at("changes").as_array().size(), 2U);

        meddler.mode = Meddler::Commits::Pass;
        EVENTUALLY_CONTAINS(agreed(fleet), "payments/b");
        QCOMPARE(fleet[0].set("degrade/inventory"), 200);
        EVENTUALLY_COMPARE(fleet.degraded("inventory"), "11");
    }

    void itLogsInOverTlsAndAgainWhenItsTokenIsGone() {
        const QTemporaryDir folder;
        QVERIFY(makeCertificate(folder.path()));
        Etcd etcd{1, folder.path()};
        for (const char* line :
             {"user add root:x", "user grant-role root root", "user add shop:secret", "role add shop",
              "role grant-permission shop --prefix readwrite /test-", "user grant-role shop shop", "auth enable"}) {
            etcd.control(QString{line}.split(' '));
        }
        const std::filesystem::path here = folder.path().toStdString();
        writeFile(here / "password", "secret\r\n");
        ClusterConfig config = etcd.freshFleet();
        config.etcd.value().startWait = 0s;
        config.etcd.value().login = {.user = "shop", .passwordFile = here / "password", .caFile = here / "cert.pem"};
        Members fleet{config, 2};
        etcd.killAll();
        etcd.start(0);
        EVENTUALLY_COMPARE(fleet[0].set("degrade/inventory"), 200);
        EVENTUALLY_COMPARE(fleet.degraded("inventory"), "11");

        writeFile(here / "wrong", "mistaken");
        const auto alarmWith = [&](const LoginConfig& login) {
            return alarmsOf(fleet.add([&](SampleService& shop) { shop.config.cluster.etcd.value().login = login; }));
        };
        VERIFY_CONTAINS(alarmWith({.user = "shop", .passwordFile = here / "wrong", .caFile = here / "cert.pem"}),
                        "invalid user ID or password");
        VERIFY_CONTAINS(alarmWith({.user = "shop", .passwordFile = here / "password"}), "certificate");
    }
};

const bool outagesAdded = addSuite<OutagesTest>();

}  // namespace switchyard::test

#include "outages_test.moc"
