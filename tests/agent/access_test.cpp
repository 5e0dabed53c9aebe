#include <switchyard/control/secrets.h>

#include "support/sample_service.h"
#include "support/suite.h"

#include <fcntl.h>

namespace switchyard::test {

class AgentAccessTest : public QObject {
    Q_OBJECT

private slots:
    void byDefaultItIsOnLoopbackBehindAPrivateLastingToken() {
        SampleService shop;
        const std::string first = shop.token;
        QVERIFY(shop.url.starts_with("http://127.0.0.1:"));
        QCOMPARE(first.size(), 64U);
        using std::filesystem::perms;
        QCOMPARE(std::filesystem::status(shop.agent.stateDir / "token").permissions(),
                 perms::owner_read | perms::owner_write);
        for (const char* path :
             {"/v1/status", "/v1/resources/inventory", "/v1/routes", "/v1/overrides", "/v1/events", "/v1/changes"}) {
            QCOMPARE(shop.rest.send("GET", shop.url + path, "").status, 401);
            QCOMPARE(shop.rest.send("GET", shop.url + path, first + "x").status, 401);
        }
        QCOMPARE(shop.rest.send("GET", shop.url + "/healthz", "").status, 200);
        shop.restart();
        QCOMPARE(shop.token, first);
    }

    void aViewerReadsAndANamedOperatorIsTheAuthor() {
        SampleService shop;
        qputenv("TEST_ONCALL_TOKEN", "secret-one\n");
        shop.agent.tokens = {{.name = "oncall", .role = Role::Operator, .env = "TEST_ONCALL_TOKEN"},
                             {.name = "wall", .role = Role::Viewer, .sha256 = sha256Hex("secret-two")}};
        const std::string usual = shop.token;
        shop.restart();
        const auto put = [&](const std::string& token) {
            return shop.rest.send("PUT", shop.url + "/v1/overrides/degrade/inventory", token, R"({"reason": "r"})")
                .status;
        };
        QCOMPARE(put(usual), 401);
        QCOMPARE(put("secret-two"), 403);
        QCOMPARE(put("secret-one"), 200);
        QCOMPARE(shop.rest.send("GET", shop.url + "/v1/overrides", "secret-two").at("/overrides/0/author"), "oncall");
        qunsetenv("TEST_ONCALL_TOKEN");
        VERIFY_CONTAINS(thrownBy([&] { shop.restart(); }), "TEST_ONCALL_TOKEN is missing");
    }

    void itServesOverTls() {
        SampleService shop;
        QVERIFY(makeCertificate(shop.folder.path()));
        const std::filesystem::path folder = shop.folder.path().toStdString();
        shop.agent.tls = TlsConfig{folder / "cert.pem", folder / "key.pem"};
        shop.restart();
        QVERIFY(shop.url.starts_with("https://"));
        QCOMPARE(Rest{net::makeClientTls(folder / "cert.pem")}
                     .send("GET", shop.url + "/v1/status", shop.token)
                     .at("/service"),
                 "checkout");
    }

    void aTakenPortOrStateDirectoryThrowsAtStartUp() {
        const SampleService shop;
        Config second = shop.config;
        second.agent = shop.agent;
        VERIFY_CONTAINS(thrownBy([&] { const Service service{second}; }), "Address already in use");
        second.agent = AgentConfig{.listen = {.port = 0}, .stateDir = shop.agent.stateDir};
        VERIFY_CONTAINS(thrownBy([&] { const Service service{second}; }), "in use by another instance");
    }

    void everyDescriptorClosesOnExec() {
        const auto inheritable = [] {
            int count = 0;
            for (int descriptor = 0; descriptor < 1024; ++descriptor) {
                count += ::fcntl(descriptor, F_GETFD) == 0 ? 1 : 0;
            }
            return count;
        };
        const int before = inheritable();
        SampleService shop;
        QCOMPARE(shop.send("PUT", "/v1/overrides/degrade/inventory", R"({"reason": "r"})").status, 200);
        QCOMPARE(inheritable(), before);
    }

    void handlesOutliveTheService() {
        SampleService shop;
        const Route payments = shop.service->route("payments");
        Permit permit = shop.service->guard("inventory").tryEnter();
        shop.service.reset();
        permit.succeed();
        QCOMPARE(*payments.call({{"x-staff", "1"}}, [](Call& call) { return std::string{call.endpoint()}; }),
                 "http://127.0.0.1:9100");
    }
};

const bool agentAccessAdded = addSuite<AgentAccessTest>();

}  // namespace switchyard::test

#include "access_test.moc"
