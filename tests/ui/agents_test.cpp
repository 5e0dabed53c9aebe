#include <switchyard/base/manual_clock.h>

#include "support/console/console.h"
#include "support/sample_service.h"
#include "ui/charts/time_chart.h"

#include <QMessageBox>
#include <QNetworkProxy>
#include <QPushButton>
#include <QRegularExpression>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>
#include <QTreeView>

#include <fstream>

namespace switchyard::test {
namespace {

/// Gives every request the same bytes. With `trickle`, it then sends a byte now and then and never finishes.
struct Impostor : QTcpServer {
    explicit Impostor(const QByteArray& answer, bool trickle = false) {
        setProxy(QNetworkProxy::NoProxy);
        listen(QHostAddress::LocalHost);
        connect(this, &QTcpServer::newConnection, this, [=, this] {
            ++visits;
            QTcpSocket* socket = nextPendingConnection();
            connect(socket, &QTcpSocket::readyRead, socket, [=] {
                socket->write(answer);
                auto* drip = new QTimer{socket};
                connect(drip, &QTimer::timeout, socket, [=] { trickle ? void(socket->write(" ")) : socket->close(); });
                drip->start(100);
            });
        });
    }
    [[nodiscard]] QString url() const { return QString{"http://127.0.0.1:%1"}.arg(serverPort()); }

    int visits = 0;
};

void fillIn(const Console& console, const QString& url, const QString& token, const QString& caFile = {}) {
    console.type("url", url);
    console.type("token", token);
    console.type("caFile", caFile);
}

QString verdictOn(const Console& console, const QString& url, const QString& token, const QString& caFile = {}) {
    fillIn(console, url, token, caFile);
    console.click("test");
    std::ignore = QTest::qWaitFor([&] { return console.text("verdict") != "Connecting…"; }, patience);
    return console.text("verdict");
}

}  // namespace

class AgentsTest : public QObject {
    Q_OBJECT

private slots:
    void theConnectionTestNamesWhatIsWrong() {
        SampleService shop;
        const QString url = toQString(shop.url);
        const QString token = toQString(shop.token);
        const Console console;
        console.click("addAgentFirst");
        VERIFY_CONTAINS(verdictOn(console, " " + url.mid(7) + "/ ", token + " "),
                        "Connected to checkout, instance checkout-1. Token “operator” can make");
        VERIFY_CONTAINS(verdictOn(console, "ftp://x", token), "not an address");
        VERIFY_CONTAINS(verdictOn(console, url, ""), "no token");
        VERIFY_CONTAINS(verdictOn(console, url, "guess"), "wrong token");
        VERIFY_CONTAINS(verdictOn(console, url + "/v1", token), "not under that path");
        VERIFY_CONTAINS(verdictOn(console, "https" + url.mid(4), token), "no TLS there");
        VERIFY_CONTAINS(verdictOn(console, Impostor{"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi"}.url(), token),
                        "not a Switchyard agent");
        VERIFY_CONTAINS(verdictOn(console, Impostor{"SSH-2.0-x\r\n"}.url(), token), "not a Switchyard agent");

        QVERIFY(makeCertificate(shop.folder.path()));
        const QString cert = shop.folder.filePath("cert.pem");
        shop.agent.tls = TlsConfig{cert.toStdString(), shop.folder.filePath("key.pem").toStdString()};
        shop.restart();
        VERIFY_CONTAINS(verdictOn(console, url, token), "try https");
        VERIFY_CONTAINS(verdictOn(console, toQString(shop.url), token, cert), "Connected");
        VERIFY_CONTAINS(verdictOn(console, toQString(shop.url), token), "bad certificate");
        shop.service.reset();
        VERIFY_CONTAINS(verdictOn(console, url, token), "connection refused");
    }

    void aCertificateIsShownOnFirstContactAndPinnedOnceItIsTrusted() {
        SampleService shop;
        QVERIFY(makeCertificate(shop.folder.path()));
        shop.agent.tls =
            TlsConfig{shop.folder.filePath("cert.pem").toStdString(), shop.folder.filePath("key.pem").toStdString()};
        shop.restart();
        const QString pin = fingerprintOf(shop.folder.filePath("cert.pem"));
        const Console console{shop.folder.path()};
        console.click("addAgentFirst");
        console.type("fingerprint", QString{64, '0'});
        VERIFY_CONTAINS(verdictOn(console, toQString(shop.url), toQString(shop.token)), "it is not the pinned one");
        QCOMPARE(console.text("trust"), "");
        console.type("fingerprint", "");
        VERIFY_CONTAINS(verdictOn(console, toQString(shop.url), toQString(shop.token)),
                        fleet::formatFingerprint(*fleet::parseFingerprint(pin)));
        console.click("trust");
        EVENTUALLY_CONTAINS(console.text("verdict"), "Connected to checkout");
        console.click("add");
        EVENTUALLY_COMPARE(console.text("add"), "Keep in memory");
        console.click("add");
        EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "Closed");
        QTRY_VERIFY_WITH_TIMEOUT(!console.hasDialog(), patience);
        QCOMPARE(Console{shop.folder.path()}.book.accessTo(toQString(shop.url)).passage.fingerprints,
                 {*fleet::parseFingerprint(pin)});
    }

    void aTokenGoesOnlyToItsOwnAgent() {
        const Impostor bystander{"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n"};
        const Impostor redirecting{"HTTP/1.1 307 x\r\nContent-Length: 0\r\nLocation: " + bystander.url().toUtf8() +
                                   "\r\n\r\n"};
        QNetworkProxy::setApplicationProxy({QNetworkProxy::HttpProxy, "127.0.0.1", bystander.serverPort()});
        const auto restore = qScopeGuard([] { QNetworkProxy::setApplicationProxy(QNetworkProxy::NoProxy); });
        const Console console;
        console.click("addAgentFirst");
        VERIFY_CONTAINS(verdictOn(console, redirecting.url(), "secret"), "a redirect, which is never followed");
        QCOMPARE(bystander.visits, 0);
        VERIFY_CONTAINS(fleet::objectionTo({"http://agent.invalid:7700", {}, "secret"}), "in clear");
    }

    void withNoKeychainTheTokenStaysInMemoryAndOutOfTheFile() {
        const SampleService shop;
        const QString settings = shop.folder.filePath("agents.json");
        {
            const Console console{shop.folder.path()};
            console.click("addAgentFirst");
            fillIn(console, toQString(shop.url), toQString(shop.token));
            console.click("add");
            EVENTUALLY_COMPARE(console.text("add"), "Keep in memory");
            console.click("add");
            EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "Closed");
        }
        VERIFY_CONTAINS(readFile(settings.toStdString()), shop.url);
        QVERIFY(!toQString(readFile(settings.toStdString())).contains(toQString(shop.token)));

        const Console next{shop.folder.path()};
        EVENTUALLY_CONTAINS(next.text("notice"), "no token: the keychain");
        next.click("pageAgents");
        QTest::keyClick(next.find<QTreeView>("agents"), Qt::Key_Space);
        next.click("removeAgent");
        QTest::mouseClick(next.window.findChild<QMessageBox*>()->button(QMessageBox::Yes), Qt::LeftButton);
        EVENTUALLY_COMPARE(next.text("status"), "No agents");
        QTRY_VERIFY_WITH_TIMEOUT(!toQString(readFile(settings.toStdString())).contains("127.0.0.1"), patience);
    }

    void savedAgentsOfVersionOneOpenAndALaterFileIsLeftAlone() {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("agents.json").toStdString();
        const std::string sample = readFile(SOURCE_DIR "/tests/ui/agents_v1.json");
        std::ofstream{file} << sample;
        QCOMPARE(Console{folder.path()}.book.accessTo("https://127.0.0.1:7701").passage.caFile,
                 folder.filePath("ca.pem"));

        const std::string later = toQString(sample).replace(": 1", ": 2").toStdString();
        std::ofstream{file} << later;
        Console console{folder.path()};
        VERIFY_CONTAINS(console.text("warning"), "from a later release");
        console.book.remove("http://127.0.0.1:7700");
        EVENTUALLY_CONTAINS(console.text("warning"), "left as it is");
        QCOMPARE(readFile(file), later);
    }

    void anAgentWhoseClockIsOffShowsItsDataAndItsSkewAndAWrongTokenIsNamedOnTheChart() {
        const auto clock = std::make_shared<ManualClock>(QDateTime::currentSecsSinceEpoch() + 450);
        const SampleService shop{"ahead", clock};
        QTimer ticking;
        ticking.callOnTimeout([&clock] { clock->advance(50ms); });
        ticking.start(50);
        Console console;
        console.watch(shop.url, shop.token);
        shop.call("payments", 3);
        EVENTUALLY_COMPARE(console.cell("checkout/payments", Console::Column::Rate), "0.6");
        console.click("pageAgents");
        VERIFY_CONTAINS(console.rows("agents"), "|7 min ahead|");

        console.click("pageOverview");
        console.clickCell("checkout/inventory");
        console.watch(shop.url, "guess");
        EVENTUALLY_CONTAINS(console.find<ui::TimeChart>("callsChart")->message(), "ahead: wrong token");
    }

    void aDeadOrTricklingAgentDelaysNoOtherAndShowsNoData() {
        const Impostor trickling{"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n", true};
        SampleService shop;
        Console console;
        console.watch(trickling.url().toStdString(), "t");
        console.watch(shop.url, shop.token);
        EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "Closed");
        VERIFY_CONTAINS(console.text("status"), "connecting");
        QCOMPARE(console.find<ui::TimeChart>("callsChart")->message(), "No calls in the last minute.");

        shop.service.reset();
        EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "No data");
        QCOMPARE(console.cell("checkout/inventory", Console::Column::Rate), "–");
        QCOMPARE(console.text("openBreakers"), "–");
        EVENTUALLY_CONTAINS(console.find<ui::TimeChart>("callsChart")->message(), "checkout-1: connection refused");
        shop.restart();
        EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "Closed");
        EVENTUALLY_CONTAINS(console.text("status"), "no answer in 10 s");
        console.click("pageAgents");
        const QRegularExpression row{
            "checkout-1\\|checkout\\|http.*\\|Live\\|[0-9.]+\\|in step\\|operator .*\\|[0-9: -]+ connection refused"};
        QVERIFY2(console.rows("agents").contains(row), qPrintable(console.rows("agents")));
    }
};

const bool agentsAdded = addSuite<AgentsTest>();

}  // namespace switchyard::test

#include "agents_test.moc"
