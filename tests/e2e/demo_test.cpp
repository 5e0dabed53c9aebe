#include "e2e/demo.h"
#include "support/console/console.h"
#include "support/rest.h"

#include <QImage>
#include <QRegularExpression>

#include <csignal>

namespace switchyard::test {

class DemoTest : public QObject {
    Q_OBJECT

private slots:
    void withNoDisplayItPlaysTheStoryOnceSavesAPictureAndEnds() {
        Demo demo{{}};
        QTRY_COMPARE_WITH_TIMEOUT(demo.process.state(), QProcess::NotRunning, 120'000);
        QVERIFY2(demo.process.exitStatus() == QProcess::NormalExit && demo.process.exitCode() == 0,
                 qPrintable(demo.output));
        const QRegularExpression story{
            "storefront-2 +http://127.*Inventory hangs.*orders › inventory +Open .*Inventory recovers.*"
            "orders › inventory +Closed .*flash-sale +Limiting .*Pool grey opened.*shipping › track +Open .*Resource "
            "+State",
            QRegularExpression::DotMatchesEverythingOption};
        QVERIFY2(demo.output.contains(story), qPrintable(demo.output));
        QCOMPARE(QImage{demo.folder.filePath("console.png")}.size(), QSize(1440, 900));
        QCOMPARE(demo.processCount(), 0);
    }

    void aFirstRunOffersItAndItEndsWithTheConsole() {
        qputenv("PATH", BIN_DIR ":" + qgetenv("PATH"));
        std::string url;
        {
            const Console console;
            console.click("startDemoFirst");
            EVENTUALLY_CONTAINS(console.text("status"), "14 of 14 agents answering");
            QCOMPARE(console.text("environment"), "demo");
            url = console.fleet.snapshot()->agents.front().url;
        }
        QCOMPARE(Rest{}.send("GET", url + "/healthz", {}).status, 0);
    }

    void itLeavesNoProcessBehindHoweverItEnds() {
        for (const int signal : {SIGINT, SIGHUP, SIGKILL}) {
            const Demo demo{{"--no-console"}};
            demo.command("restart orders-1");
            QCOMPARE(demo.processCount(), 16);
            QCOMPARE(::kill(static_cast<pid_t>(demo.process.processId()), signal), 0);
            EVENTUALLY_COMPARE(demo.processCount(), 0);
        }
    }
};

const bool demoAdded = addSuite<DemoTest>();

}  // namespace switchyard::test

#include "demo_test.moc"
