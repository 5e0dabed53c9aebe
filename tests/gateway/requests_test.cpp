#include <switchyard/policy/request_path.h>

#include "gateway/edge.h"

#include <random>

namespace switchyard::test {

/// Which requests are taken, where they go, and what of them is believed.
class GatewayRequestsTest : public QObject {
    Q_OBJECT

private slots:
    void ambiguousFramingIsRefusedAndNothingAfterItIsRead() {
        const Edge edge;
        for (const char* headers :
             {"Content-Length: 3\r\nTransfer-Encoding: chunked\r\n",
              "Transfer-Encoding: chunked\r\nContent-Length: 3\r\n", "Content-Length: 3\r\nContent-Length: 4\r\n",
              "Content-Length: 3, 4\r\n", "Content-Length: +3\r\n", "Content-Length: 0x3\r\n",
              "Content-Length: 99999999999999999999\r\n", "Content-Length:\r\n", "Transfer-Encoding: chunked, gzip\r\n",
              "Transfer-Encoding: xchunked\r\n", "Transfer-Encoding: identity\r\n",
              "Transfer-Encoding: chunked\r\nTransfer-Encoding: chunked\r\n", "Transfer-Encoding : chunked\r\n",
              "X: a\nTransfer-Encoding: chunked\r\n", "X: a\rb\r\n"}) {
            const QString all =
                toQString(edge.send(requestFor("POST /", headers) + "0\r\n\r\n" + plainGet).readToEnd());
            QVERIFY2(all.startsWith("HTTP/1.1 400 ") && all.count("HTTP/1.1 ") == 1, qPrintable(headers + all));
        }
        for (const char* request :
             {"POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", "GET / HTTP/1.1\r\n\r\n",
              "GET / HTTP/1.1\r\nHost: a\r\nHost: b\r\n\r\n", "GET / HTTP/1.1\r\nHost: a/b\r\n\r\n",
              "GET / HTTP/1.1\r\nHost: a:b\r\n\r\n", "GET http://u@a/ HTTP/1.1\r\nHost: a\r\n\r\n",
              "GET / HTTP/1.1\nHost: a\n\n", "PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"}) {
            QCOMPARE(edge.verdict(request), "400");
        }
        QVERIFY(!edge.a.hasCaller());
    }

    void aMalformedChunkEndsTheRequestWithoutEndingItsBody() {
        const Edge edge;
        for (const char* chunk : {"x\r\n", "2\nab\r\n0\r\n\r\n", "2\r\nabc\r\n0\r\n\r\n", "fffffffffffffffff\r\n"}) {
            Wire client = edge.send(requestFor("POST /", "Transfer-Encoding: chunked\r\n") + chunk);
            QCOMPARE(verdictOf(client.readToEnd()), "400");
            QVERIFY(!edge.a.accept().readToEnd().ends_with("0\r\n\r\n"));
        }
    }

    void noSpellingOfAPathSlipsPastItsGuard() {
        Edge edge{{.paths = "{resource: open, to: $B}, {prefix: /pay, resource: r, to: $A}"}};
        QCOMPARE(edge.ask("PUT", "/v1/overrides/degrade/r", "{\"reason\": \"test\"}").status, 200);
        for (const char* path : {"/pay", "/pay/", "/pay?x", "/a/../pay", "/../../pay", "/./pay", "/a/%2e%2E/pay",
                                 "//pay", "/%70ay", "/PAY", "/pay;x=1", "/;x/pay", "/%2fpay", "/pay%2Fnow", "/\\pay",
                                 "/a/b/../../pay/.", "HTTP://other/pay"}) {
            QCOMPARE(path + (" " + edge.verdict(requestFor(std::format("GET {}", path)))),
                     path + QString{" 503 degraded"});
        }
        for (const char* path : {"/a/..%2fpay", "/a%2f..%2fpay", "/a/..;/pay", "/a\\..\\pay", "/;%2Fx/pay", "/pay%00",
                                 "/pay%", "/%zz", "/pay#x", "pay", "*"}) {
            QCOMPARE(path + (" " + edge.verdict(requestFor(std::format("GET {}", path)))), path + QString{" 400"});
        }
        VERIFY_CONTAINS(edge.seenBy(edge.b, requestFor("GET /pay/../a/./b..c?/../pay")), "GET /a/b..c?/../pay HTTP");
        edge.pass(edge.b, requestFor("GET /payments"));
    }

    void aPathThatIsSentOnReadsTheSameAgainAndHasNoDotSegment() {
        constexpr std::array parts{"/", "/", "/", ".", "..", "a", "%2e", "%2F", "\\", ";", "%", "%41"};
        std::mt19937 random{7};
        int accepted = 0;
        for (int round = 0; round < 20'000; ++round) {
            std::string text = "/";
            for (auto left = random() % 9; left > 0; --left) {
                text += parts.at(random() % parts.size());
            }
            if (const std::optional<RequestPath> path = readRequestPath(text)) {
                const RequestPath again = readRequestPath(path->onward).value_or(RequestPath{});
                const QString plain = toQString(path->plain + "/");
                QVERIFY2(again.onward == path->onward && again.plain == path->plain && !plain.contains("/./") &&
                             !plain.contains("/../") && !path->plain.contains("//"),
                         text.c_str());
                ++accepted;
            }
        }
        QCOMPARE_GT(accepted, 5000);
    }

    void theMostSpecificHostAndThenTheLongestPrefixWin() {
        const Edge edge{
            {.paths = "{host: Api.example, resource: r, to: $A/exact}, {host: '*.example', prefix: /v1, resource: r, "
                      "to: $A/wild},"
                      "{prefix: /v1, resource: r, to: $A/any/}, {prefix: /订单, resource: r, to: $A, keep_host: false},"
                      "{prefix: /v1/old/, resource: r, to: $A/new, strip_prefix: true}"}};
        const auto get = [](const char* host, const char* target) {
            return std::format("GET {} HTTP/1.1\r\nHost: {}\r\n\r\n", target, host);
        };
        for (const auto& [host, target, expected] :
             std::vector<std::array<const char*, 3>>{{"api.EXAMPLE.:8080", "/v1/old", "/exact/v1/old"},
                                                     {"a.b.example", "/v1/x", "/wild/v1/x"},
                                                     {"example", "/v1", "/any/v1"},
                                                     {"[::1]:80", "/v1/old/a%2Fb?q", "/new/a%2Fb?q"},
                                                     {"x", "//V1/old", "/new"},
                                                     {"x", "/v1/old/", "/new/"},
                                                     {"x", "http://api.example?q", "/exact/?q"}}) {
            QCOMPARE(edge.seenBy(edge.a, get(host, target)).section(' ', 1, 1), expected);
        }
        VERIFY_CONTAINS(edge.seenBy(edge.a, get("b.example", "/%E8%AE%A2%E5%8D%95/1")),
                        "\r\nHost: " + edge.a.url().substr(7));
        QCOMPARE(edge.verdict(get("b.example", "/v2")), "404");
        QCOMPARE(edge.verdict(get("api.example", "/").replace(4, 1, edge.b.url() + "/v2")), "404");
        QVERIFY(!edge.b.hasCaller());
    }

    void aRedirectToTheUpstreamsOwnAddressLeadsToTheGateway() {
        const Edge edge{{.paths = "{prefix: /shop/, resource: r, to: $A/app, strip_prefix: true}"}};
        const std::string own = edge.a.url();
        for (const auto& [given, expected] :
             std::vector<std::pair<std::string, std::string>>{{own + "/app/cart?x", "/shop/cart?x"},
                                                              {own + "/apple", own + "/apple"},
                                                              {own + "/app//host", own + "/app//host"},
                                                              {"/cart", "/cart"}}) {
            Wire client = edge.send(requestFor("GET /shop"));
            const Wire server = edge.a.accept();
            server.send("HTTP/1.1 302 Found\r\nConnection: close\r\nContent-Length: 0\r\nLocation: " + given +
                        "\r\n\r\n");
            VERIFY_CONTAINS(client.readMessage(), "\r\nLocation: " + expected + "\r\n");
        }
    }

    void aStrangersForwardingHeadersAreReplacedAndATrustedProxysAreKept() {
        const Edge edge{{.keys = "trusted_headers: x-staff,"}};
        const std::string request =
            requestFor("GET /",
                       "X-Forwarded-For: 10.0.0.1\r\nX-Forwarded-For: 10.0.0.2\r\nX-Forwarded-Proto: https\r\n"
                       "X-Forwarded-Host: bank\r\nX-Forwarded-Port: 1\r\nForwarded: for=x\r\nX-Real-IP: x\r\n"
                       "X_Forwarded_For: x\r\nX-Switchyard-Pool: grey\r\nX-Staff: 1\r\nX_Staff: 1\r\n");
        QCOMPARE(edge.seenBy(edge.a, request, stranger),
                 "GET / HTTP/1.1\r\nHost: shop\r\nX-Forwarded-For: 127.0.0.2\r\nX-Forwarded-Proto: "
                 "http\r\nX-Forwarded-Host: shop\r\n\r\n");
        QCOMPARE(edge.seenBy(edge.a, request),
                 "GET / HTTP/1.1\r\nHost: shop\r\nX-Forwarded-Proto: https\r\nX-Forwarded-Host: "
                 "bank\r\nX-Forwarded-Port: 1\r\n"
                 "Forwarded: for=x\r\nX-Real-IP: x\r\nX-Switchyard-Pool: grey\r\nX-Staff: 1\r\nX_Staff: 1\r\n"
                 "X-Forwarded-For: 10.0.0.1, 10.0.0.2, 127.0.0.1\r\n\r\n");
    }

    void aStrangerCannotChooseItsGroupButItsAddressAndPathCount() {
        const Edge edge{{.paths = "{route: r}",
                         .rest = "routes: {r: {sticky: x-user, follow_pool: true, customers: {boss: staff},"
                                 "pools: {production: {endpoints: $A}, grey: {endpoints: $B}}, groups: ["
                                 "{name: staff, match: {x-staff: '1'}, weights: {grey: 100}},"
                                 "{name: office, match: {client_address: {cidr: 127.0.0.3/32}}, weights: {grey: 100}},"
                                 "{name: beta, match: {path: {prefix: /beta}, method: GET}, weights: {grey: 100}},"
                                 "{name: rest, weights: {grey: 0.1, production: 99.9}}]}}"}};
        for (const char* claim : {"X-Staff: 1\r\n", "X-User: boss\r\n", "X-Switchyard-Pool: grey\r\n"}) {
            edge.pass(edge.b, requestFor("GET /", claim));
            const QString seen = edge.seenBy(edge.a, requestFor("GET /", claim), stranger);
            QVERIFY2(seen.count("X-Switchyard-Pool") == 1 && seen.contains("Pool: production"), qPrintable(seen));
        }
        edge.pass(edge.b, plainGet, "127.0.0.3");
        edge.pass(edge.b, requestFor("GET /x/../%62eta"), stranger);
        edge.pass(edge.a, requestFor("GET /", "X-User: ann\r\npath: /beta\r\nclient_address: 127.0.0.3\r\n"));
    }

    void headsPastTheLimitsAreRefusedHoweverTheyArrive() {
        const Edge edge;
        QCOMPARE(edge.verdict(requestFor("GET /" + std::string(33'000, 'a'))), "431");
        QCOMPARE(edge.verdict(requestFor("GET /", QString{"A: 1\r\n"}.repeated(256).toStdString())), "431");
        QCOMPARE(edge.verdict(requestFor("GET /", "Connection: " + QString{"a,"}.repeated(33).toStdString() + "\r\n")),
                 "431");
        Wire client = edge.send("GET / HTTP/1.1\r\nA");
        for (int line = 0; line < 40; ++line) {
            client.send(": " + std::string(1000, 'a') + "\r\nA");
            std::this_thread::sleep_for(2ms);
        }
        QCOMPARE(verdictOf(client.readMessage()), "431");
        edge.pass(edge.a, requestFor("GET /", "Cookie: " + std::string(32'000, 'a') + "\r\n"));
    }

    void slowClientsAreToldSoAndAreNoFaultOfTheUpstream() {
        Edge edge{{.keys = "client_timeout: 200ms, idle_timeout: 200ms,"}};
        QCOMPARE(edge.verdict("GET / HT"), "408");
        QCOMPARE(edge.verdict(requestFor("POST /", "Content-Length: 9\r\n") + "some"), "408");
        QCOMPARE(edge.send({}).readToEnd(), "");
        QVERIFY(!edge.a.hasCaller());

        Wire trickler = edge.send(requestFor("POST /", "Content-Length: 9000000\r\n"));
        const Wire fed = edge.a.accept();
        QVERIFY(QTest::qWaitFor(
            [&] {
                trickler.send("x");
                std::this_thread::sleep_for(20ms);
                return edge.report("/totals/ignored") == "1";
            },
            patience));
        QCOMPARE(verdictOf(trickler.readMessage()), "408");

        const Wire deaf = edge.send(plainGet);
        Wire server = edge.a.accept();
        server.send("HTTP/1.1 200 OK\r\nContent-Length: 900000000\r\n\r\n");
        QCOMPARE_GT(server.flood(100 << 20), 0U);
        server.readToEnd();
        EVENTUALLY_COMPARE(edge.report("/totals/ignored"), "2");

        Wire listener = edge.send(plainGet);
        const Wire quiet = edge.a.accept();
        quiet.send("HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n\r\n");
        QVERIFY(listener.readToEnd().ends_with("chunked\r\nContent-Type: text/event-stream\r\n\r\n"));
    }

    void connectionsPastTheLimitAreToldSoOnEveryThread() {
        const Edge edge{{.keys = "max_connections: 1, threads: 2,"}};
        const Wire busy = edge.send(plainGet);
        const Wire server = edge.a.accept();
        for (int turn = 0; turn < 2; ++turn) {
            const std::string response = edge.send(plainGet).readToEnd();
            QCOMPARE(verdictOf(response), "503 bulkhead_full");
            VERIFY_CONTAINS(response, "more than 1 connections are open");
        }
    }
};

const bool gatewayRequestsAdded = addSuite<GatewayRequestsTest>();

}  // namespace switchyard::test

#include "requests_test.moc"
