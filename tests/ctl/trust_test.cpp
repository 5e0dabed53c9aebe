#include <switchyard/base/manual_clock.h>
#include <switchyard/fleet/poll/fleet.h>

#include "ctl/yardctl.h"
#include "support/recorder.h"

#include <QDirIterator>
#include <QTcpServer>
#include <QTcpSocket>

namespace switchyard::test {
namespace {

void serveWith(SampleService& shop, const QString& folder, const QString& clientCa = {}) {
    shop.agent.tls = {(folder + "/cert.pem").toStdString(), (folder + "/key.pem").toStdString(),
                      clientCa.toStdString()};
    shop.restart();
}

}  // namespace

class CtlTrustTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        QVERIFY(makeCertificate(at("root")) && makeCertificate(at("issuer"), at("root")) &&
                makeCertificate(at("stranger")));
        for (const char* name : {"one", "two"}) {
            QVERIFY(makeCertificate(at(name), at("issuer")));
            writeFile(cert(name).toStdString(),
                      readFile(cert(name).toStdString()) + readFile(cert("issuer").toStdString()));
        }
    }

    void anAgentIsTrustedByItsAuthorityOrItsFingerprintAndNoOtherwise() {
        CtlFleet fleet{1};
        serveWith(fleet[0], at("one"));
        const auto statusWith = [&](const QString& trust) {
            fleet.list(trust.toStdString());
            return told(runYardctl("status"));
        };
        VERIFY_CONTAINS(
            statusWith(""),
            "its fingerprint is " + fleet::formatFingerprint(*fleet::parseFingerprint(fingerprintOf(cert("one")))));
        VERIFY_CONTAINS(statusWith("ca_file: " + cert("stranger")), "bad certificate");
        VERIFY_CONTAINS(statusWith("ca_file: " + cert("root")), "[0]");
        VERIFY_CONTAINS(statusWith("fingerprint: " + fingerprintOf(cert("two"))), "it is not the pinned one");
        VERIFY_CONTAINS(statusWith("fingerprint: " + fingerprintOf(cert("issuer"))), "it is not the pinned one");
        VERIFY_CONTAINS(statusWith(QString{"fingerprint: ['%1', '%2']"}.arg(fingerprintOf(cert("two")),
                                                                            fingerprintOf(cert("one")))),
                        "[0]");
    }

    // Both certificates give Qt the same errors, and it remembers which it was told to ignore.
    void aPinHoldsWhenTheConnectionIsMadeAgainOrThePinChanges() {
        SampleService shop;
        serveWith(shop, at("one"));
        fleet::Transport transport;
        const auto degradeTrusting = [&](const char* name) {
            QString outcome;
            const fleet::AgentAccess access{toQString(shop.url),
                                            {.fingerprints = {*fleet::parseFingerprint(fingerprintOf(cert(name)))}},
                                            shop.token.c_str()};
            transport.ask(
                access, {"/v1/actions", R"({"action": "reset_breaker", "target": "inventory", "reason": "r"})", 20s},
                &transport,
                [&](const auto& answer) { outcome = QString::number(answer.status) + toQString(answer.problem); });
            std::ignore = QTest::qWaitFor([&] { return !outcome.isEmpty(); }, patience);
            return outcome;
        };
        QCOMPARE(degradeTrusting("one"), "200");
        VERIFY_CONTAINS(degradeTrusting("two"), "0bad certificate");
        serveWith(shop, at("two"));
        for (int time = 0; time < 3; ++time) {
            VERIFY_CONTAINS(degradeTrusting("one"), "0bad certificate");
        }
        shop.agent.tls.reset();
        shop.restart();
        QCOMPARE(shop.get("/v1/audit").body.at("changes").as_array().size(), 1U);
    }

    void anAgentCanDemandAClientCertificate() {
        CtlFleet fleet{1};
        serveWith(fleet[0], at("one"), cert("root"));
        const auto statusAs = [&](const char* name) {
            const QString own =
                name == nullptr ? "" : QString{"\nclient_cert: %1/cert.pem\nclient_key: %1/key.pem"}.arg(at(name));
            fleet.list(("ca_file: " + cert("root") + own).toStdString());
            return told(runYardctl("status"));
        };
        VERIFY_CONTAINS(statusAs(nullptr), "needs a client certificate");
        VERIFY_CONTAINS(statusAs("stranger"), "it may not trust the client certificate");
        VERIFY_CONTAINS(statusAs("two"), "[0]");
        QCOMPARE(Rest{net::makeClientTls(cert("root").toStdString())}.send("GET", fleet[0].url + "/healthz", "").status,
                 200);
    }

    void anOpenConnectionIsJudgedByThePresentAuthorityForClients() {
        const auto clock = std::make_shared<ManualClock>();
        SampleService shop{"one", clock};
        const std::string authority = at("clients.pem").toStdString();
        writeFile(authority, readFile(cert("root").toStdString()));
        serveWith(shop, at("one"), toQString(authority));
        fleet::Transport transport;
        const fleet::AgentAccess access{
            toQString(shop.url),
            {.caFile = cert("root"), .clientCert = cert("two"), .clientKey = at("two") + "/key.pem"},
            shop.token.c_str()};
        const auto statusOnceItTrusts = [&](const char* name) {
            int status = -1;
            writeFile(authority, readFile(cert(name).toStdString()));
            clock->advance(2s);
            transport.ask(access, {"/v1/routes", {}, 20s}, &transport,
                          [&](const auto& answer) { status = answer.status; });
            std::ignore = QTest::qWaitFor([&] { return status >= 0; }, patience);
            return status;
        };
        // The second answer closes the first connection, so the third makes the one that the fourth finds open.
        for (int time = 0; time < 3; ++time) {
            QCOMPARE(statusOnceItTrusts("root"), 200);
        }
        QCOMPARE(statusOnceItTrusts("stranger"), 403);
    }

    void aTokenCrossesTheNetworkInClearOnlyIfTheEntrySaysSo() {
        const auto objection = [](const char* url, const fleet::Passage& passage) {
            return !fleet::objectionTo(url, passage).isEmpty();
        };
        QVERIFY(objection("http://agent.invalid", {}) && !objection("http://agent.invalid", {.allowClearText = true}));
        QVERIFY(objection("http://127.0.0.1.invalid", {}) && !objection("http://[::1]:1", {}));
        QVERIFY(objection("http://agent.invalid", {.socks5 = "127.0.0.1:1"}));
        QVERIFY(objection("http://127.0.0.1", {.socks5 = "bastion.invalid:1"}));
    }

    void aTunnelCarriesEveryRequest() {
        CtlFleet fleet{1};
        QTcpServer spare;
        QVERIFY(spare.listen(QHostAddress::LocalHost));
        const QString port = QString::number(spare.serverPort());
        spare.close();
        fleet.list("socks5: 127.0.0.1:" + port.toStdString());
        VERIFY_CONTAINS(told(runYardctl("status")), "refused, through the tunnel at 127.0.0.1:" + port);
        Daemon tunnel{"microsocks", {"-i", "127.0.0.1", "-p", port}};
        EVENTUALLY_CONTAINS(told(runYardctl("degrade checkout inventory -r r -y")), "Done");
        EVENTUALLY_CONTAINS(tunnel.output(), "connected to " + toQString(fleet[0].url).mid(7));
    }

    void aTokenGoesOnlyToItsOwnAgentAndIntoNoFile() {
        CtlFleet fleet{1};
        const Recorder bystander;
        const QString settings = qEnvironmentVariable("XDG_CONFIG_HOME") + "/switchyard/agents.json";
        const auto restore = qScopeGuard([&] {
            qunsetenv("http_proxy");
            QFile::remove(settings);
        });
        qputenv("http_proxy", bystander.url().c_str());
        writeFile(settings.toStdString(), "agents: ['" + bystander.url() + "']");
        const Ran ran = runYardctl("degrade checkout inventory -r r -y --json");
        QCOMPARE(ran.code, 0);
        qunsetenv("SWITCHYARD_ENV");
        VERIFY_CONTAINS(told(runYardctl("status")), "no token");
        QCOMPARE(bystander.log(), "");
        QString written = told(ran);
        for (const QString& folder : {qEnvironmentVariable("HOME"), fleet[0].folder.path()}) {
            for (QDirIterator file{folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories}; file.hasNext();) {
                written += toQString(readFile(file.next().toStdString()));
            }
        }
        QVERIFY(written.contains("inventory") && !written.contains("ann-secret"));
    }

    void aReadOnlyEnvironmentSendsNoChange() {
        const CtlFleet fleet{1};
        fleet.list("read_only: true");
        VERIFY_CONTAINS(told(runYardctl("degrade checkout inventory -r r -y")), "the environment is read-only");
        QCOMPARE(runYardctl("degrade checkout inventory -r r -y --agent " + toQString(fleet.shops[0]->url)).code, 1);
        QCOMPARE(fleet.degraded("inventory"), "0");
    }

private:
    [[nodiscard]] QString at(const char* name) const { return folder_.filePath(name); }
    [[nodiscard]] QString cert(const char* name) const { return at(name) + "/cert.pem"; }

    QTemporaryDir folder_;
};

const bool ctlTrustAdded = addSuite<CtlTrustTest>();

}  // namespace switchyard::test

#include "trust_test.moc"
