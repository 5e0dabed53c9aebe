#include <switchyard/base/manual_clock.h>
#include <switchyard/base/text.h>

#include "support/sample_service.h"

#include <format>
#include <fstream>

#include <sys/resource.h>

namespace switchyard::test {
namespace {

/// While it lives, the kernel lets this process write to no file.
struct NoRoom {
    NoRoom() {
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit none{0, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &none);
    }
    NoRoom(const NoRoom&) = delete;
    NoRoom& operator=(const NoRoom&) = delete;
    ~NoRoom() { setrlimit(RLIMIT_FSIZE, &usual); }

    rlimit usual{};
};

constexpr const char* evenInMemory = R"({"reason": "r", "allow_memory_only": true})";

}  // namespace

class MishapsTest : public QObject {
    Q_OBJECT

private slots:
    void withNoRoomOnDiskItStartsAndRefusesAChangeWithTheCause() {
        SampleService shop;
        QCOMPARE(shop.send("PUT", "/v1/overrides/tier/optional", R"({"reason": "r"})").status, 200);
        const RestReply refused = [&] {
            const NoRoom full;
            shop.restart();
            return shop.send("PUT", "/v1/overrides/degrade/inventory", R"({"reason": "r"})");
        }();
        QCOMPARE(refused.at("/status") + refused.at("/code"), "503not_stored");
        VERIFY_CONTAINS(refused.at("/detail"), "could not be stored: disk I/O error");
        QVERIFY(!shop.service->guard("inventory").degraded() && shop.service->guard("product/reviews").degraded());
        QCOMPARE(shop.send("PUT", "/v1/overrides/breaker/payments", R"({"reason": "r", "state": "open"})").status, 200);
        shop.restart();
        const RestReply kept = shop.get("/v1/overrides");
        QCOMPARE(kept.at("/overrides/0/kind") + kept.at("/overrides/1/kind") + kept.at("/overrides/2"), "tierbreaker");
    }

    void aChangeInMemoryOnlyIsMarkedAndIsStoredOnceItCanBe() {
        SampleService shop;
        QCOMPARE(shop.send("PUT", "/v1/overrides/tier/optional", evenInMemory).at("/memory_only"), "false");
        shop.breakStore(true);
        QCOMPARE(shop.send("PUT", "/v1/overrides/degrade/inventory", evenInMemory).at("/memory_only"), "true");
        QCOMPARE(shop.send("DELETE", "/v1/overrides/tier/optional", evenInMemory).at("/memory_only"), "true");
        QVERIFY(shop.service->guard("inventory").degraded() && !shop.service->guard("product/reviews").degraded());
        QCOMPARE(shop.get("/v1/overrides").at("/overrides/0/memory_only"), "true");
        QCOMPARE(shop.get("/v1/audit").at("/changes/1/memory_only"), "true");
        VERIFY_CONTAINS(shop.get("/v1/status").at("/alarms"), "would lose 2 changes held in memory only: disk is full");

        shop.breakStore(false);
        EVENTUALLY_COMPARE(shop.get("/v1/status").at("/alarms"), "[]");
        const QString overrides = shop.get("/v1/overrides").at("");
        const QString audit = shop.get("/v1/audit").at("");
        QVERIFY(!(overrides + audit).contains("memory_only"));
        shop.restart();
        QCOMPARE(shop.get("/v1/overrides").at(""), overrides);
        QCOMPARE(shop.get("/v1/audit").at(""), audit);
    }

    void anOverrideExpiresAndCanBeSetAgainWhileTheStoreIsFailing() {
        const auto clock = std::make_shared<ManualClock>();
        SampleService shop{"one", clock};
        QCOMPARE(shop.send("PUT", "/v1/overrides/degrade/inventory", R"({"reason": "r", "ttl": "1s"})").status, 200);
        shop.breakStore(true);
        clock->advance(2s);
        EVENTUALLY_COMPARE(shop.get("/v1/overrides").at("/overrides"), "[]");
        QCOMPARE(shop.send("PUT", "/v1/overrides/degrade/inventory",
                           R"({"reason": "r", "expect": null, "allow_memory_only": true})")
                     .status,
                 200);
        clock->advance(1min);
        QVERIFY(shop.service->guard("inventory").degraded());
    }

    void aDamagedStoreIsSetAsideAndTheAlarmLastsUntilItIsMovedAway() {
        const auto clock = std::make_shared<ManualClock>();
        SampleService shop{"one", clock};
        QCOMPARE(shop.send("PUT", "/v1/overrides/degrade/inventory", R"({"reason": "r"})").status, 200);
        shop.service.reset();
        const std::filesystem::path file = shop.agent.stateDir / "overrides.db";
        std::fstream{file}.seekp(4096) << std::string(4096, 'x');
        const std::string damaged = readFile(file);
        for (int start = 0; start < 2; ++start) {
            shop.restart();
            VERIFY_CONTAINS(shop.get("/v1/status").at("/alarms"), "WITHOUT ITS OVERRIDES");
        }
        QVERIFY(!shop.service->guard("inventory").degraded());
        QVERIFY(readFile(shop.agent.stateDir / "overrides.db.damaged-1" / "overrides.db") == damaged);
        QCOMPARE(shop.send("PUT", "/v1/overrides/degrade/inventory", R"({"reason": "r"})").status, 200);
        std::filesystem::remove_all(shop.agent.stateDir / "overrides.db.damaged-1");
        clock->advance(1s);
        QCOMPARE(shop.get("/v1/status").at("/alarms"), "[]");
    }

    void aStoreThatIsDeletedUnderTheAgentTakesNoChange() {
        SampleService shop;
        std::filesystem::remove(shop.agent.stateDir / "overrides.db");
        VERIFY_CONTAINS(shop.send("PUT", "/v1/overrides/tier/optional", R"({"reason": "r"})").at("/detail"),
                        "has been moved or deleted");
    }

    void aResendIsNotMadeTwiceWhileAnotherProgramLocksTheStore() {
        SampleService shop;
        const std::string change = R"({"id": "once", "reason": "r", "allow_memory_only": true})";
        QCOMPARE(shop.send("PUT", "/v1/overrides/tier/optional", change).status, 200);
        QCOMPARE(shop.send("DELETE", "/v1/overrides/tier/optional").status, 200);
        SQLite::Database other{(shop.agent.stateDir / "overrides.db").string(), SQLite::OPEN_READWRITE};
        other.exec("BEGIN EXCLUSIVE");
        QCOMPARE(shop.send("PUT", "/v1/overrides/tier/optional", change).status, 503);
        other.exec("COMMIT");
        QCOMPARE(shop.send("PUT", "/v1/overrides/tier/optional", change).at("/superseded"), "true");
    }

    void aRevisionThatWasLostWithARestartNeverMatchesAnother() {
        SampleService shop;
        shop.breakStore(true);
        const std::string lost =
            shop.send("PUT", "/v1/overrides/tier/optional", evenInMemory).at("/revision").toStdString();
        shop.restart();
        shop.breakStore(false);
        QCOMPARE(shop.send("PUT", "/v1/overrides/tier/optional", R"({"reason": "another", "expect": null})").status,
                 200);
        QCOMPARE(shop.send("DELETE", "/v1/overrides/tier/optional", toText(json::object{{"expect", lost}})).status,
                 409);
    }

    void pollsThatAreHeldLeaveRoomForAnOperator() {
        SampleService shop;
        const std::string url =
            shop.url + "/v1/status?wait=30s&since=" + shop.get("/v1/status").at("/cursor").toStdString();
        std::atomic<int> answered = 0;
        net::EventLoop loop{"polls"};
        net::HttpClient client{loop};
        const auto stop = qScopeGuard([&] { loop.stop(); });
        for (int poll = 0; poll < 130; ++poll) {
            client.send({.url = url, .headers = {{"Authorization", "Bearer " + shop.token}}},
                        [&](const net::Reply& /*any*/) { ++answered; });
        }
        EVENTUALLY_COMPARE(answered.load(), 2);
    }

    void pastALimitARequestIsRefusedAndNothingChanges() {
        SampleService shop;
        const auto refusal = [&](const std::string& path, const std::string& body) {
            const RestReply reply = shop.send(path == "/v1/changes" ? "POST" : "PUT", path, body);
            return reply.at("/status") + " " + reply.at("/detail");
        };
        const std::string inventory = "/v1/overrides/degrade/inventory";
        VERIFY_CONTAINS(refusal(inventory, std::string((1 << 20) + 1, ' ')), "413 the body can be at most 1048576");
        VERIFY_CONTAINS(refusal(inventory, std::string(100'000, '[')), "400 not valid JSON (too deep");
        VERIFY_CONTAINS(refusal(inventory, std::format(R"({{"reason": "{:x<2001}"}})", "")),
                        "400 reason: can be at most 2000");
        VERIFY_CONTAINS(refusal(inventory + std::string(40'000, 'x'), "{}"), "431");
        VERIFY_CONTAINS(refusal(inventory + std::string(500, 'x'), R"({"reason": "r"})"),
                        "400 the name in the path can be at most");
        const std::vector<std::string> edits(1001, "{}");
        VERIFY_CONTAINS(
            refusal("/v1/changes", std::format(R"({{"id": "a", "reason": "r", "edits": [{}]}})", joinedBy(edits, ","))),
            "1 to 1000 edits");
        QCOMPARE(shop.get("/v1/audit?before=x").status, 400);
        QCOMPARE(shop.get("/v1/audit").at("/changes"), "[]");
    }
};

const bool mishapsAdded = addSuite<MishapsTest>();

}  // namespace switchyard::test

#include "mishaps_test.moc"
