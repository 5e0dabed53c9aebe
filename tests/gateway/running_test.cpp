#include <switchyard/gateway/quick_config.h>

#include "gateway/edge.h"
#include "support/programs.h"

namespace switchyard::test {

/// Config, reloading, the access log and the end.
class GatewayRunningTest : public QObject {
    Q_OBJECT

private slots:
    void mistakesInTheConfigSayWhereAndWhat() {
        const auto errorOf = [](const std::string& gateway) {
            return thrownBy([&] {
                std::ignore = parseConfig(
                    "service: s\nroutes: {pay: {pools: {production: {endpoints: 'http://a'}}}, "
                    "rpc: {pools: {production: {endpoints: 'grpc://a'}}}}\ngateway: " +
                    gateway);
            });
        };
        for (const auto& [paths, expected] : std::vector<std::pair<std::string, std::string>>{
                 {"", "config:3: gateway.paths: needs at least one"},
                 {"{resource: r}", "gateway.paths.0: needs exactly one of route and to"},
                 {"{to: 'http://a'}", "needs a resource"},
                 {"{route: pya}", "there is no route \"pya\""},
                 {"{route: rpc}",
                  "config:2: routes.rpc.pools.production.endpoints.0: expected a URL that begins with http"},
                 {"{route: pay, resource: rpc}", "only one route"},
                 {"{resource: r, to: 'a:80'}", "begins with http://"},
                 {"{resource: r, to: 'http://a:99999'}", "port"},
                 {"{resource: r, to: 'http://u:p@a'}", "password"},
                 {"{resource: r, to: 'http://a?x'}", "no query"},
                 {"{resource: r, to: 'http://localhost:8080'}", "the gateway's own address"},
                 {"{route: pay, prefix: pay}", "must begin with /"},
                 {"{route: pay, prefix: '/pay/*'}", "needs no *"},
                 {"{route: pay, prefix: /a/../b}", "plain path"},
                 {"{route: pay, host: 'a:80'}", "no scheme or port"},
                 {"{route: pay, prefix: /a}, {route: pay, prefix: /A/}", "paths.1: an earlier path has the same"},
                 {"{route: pay, fallback: {status: 100}}", "fallback.status"},
                 {"{route: pay, fallback: {status: 204, body: x}}", "has no body"},
                 {"{route: pay, fallback: {status: 200, methods: post}}", "in capitals"},
                 {"{route: pay, fallback: {status: 200, headers: {a: \"1\\r\\nb: 2\"}}}", "line break"},
                 {"{route: pay, fallback: {status: 200, headers: {content-length: 1}}}", "sets this header itself"}}) {
            VERIFY_CONTAINS(errorOf("{paths: [" + paths + "]}"), expected);
        }
        VERIFY_CONTAINS(errorOf("{paths: [{route: pay, resource: logn}]}\nresources: {login: {timeout: 1s}}"),
                        "did you mean \"login\"");
        VERIFY_CONTAINS(errorOf("{paths: [{route: pay, fallback: {status: 200, body: []}}]}"), "in quotes");
        VERIFY_CONTAINS(errorOf("{paths: [{route: pay}], trusted: 10.0.0.0/33}"),
                        "gateway.trusted: expected addresses");
        VERIFY_CONTAINS(errorOf("{paths: [{route: pay}], access_log: on}"), "a file, stdout or off");
        VERIFY_CONTAINS(thrownBy([] { const gateway::Gateway gateway{parseConfig("service: s")}; }),
                        "needs a gateway section");
        VERIFY_CONTAINS(thrownBy([] { const Edge edge{{.keys = "access_log: no/folder,"}}; }),
                        "cannot write the access log");
    }

    void withNoFileOneServiceIsProtectedUnderANameOfItsOwn() {
        const Config config = parseConfig(gateway::quickConfigOf({"127.0.0.1:8080", "http://localhost:9000"}));
        QCOMPARE(config.service, "gateway-9000");
        const ResourcePolicy& policy = config.policies.policyOf("upstream");
        QVERIFY(policy.timeout && policy.bulkhead && policy.breaker && !policy.retry);
        QCOMPARE(parseConfig(gateway::quickConfigOf({"[::1]:80", "https://stock.internal/v1"})).service,
                 "stock.internal");
    }

    void aReloadChangesWhereRequestsGoAndLetsThoseUnderWayFinish() {
        Edge edge;
        Wire client = edge.send(plainGet);
        Wire old = edge.a.accept();
        edge.save({.paths = "{route: new}", .rest = "routes: {new: {pools: {production: {endpoints: $B}}}}"});
        QVERIFY(edge.gateway->service().reload());
        old.readHead();
        old.send(replyWith(200, "old"));
        QVERIFY(client.readMessage().ends_with("old"));
        client.send(plainGet);
        VERIFY_CONTAINS(edge.b.accept().readHead(), "GET / ");
    }

    void aSavedFileIsFollowedWithoutASignal() {
        Edge edge{{.paths = "{prefix: /a, resource: r, to: $DEAD}"}};
        QCOMPARE(edge.verdict(requestFor("GET /b")), "404");
        edge.save({.paths = "{prefix: /b, resource: r, to: $DEAD}"});
        EVENTUALLY_COMPARE(edge.verdict(requestFor("GET /b")), "502 failed");
    }

    void aVersionThatCannotWorkChangesNothingAndRaisesAnAlarm() {
        const std::string routes =
            "routes: {x: {pools: {production: {endpoints: $A}}}, y: {pools: {production: {endpoints: $B}}}}";
        Edge edge{{.paths = "{resource: r, route: x}", .rest = routes}};
        for (const auto& [setup, expected] : std::vector<std::pair<Edge::Setup, const char*>>{
                 {{"{timeout: 1s}", "{resource: r, route: y}", "", routes}, "until a restart"},
                 {{"{timeout: 1s}", "{resource: r, to: $B}", "access_log: no/folder,", routes},
                  "cannot write the access log"},
                 {{"{timeout: 1s}", "{resource: r}", "", routes}, "exactly one of route and to"}}) {
            edge.save(setup);
            QVERIFY(!edge.gateway->service().reload());
            VERIFY_CONTAINS(edge.ask("GET", "/v1/status").at("/alarms"), expected);
            QCOMPARE(edge.report("/policy/timeout"), "");
            edge.pass(edge.a, plainGet);
        }
        edge.save({.paths = "{resource: r, to: $B}", .keys = "threads: 3,", .rest = routes});
        QVERIFY(edge.gateway->service().reload());
        VERIFY_CONTAINS(edge.ask("GET", "/v1/status").at("/alarms"), "only a restart can change gateway.threads");
        edge.pass(edge.b, plainGet);
    }

    void drainingAnswersEveryRequestThatHasBegunOrComesOnAKeptConnection() {
        const Edge edge{{.keys = "threads: 2,"}};
        Wire idle = edge.send(requestFor("GET /%") + "\r\n");
        Wire kept = edge.send(requestFor("GET /%"));
        idle.readMessage();
        kept.readMessage();
        Wire waiting = edge.send(plainGet);
        Wire server = edge.a.accept();
        std::ignore = edge.gateway->drain();
        QVERIFY(QTest::qWaitFor([&] { return !Wire::to(portOf(edge.gateway->url())).isOpen(); }, patience));
        kept.send(requestFor("GET /%"));
        QCOMPARE(verdictOf(kept.readToEnd()), "400");
        QCOMPARE(idle.readToEnd(), "");
        QVERIFY(!edge.gateway->isDrained());
        server.send(replyWith(200));
        VERIFY_CONTAINS(waiting.readToEnd(), "200 OK\r\nContent-Length: 0\r\nConnection: close");
        kept.close();
        waiting.close();
        QTRY_VERIFY_WITH_TIMEOUT(edge.gateway->isDrained(), patience);
    }

    void destroyingItCutsOffWhatRunsAndWhatWaits() {
        Edge edge{{.policy = "{bulkhead: {concurrency: 1, max_wait: 1min}}", .keys = "threads: 2, access_log: log,"}};
        std::array clients{edge.send(plainGet), edge.send(plainGet), edge.send(plainGet)};
        Wire server = edge.a.accept();
        EVENTUALLY_COMPARE(edge.report("/bulkhead/waiting"), "2");
        edge.gateway.reset();
        for (Wire& client : clients) {
            QCOMPARE(client.readToEnd(), "");
        }
        QVERIFY(server.readToEnd().starts_with("GET / "));
        QCOMPARE(toQString(readFile(edge.folder / "log")).count("the gateway ended"), 3);
    }

    void theAccessLogHasALineOfJsonForEachRequestAndNoSecret() {
        Edge edge{{.policy = "{limit: {rate: 1/h}}", .keys = "access_log: access.log,"}};
        const std::filesystem::path log = edge.folder / "access.log";
        edge.pass(edge.a, requestFor("POST /a\"b\xff?token=secret", "Authorization: secret\r\n", "body"), stranger,
                  201);
        EVENTUALLY_CONTAINS(readFile(log), "\n");
        json::object line = parseJson(readFile(log)).as_object();
        QVERIFY(line.erase("time") == 1 && line.erase("micros") == 1);
        const json::object expected{{"client", stranger}, {"method", "POST"},        {"host", "shop"},
                                    {"path", "/a\"b%FF"}, {"status", 201},           {"received", 4},
                                    {"sent", 0},          {"resource", "r"},         {"outcome", "ok"},
                                    {"attempts", 1},      {"endpoint", edge.a.url()}};
        QVERIFY2(line == expected, toText(line).c_str());

        std::filesystem::rename(log, edge.folder / "rotated.log");
        QCOMPARE(edge.verdict(plainGet), "429 rate_limited");
        QCOMPARE(edge.verdict("nonsense\r\n\r\n"), "400");
        QCOMPARE(edge.verdict(requestFor("GET http://ann:secret@shop/")), "400");
        edge.gateway.reset();
        const QString rest = toQString(readFile(log));
        QVERIFY2(rest.count('\n') == 3 && rest.contains("rate_limited") && !rest.contains("secret"), qPrintable(rest));
    }

    void slowClientsOverTlsAreToldSoAndHoldUpNoDrain() {
        const QTemporaryDir keys;
        QVERIFY(makeCertificate(keys.path()));
        const std::string tls =
            std::format("tls: {{cert: {0}/cert.pem, key: {0}/key.pem}},", keys.path().toStdString());
        Edge edge{{.keys = tls + "client_timeout: 1s,"}};
        const QString address = toQString(edge.gateway->url()).section('/', 2);
        VERIFY_CONTAINS(runProgram("openssl", {"s_client", "-quiet", "-connect", address}, "GET / HT").output,
                        "408 Request Timeout");

        edge.start({.keys = tls + "client_timeout: 1h,"});
        Wire mute = edge.send({});
        std::ignore = edge.gateway->drain();
        QCOMPARE(mute.readToEnd(), "");
    }

    void tlsIsSpokenOnBothSidesAndItsCertificateIsFollowed() {
        const QTemporaryDir keys;
        QVERIFY(makeCertificate(keys.filePath("inner")) && makeCertificate(keys.filePath("outer")) &&
                makeCertificate(keys.filePath("client")));
        const std::string at = keys.path().toStdString();
        const auto tlsOf = [&](const char* name) {
            return std::format("cert: {0}/{1}/cert.pem, key: {0}/{1}/key.pem", at, name);
        };
        const Edge inner{{.paths = "{resource: r, to: $DEAD, fallback: {status: 200, body: inner}}",
                          .keys = std::format("tls: {{{}, client_ca: {}/client/cert.pem}},", tlsOf("inner"), at)}};
        Edge::Setup setup{.paths = std::format("{{resource: r, to: '{}'}}", inner.gateway->url()),
                          .keys = std::format("tls: {{{}}},", tlsOf("outer"))};
        Edge outer{setup};
        const auto fetch = [&] {
            return Rest{net::makeClientTls(at + "/outer/cert.pem")}.send("GET", outer.gateway->url(), "");
        };
        QCOMPARE(fetch().status, 502);
        VERIFY_CONTAINS(outer.ask("GET", "/v1/events").text, "certificate verify failed: self-signed certificate");
        setup.rest = std::format("client: {{ca_file: {}/inner/cert.pem}}", at);
        outer.start(setup);
        QCOMPARE(fetch().status, 403);
        setup.rest = std::format("client: {{ca_file: {}/inner/cert.pem, {}}}", at, tlsOf("client"));
        outer.start(setup);
        QCOMPARE(fetch().text, "inner");

        writeFile(at + "/outer/key.pem", "broken");
        EVENTUALLY_CONTAINS(outer.ask("GET", "/v1/status").at("/alarms"), "bad_gateway_certificate");
        QCOMPARE(fetch().text, "inner");
        QVERIFY(makeCertificate(keys.filePath("outer")));
        EVENTUALLY_COMPARE(fetch().text, "inner");
        EVENTUALLY_COMPARE(outer.ask("GET", "/v1/status").at("/alarms"), "[]");
    }
};

const bool gatewayRunningAdded = addSuite<GatewayRunningTest>();

}  // namespace switchyard::test

#include "running_test.moc"
