#include "interop/gateway_program.h"
#include "support/console/console.h"

namespace switchyard::test {

/// The real window steers the real gateway, with nginx behind it and curl before it.
class GatewayConsoleTest : public QObject {
    Q_OBJECT

private slots:
    void whatTheOperatorDoesShowsToAClient() {
        const Nginx grey{"return 200 grey;"};
        const Nginx production{"return 200 production;"};
        const GatewayProgram gateway{twoPools(grey, production, "{breaker: {}, limit: {rate: 1000/s}}")};
        Console console;
        console.watch(gateway.agent, gateway.token);
        QCOMPARE(gateway.curl("/"), "200 production");
        EVENTUALLY_COMPARE(console.cell("edge/r", Console::Column::Total), "1");

        console.click("pageTraffic");
        console.chooseGroup("default");
        console.click("ramp100");
        console.click("review");
        VERIFY_CONTAINS(console.applyAndClose("release"), "Done");
        QCOMPARE(gateway.curl("/"), "200 grey");

        console.click("pageOverview");
        console.clickCell("edge/extra", Console::Column::Degrade);
        VERIFY_CONTAINS(console.applyAndClose("sale"), "Done");
        QCOMPARE(gateway.curl("/extra"), "200 degraded none");

        console.clickCell("edge/r");
        console.click("editPolicy");
        console.type("set:limit.rate", "0/s");
        console.click("reviewPolicy");
        VERIFY_CONTAINS(console.applyAndClose("flood"), "Done");
        QCOMPARE(gateway.curl("/"), "429 rate_limited");

        console.choose("holdOpen");
        VERIFY_CONTAINS(console.applyAndClose("maintenance"), "Done");
        QCOMPARE(gateway.curl("/"), "503 short_circuited");
    }
};

const bool gatewayConsoleAdded = addSuite<GatewayConsoleTest>();

}  // namespace switchyard::test

#include "gateway_test.moc"
