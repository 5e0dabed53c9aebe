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
