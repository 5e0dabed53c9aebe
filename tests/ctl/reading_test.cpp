#include "ctl/yardctl.h"

#include <QRegularExpression>

namespace switchyard::test {

class CtlReadingTest : public QObject {
    Q_OBJECT

private slots:
    void statusShowsStatesAndSaysWhoIsSilent() {
        CtlFleet fleet{2};
        fleet[0].call("inventory", 10, true);
        VERIFY_CONTAINS(told(runYardctl("status --problems")).simplified(), "P99 checkout inventory Open 1 of 2");
        const Ran asJson = runYardctl("status checkout --json");
        QCOMPARE(
            jsonAt(asJson, "/services/0/resources/0/state") + jsonAt(asJson, "/services/0/resources/0/totals/failed"),
            "open10");
        fleet[0].service.reset();
        const Ran partly = runYardctl("status");
        QCOMPARE(partly.code, 3);
        VERIFY_CONTAINS(partly.errors, "no data from " + fleet[0].url + ": connection refused");
        qputenv("SWITCHYARD_TOKEN", "guess");
        VERIFY_CONTAINS(told(runYardctl("status")), "[1] yardctl: no data from");
        VERIFY_CONTAINS(jsonAt(runYardctl("overrides --json"), "/error"), "wrong token");
    }

    void watchTellsOfEachChangeAsItHappens() {
        CtlFleet fleet{1};
        fleet[0].send("PUT", "/v1/overrides/tier/optional", R"({"reason": "r"})");
        Daemon watch{BIN_DIR "/yardctl", {"watch"}};
        EVENTUALLY_CONTAINS(watch.output(), "checkout › product/reviews  Degraded");
        fleet[0].call("inventory", 10, true);
        EVENTUALLY_CONTAINS(watch.output(), "checkout › inventory  Open");
        fleet[0].service.reset();
        EVENTUALLY_CONTAINS(watch.output(), "checkout › shop-1  No data");
        QCOMPARE(jsonAt(runYardctl("watch --json --for 100ms"), "/state"), "no_data");
    }

    void namesAndReasonsStayTextInTheTerminal() {
        CtlFleet fleet{1};
        const QString name = "<b>=1+1 a\"b\\c 订单/库存";
        const QString reason = "\x1b[2J\u009b31m\x7f\nforged" + QString{QChar{0x202e}};
        fleet[0].call(name.toStdString(), 1);
        QCOMPARE(runProgram(BIN_DIR "/yardctl", {"degrade", "checkout", name, "-y", "-r", reason}).code, 0);
        for (const char* line : {"status", "overrides", "events", "events --audit", "export checkout", "undo --dry-run",
                                 "watch --for 1ms"}) {
            const QString output = runYardctl(line).output;
            VERIFY_CONTAINS(output, name);
            VERIFY_CONTAINS(output, "\\x1b[2J\\u009b31m\\x7f\\x0aforged\\u202e");
        }
        const Ran asJson = runYardctl("overrides --json");
        QVERIFY(!asJson.output.trimmed().contains(QRegularExpression{"\\p{Cc}"}));
        QCOMPARE(jsonAt(asJson, "/overrides/0/target") + jsonAt(asJson, "/overrides/0/reason"), name + reason);
        // Four of its characters are twice as wide.
        const QStringList rows = runYardctl("status").output.split('\n');
        QCOMPARE(rows.at(1).indexOf("Degraded") + 4, rows.at(0).indexOf("STATE"));
    }

    void anExportLoadsAsThePoliciesInForce() {
        CtlFleet fleet{2};
        const std::string base = fleet.folder.filePath("base.yaml").toStdString();
        writeFile(base,
                  "service: checkout\nagent: {listen: '127.0.0.1:1234'}\n"
                  "defaults: {calls: x, timeout: 1s, breaker: {slow_call: 1s, slow_call_rate: 20%}, cache: {ttl: 1h}}\n"
                  "resources: {'null': {breaker: off, calls: '', cache: {ttl: 10s}}, '007': {breaker: {slow_call_rate: "
                  "50%}}}");
        for (const auto& shop : fleet.shops) {
            shop->config.policies = loadConfig(base).policies;
            shop->restart();
        }
        qputenv("SWITCHYARD_TOKEN", "bob-secret");
        QCOMPARE(runYardctl("policy checkout 007 timeout=off limit.rate=5/min -r r -y --instance shop-1").code, 0);
        VERIFY_CONTAINS(told(runYardctl("export checkout")), "choose one with --instance");
        const Config exported = parseConfig(
            runYardctl("export checkout --instance shop-1 --base " + toQString(base)).output.toStdString(), base);
        Config expected = loadConfig(base);
        expected.policies.resources["007"].timeout.reset();
        expected.policies.resources["007"].limit = {.rate = {5, 1min}};
        QVERIFY(exported == expected);
    }

    void checkKnowsEachKindOfFile() {
        const QString samples = SOURCE_DIR "/resources/samples/";
        const QString frozen = SOURCE_DIR "/tests/ctl/";
        const QString good =
            told(runProgram(BIN_DIR "/yardctl", {"check", samples + "switchyard.yaml", frozen + "environment_v1.yaml",
                                                 frozen + "playbook_v1.yaml", samples + "environment.yaml"}));
        QVERIFY2(
            good.contains(QRegularExpression{
                "^\\[0].*config with 3 resources and 1 route\n.*environment with 4 agents\n.*playbook with 6 steps\n"}),
            qPrintable(good));
    }

    void checkNamesTheLineAndTheCause_data() {
        QTest::addColumn<QString>("text");
        const auto row = [](const char* text, const char* answer) { QTest::newRow(answer) << text; };
        row("service: s\ndefaults: {timeout: 5}", ":2: defaults.timeout: 5 needs a unit");
        row("version: 2\nfuture: 1\nagents: []", ":1: version: 2 is from a later release");
        row("agents:\n - a:1\n - {url: b:1, token: x}", ":3: agents.1.token: this file holds no secrets");
        row("agents: ['https://me:x@a']", "cannot hold a password");
        row("agents: [a:1, 'http://a:1/']", "an earlier agent has the same address");
        row("agents: [{url: a:1, token_env: AWS_SECRET}]", "begins with SWITCHYARD_TOKEN");
        row("agents: [{url: a:1, fingerprint: abc}]", "64 hexadecimal digits");
        row("agents: [{url: a:1, insecure: true}]", "insecure: unknown key");
        row("socks5: 1080\nagents: []", "expected a host and a port");
        row("agents: ['http://far.invalid']", "in clear");
        row("version: 1\nagent: [a:1]", "did you mean \"agents\"?");
        row("steps: [{service: s, policy: a, set: {breaker: {failure_rate: 0.5}}}]", "could mean 0.5% or 50%");
        row("service: s\nalerts: {webhook: {url_env: 'https://a/b'}}",
            "the name of an environment variable, not its value");
        row("service: s\nroutes: {r: {pools: {production: {endpoints: 'x://me:secret@a'}}}}",
            "cannot hold a password, since");
        row(", service: s", "stray comma");
        row("steps: [{degrade: a}]", "\"service\" is required");
        row("steps: [{service: s, degrade: a, tier: optional}]", "exactly one of");
        row("steps: [{service: s, policy: a, set: {timout: 1s}}]", "did you mean \"timeout\"?");
        row("steps: [{route: r, group: g, weights: {a: 20}}]", "must add up to 100");
        row("steps: [{service: s, degrade: a}, {service: [t, s], degrade: a}]", "an earlier step sets the same");
    }

    void checkNamesTheLineAndTheCause() {
        QFETCH(QString, text);
        const QTemporaryDir folder;
        writeFile(folder.filePath("file.yaml").toStdString(), text.toStdString());
        const Ran ran = runYardctl("check " + folder.filePath("file.yaml"));
        VERIFY_CONTAINS(ran.errors, QTest::currentDataTag());
        QCOMPARE(ran.code, 1);
    }

    void aNewTokenWorksByItsHash() {
        SampleService shop;
        const Ran made = runYardctl("token new eve --role viewer --json");
        shop.agent.tokens = {{.name = "eve", .sha256 = jsonAt(made, "/sha256").toStdString()}};
        shop.restart();
        QCOMPARE(shop.rest.send("GET", shop.url + "/v1/status", jsonAt(made, "/token").toStdString()).at("/token/name"),
                 "eve");
        const QString toFile = "token new eve --file " + shop.folder.filePath("eve");
        const Ran filed = runYardctl(toFile);
        const std::string token = readFile(shop.folder.filePath("eve").toStdString());
        QVERIFY(token.size() == 65 && !filed.output.contains(toQString(token).trimmed()));
        QVERIFY(!(QFile::permissions(shop.folder.filePath("eve")) & (QFile::ReadGroup | QFile::ReadOther)));
        QCOMPARE(runYardctl(toFile).code, 1);
        QCOMPARE(readFile(shop.folder.filePath("eve").toStdString()), token);
    }
};

const bool ctlReadingAdded = addSuite<CtlReadingTest>();

}  // namespace switchyard::test

#include "reading_test.moc"
