#include "interop/gateway_program.h"

#include <QRegularExpression>

#include <csignal>

namespace switchyard::test {

/// With nginx behind it, and curl and wrk before it.
class GatewayProgramTest : public QObject {
    Q_OBJECT

private slots:
    void eachPatternShowsToCurlAndIsSteeredByYardctl() {
        Nginx grey{"return 200 grey;"};
        const Nginx production{
            "location / { return 200 production; } location /bad { return 500 bad; } location /slow { limit_rate 1; }"};
        writeFile(production.folder.filePath("slow").toStdString(), "slow");
        GatewayProgram gateway{twoPools(grey, production, "{}")};
        const auto steer = [&](const QString& words) { QCOMPARE(gateway.yardctl(words + " --reason test"), 0); };
        QCOMPARE(gateway.curl("/"), "200 production");

        steer("route r default grey=100");
        QCOMPARE(gateway.curl("/"), "200 grey");
        grey.process.reset();
        QCOMPARE(gateway.curl("/", {"-d", "pay"}), "200 production");
        steer("route r --back");

        steer("degrade edge r");
        QCOMPARE(gateway.curl("/extra/../"), "503 degraded");
        steer("restore edge r");
        steer("degrade edge --tier optional");
        QCOMPARE(gateway.curl("/extra"), "200 degraded none");
        QCOMPARE(gateway.curl("/extra", {"-d", "pay"}), "503 degraded");
        steer("restore edge --tier optional");
        QCOMPARE(gateway.curl("/extra"), "200 production");

        steer("policy edge r limit.rate=1/h limit.per=x-key");
        QCOMPARE(gateway.curl("/", {"-H", "x-key: ann"}), "200 production");
        QCOMPARE(gateway.curl("/", {"-H", "x-key: ann"}), "429 rate_limited");
        QCOMPARE(gateway.curl("/", {"-H", "x-key: bob"}), "200 production");

        steer("policy edge r limit=off bulkhead.concurrency=1");
        Wire slow = Wire::to(portOf(gateway.url.toStdString()));
        slow.send("GET /slow HTTP/1.0\r\n\r\n");
        EVENTUALLY_COMPARE(gateway.ask("GET", "/v1/resources/r").at("/in_flight"), "1");
        QCOMPARE(gateway.curl("/"), "503 bulkhead_full");
        slow.close();
        steer("policy edge r bulkhead=off timeout=500ms");
        QCOMPARE(gateway.curl("/slow"), "504 timed_out");

        steer("policy edge r timeout=off retry.attempts=2 breaker.consecutive_failures=2 breaker.open_for=1min");
        QCOMPARE(gateway.curl("/bad"), "500 bad");
        QCOMPARE(gateway.curl("/"), "503 short_circuited");
        EVENTUALLY_COMPARE(gateway.curl("/extra"), "200 degraded none");
        steer("breaker edge r reset");
        QCOMPARE(gateway.curl("/"), "200 production");
        steer("breaker edge r open");
        QCOMPARE(gateway.curl("/"), "503 short_circuited");
    }

    void aThousandPoolSwitchesAndAHundredReloadsUnderLoadFailNoRequest() {
        const Nginx grey{"return 200 grey$uri;"};
        const Nginx production{"return 200 production$uri;"};
        const auto version = [&](int number) {
            return twoPools(grey, production,
                            std::format("{{timeout: {}s, breaker: {{}}, bulkhead: {{concurrency: {}}}}}", 20 + number,
                                        100 + number),
                            std::format("}}, {{prefix: /v{}, route: r, strip_prefix: true", number).c_str());
        };
        GatewayProgram gateway{version(0)};
        const QString script = gateway.folder.filePath("post.lua");
        writeFile(script.toStdString(), "wrk.method = 'POST'; wrk.body = 'pay'");
        Daemon gets{"wrk", {"-t1", "-c6", "-d10m", "--timeout", "30s", gateway.url}};
        Daemon posts{"wrk", {"-t1", "-c6", "-d10m", "--timeout", "30s", "-s", script, gateway.url}};
        const auto fetch = [&](const std::string& path) {
            return toQString(gateway.rest.send("GET", gateway.url.toStdString() + path, "").text);
        };
        for (int turn = 1; turn <= 1000; ++turn) {
            const QString pool = turn % 2 == 0 ? "production" : "grey";
            const json::object change{{"reason", "test"}, {"weights", {{pool.toStdString(), 100}}}};
            QCOMPARE(gateway.ask("PUT", "/v1/overrides/route/r/default", toText(change)).status, 200);
            QCOMPARE(fetch("/"), pool + "/");
            if (turn % 10 == 0) {
                gateway.save(version(turn / 10));
                gateway.daemon->signal(SIGHUP);
                QVERIFY(QTest::qWaitFor([&] { return fetch(std::format("/v{}/new", turn / 10)) == pool + "/new"; },
                                        patience));
            }
        }
        for (Daemon* load : {&gets, &posts}) {
            load->signal(SIGINT);
            QCOMPARE_GT(std::stoi(load->await("(\\d+) requests in[^$]*Transfer/sec")), 1000);
            QVERIFY2(!load->output().contains(QRegularExpression{"errors|Non-2xx"}), qPrintable(load->output()));
        }
        const RestReply report = gateway.ask("GET", "/v1/resources/r");
        QCOMPARE(report.at("/totals/failed") + report.at("/totals/timed_out"), "00");
        qInfo("%s requests", qPrintable(report.at("/totals/ok")));
    }

    void aGigabytePassesUpAndDownInConstantMemory() {
        const Nginx store{"client_max_body_size 0; dav_methods PUT;"};
        const GatewayProgram gateway{store};
        const std::string file = gateway.folder.filePath("big").toStdString();
        writeFile(file, "begin");
        std::filesystem::resize_file(file, std::uintmax_t{1} << 30);
        QCOMPARE(gateway.curl("/nothing").left(3), "404");
        const int before = gateway.peakKib();
        QCOMPARE(gateway.curl("/big", {"-T", toQString(file)}), "201");
        const Ran compared =
            runProgram("sh", {"-c", "curl -sS --noproxy '*' $0/big | cmp - $1", gateway.url, toQString(file)});
        QVERIFY2(compared.code == 0, qPrintable(compared.output + compared.errors));
        qInfo("peak memory: %d KiB before, %d KiB after", before, gateway.peakKib());
        QCOMPARE_GT(before, 0);
        QCOMPARE_LT(gateway.peakKib() - before, 8 << 10);
    }

    void clientsThatAreKilledLeaveNoPermitAndNoDescriptorBehind() {
        const Nginx slow{"limit_rate 20k;"};
        writeFile(slow.folder.filePath("big").toStdString(), std::string(5 << 20, 'x'));
        GatewayProgram gateway{slow};
        const auto inUse = [&] { return gateway.ask("GET", "/v1/resources/upstream").at("/in_flight"); };
        QCOMPARE(inUse(), "0");
        const auto idle = gateway.descriptors();
        for (int round = 0; round < 3; ++round) {
            std::optional<Daemon> load{std::in_place, "wrk",
                                       QStringList{"-t1", "-c300", "-d10m", gateway.url + "/big"}};
            EVENTUALLY_COMPARE(inUse(), "256");
            load.reset();
            EVENTUALLY_COMPARE(inUse(), "0");
        }
        EVENTUALLY_COMPARE(gateway.descriptors(), idle);
    }

    void aSignalEndsItOnlyOnceItsRequestsAreDone() {
        const Nginx slow{"limit_rate 100k;"};
        writeFile(slow.folder.filePath("big").toStdString(), std::string(250'000, 'x'));
        const GatewayProgram gateway{slow};
        Wire client = Wire::to(portOf(gateway.url.toStdString()));
        client.send("GET /big HTTP/1.0\r\n\r\n");
        client.readHead();
        gateway.daemon->signal(SIGTERM);
        QCOMPARE(client.readToEnd().size(), 250'000U);
        client.close();
        QCOMPARE(gateway.daemon->awaitEnd(), 0);
    }

    void mistakesOnTheCommandLineNameTheOption() {
        const Port taken;
        const auto errorOf = [](const std::string& words) {
            const Ran ran = runProgram(BIN_DIR "/switchyard-gateway", toQString(words).split(' ', Qt::SkipEmptyParts));
            return ran.code > 0 ? ran.errors : "it did not fail";
        };
        VERIFY_CONTAINS(errorOf(""), "Give --config FILE, or --listen ADDRESS --to URL");
        VERIFY_CONTAINS(errorOf("--listen 8080 --to http://127.0.0.1:1"), ": --listen: expected an address and a port");
        VERIFY_CONTAINS(errorOf("--listen 127.0.0.1:0 --to localhost:1"), ": --to: expected a URL");
        VERIFY_CONTAINS(errorOf("--agent off --to http://127.0.0.1:1 --listen " + taken.url().substr(7)),
                        "cannot listen on");
        VERIFY_CONTAINS(errorOf("--listen 127.0.0.1:0 --to http://127.0.0.1:1 --agent " + taken.url().substr(7)),
                        ": --agent: cannot listen on");
    }
};

const bool gatewayProgramAdded = addSuite<GatewayProgramTest>();

}  // namespace switchyard::test

#include "gateway_test.moc"
