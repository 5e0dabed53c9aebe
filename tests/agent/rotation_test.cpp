#include <switchyard/control/secrets.h>

#include "support/filed_service.h"

#include <future>

namespace switchyard::test {

class RotationTest : public QObject {
    Q_OBJECT

private slots:
    void tokensFollowTheirFilesAndTheConfig() {
        FiledService shop;
        const auto answersTo = [&](std::initializer_list<const char*> tokens) {
            QString statuses;
            for (const char* token : tokens) {
                statuses +=
                    QString{"%1 "}.arg(shop.rest.send("GET", shop.service->agentUrl() + "/v1/routes", token).status);
            }
            return statuses;
        };
        writeFile(shop.folder / "a", "first\n");
        writeFile(shop.folder / "b", "other\n");
        shop.save("  tokens: [{name: a, role: operator, file: a}]\n");
        shop.start();
        writeFile(shop.folder / "a", "\xEF\xBB\xBFsecond\r\n");
        shop.settle();
        QCOMPARE(answersTo({"first", "second", "other"}), "401 200 401 ");
        shop.save("  tokens: [{name: a, role: operator, file: a}, {name: b, role: viewer, file: b}]\n");
        shop.settle();
        QCOMPARE(answersTo({"second", "other"}), "200 200 ");
        std::filesystem::remove(shop.folder / "a");
        shop.settle();
        QCOMPARE(answersTo({"second", "other"}), "401 200 ");
        shop.token = "other";
        VERIFY_CONTAINS(shop.alarms(), "bad_credentials");

        // A token that cannot be read holds up no other change, and counts once it can be.
        shop.save("  tokens: [{name: a, role: operator, file: a}]\n");
        shop.settle();
        writeFile(shop.folder / "a", "third");
        shop.settle();
        QCOMPARE(answersTo({"third", "other"}), "200 401 ");
        shop.save("  tokens: [{name: a, role: operator, file: mistyped}]\n");
        shop.settle();
        QCOMPARE(answersTo({"third"}), "200 ");
        writeFile(shop.file, "service: shop\nagent: off\n");
        shop.clock->advance(6s);
        QCOMPARE(answersTo({"third", "other"}), "200 401 ");
    }

    void aRevokedTokenNeverComesBack() {
        FiledService shop;
        const std::string tokens = "  tokens: [{name: a, role: viewer, sha256: " + sha256Hex("a") + "}";
        const auto answerTo = [&](const std::string& token) {
            return shop.rest.send("GET", shop.service->agentUrl() + "/v1/routes", token).status;
        };
        shop.save(tokens + ", {name: b, role: viewer, sha256: " + sha256Hex("b") + "}]\n");
        shop.start([](Config& config) {
            if (config.agent) {
                config.agent->tokens.push_back({.name = "own", .sha256 = sha256Hex("own")});
            }
        });
        for (const std::string& text :
             {std::string{FiledService::head} + tokens + "]\n", std::string{"service: shop\nagent: off\n"}}) {
            writeFile(shop.file, text);
            shop.clock->advance(6s);
            QVERIFY(answerTo("a") == 200 && answerTo("b") == 401 && answerTo("own") == 200);
        }

        shop.save("");
        shop.start();
        for (const std::string& text : {tokens + "]\n", std::string{}}) {
            shop.save(text);
            shop.clock->advance(6s);
            QCOMPARE(answerTo(shop.token), 401);
        }
    }

    void deletingTheDefaultTokenMakesANewOneAndEndsItsPolls() {
        FiledService shop;
        shop.save("");
        shop.start();
        const std::string poll =
            "/v1/status?wait=30s&since=" + shop.send("GET", "/v1/status").at("/cursor").toStdString();
        auto waiting = std::async(std::launch::async, [&] { return shop.send("GET", poll).status; });
        std::filesystem::remove(shop.folder / "state" / "token");
        shop.settle();
        QCOMPARE(waiting.get(), 401);
        shop.token = readFile(shop.folder / "state" / "token").substr(0, 64);
        QCOMPARE(shop.alarms(), "[]");
    }

    void aNewCertificateIsServedAndAHalfChangedPairIsNot() {
        FiledService shop;
        const auto install = [&](const char* from, const char* name) {
            writeFile(shop.folder / name, readFile(shop.folder / from / name));
        };
        const auto statusTrusting = [&](const char* which) {
            return Rest{net::makeClientTls(shop.folder / which / "cert.pem")}.send(
                "GET", shop.service->agentUrl() + "/v1/status", shop.token);
        };
        QVERIFY(makeCertificate(shop.temporary.filePath("old")) && makeCertificate(shop.temporary.filePath("new")));
        install("old", "cert.pem");
        install("old", "key.pem");
        shop.save("  tls: {cert: cert.pem, key: key.pem}\n");
        shop.start();
        install("new", "cert.pem");
        shop.settle();
        VERIFY_CONTAINS(statusTrusting("old").at("/alarms"), "the last good certificate stays in use");
        install("new", "key.pem");
        shop.settle();
        QCOMPARE(statusTrusting("new").at("/alarms"), "[]");
        QCOMPARE(statusTrusting("old").status, 0);

        shop.save("  tls: {cert: later/cert.pem, key: later/key.pem}\n");
        shop.settle();
        VERIFY_CONTAINS(statusTrusting("new").at("/alarms"), "config_rejected");
        QVERIFY(makeCertificate(shop.temporary.filePath("later")));
        shop.clock->advance(4s);
        QCOMPARE(statusTrusting("later").at("/alarms"), "[]");
    }

    void offLoopbackItNeedsTlsOrToBeToldOfAMesh() {
        const std::string exposed = "service: s\nagent: {listen: '0.0.0.0:7700'";
        VERIFY_CONTAINS(thrownBy([&] { std::ignore = parseConfig(exposed + "}"); }), "terminated_elsewhere");
        VERIFY_CONTAINS(thrownBy([&] { std::ignore = parseConfig(exposed + ", tls: off}"); }), "write tls: {cert");
        QVERIFY(
            parseConfig(exposed + ", tls: terminated_elsewhere}").agent.value_or(AgentConfig{}).tlsTerminatedElsewhere);
    }
};

const bool rotationAdded = addSuite<RotationTest>();

}  // namespace switchyard::test

#include "rotation_test.moc"
