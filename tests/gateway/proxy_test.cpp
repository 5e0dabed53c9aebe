#include "gateway/edge.h"

namespace switchyard::test {

/// What passes through, byte for byte.
class GatewayProxyTest : public QObject {
    Q_OBJECT

private slots:
    void aRequestAndItsResponsePassWithoutTheHeadersOfTheirHops() {
        const Edge edge;
        Wire client = edge.send(requestFor("POST /a%2Fb//c?q=[1]&r=%zz",
                                           "Connection: x-hop\r\nX-Hop: 1\r\nKeep-Alive: 5\r\nTE: trailers\r\n"
                                           "Proxy-Authorization: secret\r\nCookie: a\r\ncookie: b\r\n",
                                           "body"));
        Wire server = edge.a.accept();
        QCOMPARE(toQString(server.readMessage()),
                 "POST /a%2Fb//c?q=[1]&r=%zz HTTP/1.1\r\nHost: shop\r\nCookie: a\r\ncookie: b\r\n"
                 "X-Forwarded-For: 127.0.0.1\r\nX-Forwarded-Proto: http\r\nX-Forwarded-Host: shop\r\n"
                 "Content-Length: 4\r\n\r\nbody");
        server.send(
            "HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 201 Made\r\nSet-Cookie: a\r\nSet-Cookie: b\r\n"
            "Connection: x-own\r\nX-Own: 1\r\nKeep-Alive: 9\r\nContent-Length: 2\r\n\r\nok");
        QCOMPARE(toQString(client.readMessage()),
                 "HTTP/1.1 201 Created\r\nContent-Length: 2\r\nSet-Cookie: a\r\nSet-Cookie: b\r\n\r\nok");
    }

    void bothConnectionsAreKeptAndPipelinedRequestsKeepTheirOrder() {
        const Edge edge;
        Wire client = edge.send(requestFor("POST /1", {}, "x") + "\r\n" + requestFor("GET /2"));
        Wire server = edge.a.accept();
        for (const char* number : {"1", "2", "3"}) {
            if (number == std::string_view{"3"}) {
                for (const char letter : requestFor("GET /3")) {
                    client.send({&letter, 1});
                    std::this_thread::sleep_for(1ms);
                }
            }
            VERIFY_CONTAINS(server.readMessage(), std::format(" /{} ", number));
            server.send(std::format("HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n{}", number));
            QVERIFY(client.readMessage().ends_with(number));
        }
        QVERIFY(!edge.a.hasCaller());
    }

    void responsesWithNoBodyLeaveBothConnectionsUsable() {
        const Edge edge;
        Wire client = edge.send({});
        std::optional<Wire> server;
        for (const auto& [method, sent, got] : std::vector<std::array<std::string, 3>>{
                 {"HEAD", "200 OK\r\nContent-Length: 1000000\r\n", "200 OK\r\nContent-Length: 1000000\r\n"},
                 {"HEAD", "200 OK\r\nTransfer-Encoding: chunked\r\n", "200 OK\r\n"},
                 {"GET", "304 Not Modified\r\nContent-Length: 7\r\n", "304 Not Modified\r\nContent-Length: 7\r\n"},
                 {"DELETE", "204 No Content\r\n", "204 No Content\r\n"},
                 {"GET", "299 Odd\r\nContent-Length: 0\r\n", "299 \r\nContent-Length: 0\r\n"}}) {
            client.send(requestFor(method + " /"));
            Wire& upstream = server ? *server : server.emplace(edge.a.accept());
            QVERIFY(upstream.readHead().starts_with(method));
            upstream.send("HTTP/1.1 " + sent + "\r\n");
            QCOMPARE(toQString(client.readHead()), toQString("HTTP/1.1 " + got + "\r\n"));
        }
    }

    void eachPieceOfEitherBodyPassesBeforeTheNextIsSent() {
        Edge edge;
        Wire client = edge.send(requestFor("POST /", "Transfer-Encoding: chunked\r\n") + "3;note=1\r\none\r\n");
        Wire server = edge.a.accept();
        VERIFY_CONTAINS(server.readHead(), "Transfer-Encoding: chunked");
        QCOMPARE(server.readUntil("one\r\n"), "3\r\none\r\n");
        server.send("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n");
        VERIFY_CONTAINS(client.readHead(), "Transfer-Encoding: chunked");
        server.send("2\r\nup\r\n");
        QCOMPARE(client.readUntil("up\r\n"), "2\r\nup\r\n");
        client.send("1\r\nt\r\n2\r\nwo\r\n0\r\nX-Staff: 1\r\n\r\n");
        QCOMPARE(server.readUntil("0\r\n\r\n"), "3\r\ntwo\r\n0\r\n\r\n");
        QCOMPARE(edge.report("/in_flight"), "1");
        server.send("0\r\n\r\n");
        QCOMPARE(client.read(5), "0\r\n\r\n");
        QCOMPARE(edge.report("/totals/ok"), "1");
    }

    void aBodyThatEndsWithItsConnectionIsReframedForEitherVersion() {
        const Edge edge;
        for (const auto& [version, expected] :
             {std::pair{"1.1\r\nHost: h\r\nConnection: close", "3\r\nabc\r\n0\r\n\r\n"}, {"1.0", "abc"}}) {
            Wire client = edge.send(std::format("GET / HTTP/{}\r\n\r\n", version));
            Wire server = edge.a.accept();
            VERIFY_CONTAINS(server.readHead(), "GET / HTTP/1.1\r\nHost: ");
            server.send("HTTP/1.0 200 OK\r\n\r\nabc");
            server.close();
            VERIFY_CONTAINS(client.readHead(), "Connection: close");
            QCOMPARE(client.readToEnd(), expected);
            QVERIFY(!client.wasReset());
        }
    }

    void aResponseThatBreaksOffNeverLooksWhole() {
        Edge edge;
        for (const char* version : {"1.1", "1.0"}) {
            Wire client = edge.send(std::format("GET / HTTP/{}\r\nHost: h\r\n\r\n", version));
            Wire server = edge.a.accept();
            server.readHead();
            server.send("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n3\r\nabc\r\n");
            client.readUntil("abc");
            server.close();
            QCOMPARE(toQString(client.readToEnd()).trimmed(), "");
            QCOMPARE(client.wasReset(), version == std::string_view{"1.0"});
        }
        for (const char* broken : {"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nabc", "hello\r\n\r\n", "",
                                   "HTTP/1.1 200 OK\r\nContent-Length: 0\r\nTransfer-Encoding: chunked\r\n\r\n",
                                   "HTTP/1.1 101 Switching Protocols\r\n\r\n"}) {
            Wire client = edge.send(plainGet);
            Wire server = edge.a.accept();
            server.readHead();
            server.send(broken);
            server.close();
            QCOMPARE(verdictOf(client.readMessage()), "502 failed");
        }
        QCOMPARE(edge.report("/totals/failed"), "7");
    }

    void theSlowerSideSetsThePace() {
        constexpr std::size_t size = 256 << 20;
        const Edge edge;
        const Wire client = edge.send(requestFor("PUT /", std::format("Content-Length: {}\r\n", size)));
        const Wire server = edge.a.accept();
        QCOMPARE_LT(client.flood(size), size / 4);
        server.send(std::format("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n", size));
        QCOMPARE_LT(server.flood(size), size / 4);
    }

    void aClientIsInvitedToSendItsBodyOnlyOnceItIsAdmitted() {
        const Edge edge{{.policy = "{limit: {rate: 1/h}}"}};
        const std::string head = requestFor("PUT /", "Expect: 100-continue\r\nContent-Length: 4\r\n");
        Wire client = edge.send(head);
        Wire server = edge.a.accept();
        QCOMPARE(client.readHead(), "HTTP/1.1 100 Continue\r\n\r\n");
        client.send("body");
        const QString seen = toQString(server.readMessage());
        QVERIFY2(seen.endsWith("\r\n\r\nbody") && !seen.contains("Expect"), qPrintable(seen));
        server.send(replyWith(200));
        QCOMPARE(verdictOf(client.readMessage()), "200");
        client.send(head);
        QCOMPARE(verdictOf(client.readMessage()), "429 rate_limited");
        QCOMPARE(client.readToEnd(), "");
    }

    void anAnswerThatComesDuringAnUploadIsPassedOn() {
        const Edge edge;
        Wire client = edge.send(requestFor("POST /", "Content-Length: 9000000\r\n") + "some");
        Wire server = edge.a.accept();
        server.readUntil("some");
        server.send(replyWith(413, "no"));
        const std::string response = client.readMessage();
        QCOMPARE(verdictOf(response), "413");
        VERIFY_CONTAINS(response, "Connection: close");
    }

    void aWebSocketPassesBothWaysAndHoldsNoPlace() {
        Edge edge{{.policy = "{timeout: 1h, bulkhead: {concurrency: 1}}"}};
        Wire client = edge.send(requestFor(
            "GET /chat", "Connection: keep-alive, Upgrade\r\nUpgrade: WebSocket\r\nSec-WebSocket-Key: k\r\n"));
        Wire server = edge.a.accept();
        const std::string seen = server.readHead();
        VERIFY_CONTAINS(seen, "Sec-WebSocket-Key: k\r\n");
        VERIFY_CONTAINS(seen, "Connection: Upgrade\r\nUpgrade: websocket\r\n");
        server.send(
            "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Accept: a\r\n\r\nfirst");
        QCOMPARE(toQString(client.readUntil("first")),
                 "HTTP/1.1 101 Switching Protocols\r\nSec-WebSocket-Accept: a\r\nConnection: Upgrade\r\nUpgrade: "
                 "websocket\r\n\r\nfirst");
        edge.pass(edge.a, plainGet);
        const std::string frame{"\x82\x03\0\r\n", 5};
        client.send(frame);
        QCOMPARE(server.read(frame.size()), frame);
        client.endSending();
        QCOMPARE(server.readToEnd(), "");
        server.send("last");
        server.close();
        QCOMPARE(client.readToEnd(), "last");
        QCOMPARE(edge.report("/totals/ok"), "2");
    }

    void noOtherProtocolIsSwitchedTo() {
        const Edge edge;
        const QString seen = edge.seenBy(
            edge.a,
            requestFor("GET /", "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: x\r\n"));
        QVERIFY2(!seen.contains("h2c") && !seen.contains("HTTP2"), qPrintable(seen));
        QCOMPARE(edge.verdict(requestFor("CONNECT shop:443")), "501");
    }

    void aClientThatOnlyEndsItsSendingIsStillAnswered() {
        const Edge edge;
        Wire client = edge.send(plainGet);
        client.endSending();
        Wire server = edge.a.accept();
        server.readHead();
        const std::string first = client.read(1);
        server.send(replyWith(200, "ok"));
        QCOMPARE(toQString(first + client.readToEnd()), "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok");
    }

    void soIsOneThatEndsItAfterTheResponseHasBegun() {
        const Edge edge;
        Wire client = edge.send(plainGet);
        const Wire server = edge.a.accept();
        server.send("HTTP/1.1 200 OK\r\nContent-Length: 70000\r\n\r\n");
        client.readHead();
        client.endSending();
        std::this_thread::sleep_for(20ms);
        server.send(std::string(70'000, 'x'));
        QCOMPARE(client.readToEnd().size(), 70'000U);
    }

    void aKeptConnectionThatDiesIsReplacedOnlyForAnIdempotentRequest() {
        Edge edge{{.keys = "threads: 1,"}};
        Wire client = edge.send(plainGet);
        Wire server = edge.a.accept();
        const auto answer = [&] {
            server.readMessage();
            server.send("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n");
            return verdictOf(client.readMessage());
        };
        QCOMPARE(answer(), "200");
        client.send(plainGet);
        server.readHead();
        server.close();
        server = edge.a.accept();
        QCOMPARE(answer(), "200");

        server.send("HTTP/1.1 200 OK\r\nContent-Length: 6\r\n\r\nstray!");
        QCOMPARE(server.readToEnd(), "");
        client.send(requestFor("POST /", {}, "pay"));
        server = edge.a.accept();
        server.readMessage();
        server.close();
        QCOMPARE(verdictOf(client.readMessage()), "502 failed");
        QVERIFY(!edge.a.hasCaller());
    }
};

const bool gatewayProxyAdded = addSuite<GatewayProxyTest>();

}  // namespace switchyard::test

#include "proxy_test.moc"
