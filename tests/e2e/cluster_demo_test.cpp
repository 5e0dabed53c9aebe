#include "e2e/demo.h"
#include "support/suite.h"

#include <QRegularExpression>

namespace switchyard::test {

class ClusterDemoTest : public QObject {
    Q_OBJECT

private slots:
    void theStoryComesTrueAndTheConsoleSeesIt() {
        Demo demo{{"--cluster"}};
        QVERIFY(QTest::qWaitFor([&] { return demo.process.state() == QProcess::NotRunning; }, 120'000));
        QCOMPARE(demo.process.exitCode(), 0);
        qsizetype place = 0;
        for (const char* next :
             {"PUT degrade/product/reviews on storefront-1: stored for the service",
              "storefront-1 has no reviews. storefront-2 has no reviews. storefront-3 has no reviews.",
              "DELETE degrade/product/reviews on storefront-2: stored for the service",
              "storefront-1 has reviews. storefront-2 has reviews. storefront-3 has reviews.",
              "the change was not stored for the service", "stored for the instance",
              "storefront-1 has no reviews. storefront-2 has reviews.", "stored for the service, but masked here",
              "by switchyard: grey was withdrawn", "shipping › track"}) {
            place = demo.output.indexOf(next, place);
            QVERIFY2(place >= 0, qPrintable(next + ("\n" + demo.output)));
        }
        VERIFY_CONTAINS(demo.output, "etcd no longer lists it");
        int counts = 0;
        for (const auto& sale : QRegularExpression{R"(admitted ([\d.]+) of)"}.globalMatch(demo.output)) {
            QVERIFY2(sale.captured(1).toDouble() > 15 && sale.captured(1).toDouble() < 28, qPrintable(demo.output));
            ++counts;
        }
        QCOMPARE(counts, 3);
        EVENTUALLY_COMPARE(demo.processCount(), 0);
    }
};

const bool clusterDemoAdded = addSuite<ClusterDemoTest>();

}  // namespace switchyard::test

#include "cluster_demo_test.moc"
