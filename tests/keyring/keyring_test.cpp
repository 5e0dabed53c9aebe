#include <switchyard/fleet/environments/keychain.h>

#include "support/console/console.h"
#include "support/programs.h"
#include "support/sample_service.h"

#include <QDBusConnection>
#include <QProcess>

#include <csignal>
#include <fstream>

namespace switchyard::test {

/// The desktop's side of the notification protocol.
class NotificationDesk : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.Notifications")

public:
    QStringList shown;

public slots:
    // NOLINTNEXTLINE(readability-identifier-naming): the protocol names it
    uint Notify(const QString& /*application*/, uint /*replaces*/, const QString& /*icon*/, const QString& summary,
                const QString& body, const QStringList& /*actions*/, const QVariantMap& /*hints*/, int /*timeout*/) {
        shown << summary + "|" + body;
        return 1;
    }
};

/// Against a real gnome-keyring, on a bus of its own that starts nothing else.
class KeyringTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        const QString config = folder_.filePath("bus.conf");
        std::ofstream{config.toStdString()}
            << "<busconfig><type>session</type><listen>unix:dir=" << folder_.path().toStdString()
            << "</listen><policy context='default'><allow send_destination='*'/>"
               "<allow receive_sender='*'/><allow own='*'/></policy></busconfig>";
        bus_.start("dbus-daemon", {"--config-file", config, "--nofork", "--print-address"});
        QVERIFY(bus_.waitForReadyRead());
        qputenv("DBUS_SESSION_BUS_ADDRESS", bus_.readLine().trimmed());
        keyring_.start("gnome-keyring-daemon", {"--foreground", "--unlock", "--components=secrets"});
        keyring_.write("password");
        keyring_.closeWriteChannel();
        EVENTUALLY_COMPARE(read("nothing"), "the keychain has no token for it");
    }

    void cleanupTestCase() {
        // GLib raises this in a process whose session bus goes away.
        std::signal(SIGTERM, SIG_IGN);
        for (QProcess* process : {&keyring_, &bus_}) {
            process->kill();
            process->waitForFinished();
        }
    }

    void anAddedAgentsTokenIsInTheKeychainAtTheNextStartUntilRemoved() {
        const SampleService shop;

        {
            const Console first{shop.folder.path()};
            first.click("addAgentFirst");
            first.type("url", toQString(shop.url));
            first.type("token", toQString(shop.token) + "\n");
            EVENTUALLY_COMPARE(first.cell("checkout/inventory"), "Closed");
            QVERIFY(!first.hasDialog());
        }
        QCOMPARE(read(toQString(shop.url)), toQString(shop.token));
        Console next{shop.folder.path()};
        EVENTUALLY_COMPARE(next.cell("checkout/inventory"), "Closed");
        next.book.remove(toQString(shop.url));
        EVENTUALLY_COMPARE(read(toQString(shop.url)), "the keychain has no token for it");
    }

    void aBreakerThatOpensIsToldToTheDesktopUnlessThatIsMuted() {
        NotificationDesk desk;
        QDBusConnection bus = QDBusConnection::connectToBus(qEnvironmentVariable("DBUS_SESSION_BUS_ADDRESS"), "desk");
        const auto leave = qScopeGuard([] { QDBusConnection::disconnectFromBus("desk"); });
        QVERIFY(bus.registerObject("/org/freedesktop/Notifications", &desk, QDBusConnection::ExportAllSlots) &&
                bus.registerService("org.freedesktop.Notifications"));
        for (const bool muted : {true, false}) {
            SampleService shop;
            shop.become("service: shop\nresources: {<b>a: {breaker: {}}, <b>b: {breaker: {}}}");
            Console console;
            console.watch(shop.url, shop.token);
            EVENTUALLY_COMPARE(console.cell("shop/<b>a"), "Closed");
            if (muted) {
                console.click("bell");
            }
            shop.call(muted ? "<b>a" : "<b>b", 10, true);
            EVENTUALLY_COMPARE(console.text("openBreakers"), "1");
            EVENTUALLY_COMPARE(desk.shown.isEmpty(), muted);
        }
        QCOMPARE(desk.shown.size(), 1);
        VERIFY_CONTAINS(desk.shown.front(), "Breaker opened: shop › <b>b|Opened");
    }

    void yardctlKeepsATokenForItsEnvironmentAlone() {
        const SampleService shop;
        const auto yardctl = [&](const char* environment, const QStringList& words, const QByteArray& input = {}) {
            const QString file = shop.folder.filePath(environment);
            writeFile(file.toStdString(), "agents: [" + shop.url + "]");
            return runProgram(BIN_DIR "/yardctl", QStringList{"--env", file} + words, input);
        };
        QCOMPARE(yardctl("live.yaml", {"token", "set"}, toQString(shop.token).toUtf8() + "\r\n").code, 0);
        VERIFY_CONTAINS(yardctl("live.yaml", {"token"}).output, "checkout-1  operator");
        VERIFY_CONTAINS(yardctl("test.yaml", {"token"}).errors, "the keychain has no token for it");
        QCOMPARE(yardctl("live.yaml", {"token", "forget"}).code, 0);
        VERIFY_CONTAINS(yardctl("live.yaml", {"token"}).errors, "the keychain has no token for it");
    }

private:
    /// The token, or else the error.
    static QString read(const QString& url) {
        QObject context;
        QString answer;
        fleet::keychain::read(url, &context,
                              [&](const auto& token) { answer = token ? QString{*token} : token.error(); });
        std::ignore = QTest::qWaitFor([&] { return !answer.isEmpty(); }, patience);
        return answer;
    }

    QTemporaryDir folder_;
    QProcess bus_;
    QProcess keyring_;
};

const bool keyringAdded = addSuite<KeyringTest>();

}  // namespace switchyard::test

#include "keyring_test.moc"
