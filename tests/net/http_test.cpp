#include <switchyard/net/http_server.h>

#include "support/rest.h"
#include "support/suite.h"

#include <QTemporaryDir>

#include <future>

namespace switchyard::test {
namespace {

using ExchangePtr = std::shared_ptr<net::Exchange>;

void echoPieces(const ExchangePtr& exchange) {
    exchange->readSome([exchange](std::error_code error, std::string_view piece) {
        if (!error && piece.empty()) {
            exchange->endResponse({});
        } else if (!error) {
            exchange->write(piece, [exchange](std::error_code) { echoPieces(exchange); });
        }
    });
}

/// `/stream` echoes piece by piece, `/hang` never answers, and any other path echoes up to 1000 bytes.
struct EchoServer {
    explicit EchoServer(const net::ServerOptions& options = {})
        : server{loop, options, [this](const ExchangePtr& exchange) { handle(exchange); }} {}
    EchoServer(const EchoServer&) = delete;
    EchoServer& operator=(const EchoServer&) = delete;
    ~EchoServer() { loop.stop(); }

    void handle(const ExchangePtr& exchange) {
        if (exchange->request().target == "/stream") {
            exchange->beginResponse(200, {}, std::nullopt);
            echoPieces(exchange);
        } else if (exchange->request().target == "/hang") {
            hung.push_back(exchange);
        } else {
            exchange->readAll(1000,
                              [exchange](const std::string& body) { exchange->respond({.body = "<" + body + ">"}); });
        }
    }
    [[nodiscard]] std::string url(const std::string& origin = "http://127.0.0.1") const {
        return origin + ":" + std::to_string(server.port());
    }

    net::EventLoop loop{"test-server"};
    std::vector<ExchangePtr> hung;
    net::HttpServer server;
};

}  // namespace

class HttpTest : public QObject {
    Q_OBJECT

private slots:
    void pipelinedAndChunkedRequestsAreAnsweredInOrder() {
        const EchoServer echo;
        const std::string answer = talkRaw(echo.server.port(),
                                           "POST / HTTP/1.1\r\nContent-Length: 3\r\nExpect: 100-continue\r\n\r\none"
                                           "HEAD / HTTP/1.1\r\n\r\n"
                                           "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n\r\n"
                                           "1\r\nt\r\n2\r\nwo\r\n0\r\n\r\n");
        QCOMPARE(toQString(answer),
                 "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\n<one>"
                 "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n"
                 "HTTP/1.1 200 OK\r\nContent-Length: 5\r\nConnection: close\r\n\r\n<two>");
    }

    void malformedAmbiguousAndOversizedRequestsAreRefused() {
        const EchoServer echo;
        const auto answerTo = [&](const std::string& bytes) { return talkRaw(echo.server.port(), bytes); };
        VERIFY_CONTAINS(answerTo("hello there\r\n\r\n"), "HTTP/1.1 400");
        VERIFY_CONTAINS(answerTo("POST / HTTP/1.1\r\nTransfer-Encoding: gzip\r\n\r\n"), "HTTP/1.1 400");
        VERIFY_CONTAINS(answerTo("POST / HTTP/1.1\r\nContent-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n"),
                        "HTTP/1.1 400");
        VERIFY_CONTAINS(answerTo("GET / HTTP/1.1\r\nA: " + std::string(40'000, 'a') + "\r\n\r\n"), "HTTP/1.1 431");
        QCOMPARE(Rest{}.send("POST", echo.url(), "", std::string(3'000'000, 'x')).status, 413);
    }

    void aSilentClientIsHungUpOn() {
        const EchoServer echo{{.clientTimeout = 50ms}};
        VERIFY_CONTAINS(talkRaw(echo.server.port(), "GET / HTT"), "408 Request Timeout");
        VERIFY_CONTAINS(talkRaw(echo.server.port(), "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\nab"),
                        "took more than 50ms");
        QCOMPARE(talkRaw(echo.server.port(), ""), "");
    }

    void connectionsPastTheLimitAreToldSo() {
        const EchoServer echo{{.maxConnections = 1, .idleGrace = 1h}};
        Rest first;
        QCOMPARE(first.send("GET", echo.url(), "").status, 200);
        QCOMPARE(Rest{}.send("GET", echo.url(), "").status, 503);
        QCOMPARE(first.send("GET", echo.url(), "").status, 200);
    }

    void aConnectionThatSaysNothingMakesRoomForOneThatDoes() {
        const EchoServer echo{{.maxConnections = 1, .idleGrace = 0s}};
        Rest idle;
        QCOMPARE(idle.send("GET", echo.url(), "").status, 200);
        QTRY_COMPARE(Rest{}.send("GET", echo.url(), "").status, 200);
    }

    void bodiesStreamBothWaysOverTls() {
        const QTemporaryDir folder;
        QVERIFY(makeCertificate(folder.path()));
        const std::filesystem::path cert = folder.filePath("cert.pem").toStdString();
        EchoServer echo{{.tls = net::makeServerTls({cert, folder.filePath("key.pem").toStdString()})}};
        net::HttpClient client{echo.loop, net::makeClientTls(cert)};
        const std::string sent(100'000, 'x');
        std::string received;
        int pieces = 0;
        std::promise<std::error_code> done;
        client.stream({.method = "POST", .url = echo.url("https://127.0.0.1") + "/stream", .body = sent},
                      {[](const net::Head&) {},
                       [&](std::string_view piece, const net::Done& resume) {
                           received += piece;
                           ++pieces;
                           echo.loop.post([resume] { resume({}); });
                       },
                       [&](std::error_code error) { done.set_value(error); }});
        const std::error_code error = done.get_future().get();
        const bool wrongName = client.fetch({.url = echo.url("https://localhost")}).has_value();
        const int untrusted = Rest{}.send("GET", echo.url("https://127.0.0.1"), "").status;
        echo.loop.stop();
        QCOMPARE(error, std::error_code{});
        QCOMPARE(received, sent);
        QCOMPARE_GT(pieces, 3);
        QVERIFY(!wrongName);
        QCOMPARE(untrusted, 0);
    }

    void theClientKeepsItsDeadlineAndRefusesForgedHeaders() {
        EchoServer echo;
        net::HttpClient client{echo.loop};
        const net::Reply hung =
            client.fetch({.url = echo.url() + "/hang", .deadline = std::chrono::steady_clock::now() + 30ms});
        const net::Reply forged = client.fetch({.url = echo.url(), .headers = {{"A", "x\r\nB: y"}}});
        echo.loop.stop();
        QCOMPARE(hung.error(), std::errc::timed_out);
        QCOMPARE(forged.error(), std::errc::invalid_argument);
    }

    void aKeptConnectionThatTheServerClosedIsNotUsed() {
        auto echo = std::make_unique<EchoServer>();
        const std::uint16_t port = echo->server.port();
        Rest rest;
        QCOMPARE(rest.send("POST", echo->url(), "", "a").text, "<a>");
        echo.reset();
        const EchoServer successor{{.port = port}};
        QCOMPARE(rest.send("POST", successor.url(), "", "b").text, "<b>");
    }
};

const bool httpAdded = addSuite<HttpTest>();

}  // namespace switchyard::test

#include "http_test.moc"
