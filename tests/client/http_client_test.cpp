#include <switchyard/base/text.h>
#include <switchyard/switchyard.h>

#include "client/upstream.h"
#include "support/recorder.h"
#include "support/rest.h"
#include "support/suite.h"

#include <QTemporaryDir>

#include <format>

namespace switchyard::test {
namespace {

struct Caller {
    explicit Caller(const std::vector<std::string>& endpoints, const std::string& policy = "{}",
                    const std::string& settings = "{}")
        : service{parseConfig(std::format("service: s\nagent: off\nclient: {}\ndefaults: {}\nroutes: {{r: {{pools: "
                                          "{{production: {{endpoints: ['{}']}}}}}}}}",
                                          settings, policy, joinedBy(endpoints, "', '"))),
                  {.log = {}}} {}

    [[nodiscard]] Result<HttpResponse> send(const HttpRequest& request) const { return client.send(route, request); }
    /// The status and body, or the outcome.
    [[nodiscard]] QString told(const HttpRequest& request) const {
        const auto response = send(request);
        return toQString(response ? std::format("{} {}", response->status, response->body)
                                  : std::string{nameOf(response.error().outcome)});
    }

    Service service;
    HttpClient client = service.httpClient();
    Route route = service.route("r");
};

}  // namespace

class GuardedClientTest : public QObject {
    Q_OBJECT

private slots:
    void a4xxIsAnAnswerAndA5xxAFailureThatKeepsIt() {
        Upstream server;
        const Caller caller{{server.url()}};
        server.status = 404;
        QCOMPARE(caller.told({.target = "/"}), "404 answer");
        server.status = 503;
        const auto response = caller.client.send(Service{parseConfig("service: s\nagent: off")}.guard("plain"),
                                                 {.target = server.url() + "/"});
        QVERIFY(!response);
        QCOMPARE(response.error().status, 503);
        QCOMPARE(response.error().returned<HttpResponse>()->body, "answer");
    }

    void aRefusedConnectionFailsOverEvenForAPost() {
        const Upstream server;
        const std::string dead = Upstream{}.url();
        const Caller caller{{dead, server.url()}};
        for (int index = 0; index < 10; ++index) {
            QCOMPARE(caller.told({.method = "POST", .target = "/echo", .body = "pay"}), "200 pay");
        }
        QCOMPARE(server.requests, 10);
    }

    void aPostThatMayHaveArrivedIsNeverSentAgain() {
        Upstream server;
        const Caller caller{{server.url(), server.url() + "/"}, "{retry: {backoff: 0}}"};
        QCOMPARE(caller.told({.target = "/"}), "200 answer");
        server.drops = 1;
        QCOMPARE(caller.told({.method = "POST", .target = "/"}), "failed");
        server.status = 500;
        QCOMPARE(caller.told({.method = "POST", .target = "/"}), "failed");
        QCOMPARE(server.requests, 3);
        QCOMPARE(caller.told({.method = "POST", .target = "/", .idempotent = true}), "failed");
        QCOMPARE(server.requests, 6);
    }

    void aKeptConnectionThatClosesCostsNoIdempotentRequest() {
        Upstream server;
        const Caller caller{{server.url()}};
        QCOMPARE(caller.told({.target = "/"}), "200 answer");
        for (int index = 0; index < 20; ++index) {
            server.drops = 1;
            QCOMPARE(caller.told({.target = "/"}), "200 answer");
        }
    }

    void theDeadlineEndsARequestAndIsPassedOn() {
        const Upstream server;
        QCOMPARE(Caller({server.url()}, "{timeout: 50ms}").told({.target = "/hang"}), "timed_out");
        const Caller caller{{server.url()}, "{timeout: 1h}"};
        const net::Headers forged{{"x-switchyard-deadline-ms", "1"}, {"X-Switchyard-Pool", "grey"}};
        const int left =
            caller.told({.target = "/header/X-Switchyard-Deadline-Ms", .headers = forged}).section(' ', 1).toInt();
        QVERIFY(left > 3'000'000 && left <= 3'600'000);
        QCOMPARE(caller.told({.target = "/header/X-Switchyard-Pool", .headers = forged}), "200 production");
    }

    void bodiesStreamBothWaysPastTheLimitOnWholeOnes() {
        const Upstream server;
        const Caller caller{{server.url()}, "{}", "{max_body: 1MiB}"};
        int piecesLeft = 64;
        std::size_t received = 0;
        QCOMPARE(caller.told({.method = "PUT",
                              .target = "/echo",
                              .upload = [&] { return std::string(piecesLeft-- > 0 ? 65536 : 0, 'x'); },
                              .download = [&](const HttpResponse& /*head*/,
                                              std::string_view piece) { return (received += piece.size()) > 0; }}),
                 "200 ");
        QCOMPARE(received, 64U * 65536);
        const auto whole = caller.send({.method = "PUT", .target = "/echo", .body = std::string(2 << 20, 'x')});
        QVERIFY(!whole);
        QCOMPARE(*whole.error().returned<std::error_code>(), std::errc::message_size);
    }

    void aStreamThatWasUsedIsNotSentAgain() {
        Upstream server;
        const Caller caller{{server.url()}, "{retry: {backoff: 0}}"};
        server.status = 500;
        QCOMPARE(caller.told({.method = "PUT",
                              .target = "/",
                              .upload = [piece = std::string{"x"}]() mutable { return std::exchange(piece, {}); }}),
                 "failed");
        QCOMPARE(server.requests, 1);
    }

    void aRefusalEndsAnEndlessUpload() {
        const Upstream server;
        QCOMPARE(Caller{{server.url()}}.told(
                     {.method = "PUT", .target = "/full", .upload = [] { return std::string{"x"}; }}),
                 "413 ");
    }

    void bytesAfterAnAnswerAreNotTakenForTheNext() {
        net::EventLoop loop{"twice"};
        std::array<char, 1024> request{};
        std::vector<std::unique_ptr<net::Stream>> streams;
        std::string answers;
        const net::Acceptor server{
            "127.0.0.1",
            0,
            {{&loop, [&](std::unique_ptr<net::Stream> accepted) {
                  net::Stream* stream = streams.emplace_back(std::move(accepted)).get();
                  stream->handshake(nullptr, [&, stream](std::error_code /*error*/) {
                      stream->readSome(request, [&, stream](std::error_code /*error*/, std::size_t /*size*/) {
                          answers = std::format("HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n{}", streams.size());
                          stream->write(answers += answers, [](std::error_code /*error*/) {});
                      });
                  });
              }}}};
        const Caller caller{{std::format("http://127.0.0.1:{}", server.port())}};
        const QString first = caller.told({.target = "/"});
        const QString second = caller.told({.target = "/"});
        loop.stop();
        QCOMPARE(first, "200 1");
        QCOMPARE(second, "200 2");
    }

    void bracketsInAQueryAreEncoded() {
        const Recorder server;
        QCOMPARE(Caller{{server.url()}}.told({.target = "/q?a[]=x|y%20"}), "200 ");
        VERIFY_CONTAINS(server.log(), " /q?a%5B%5D=x%7Cy%20 ");
    }

    void textThatWouldBreakTheRequestIsNotSent() {
        const Upstream server;
        const Caller caller{{server.url()}};
        for (const HttpRequest& request : std::vector<HttpRequest>{{.target = "no-slash"},
                                                                   {.target = "/a b"},
                                                                   {.method = "GET /\r\n", .target = "/"},
                                                                   {.target = "/", .headers = {{"a", "b\r\nc: d"}}}}) {
            QCOMPARE(caller.told(request), "ignored");
        }
        QCOMPARE(server.requests, 0);
    }

    void tlsNeedsAnAuthorityThatIsTrusted() {
        const QTemporaryDir folder;
        QVERIFY(makeCertificate(folder.path()));
        const std::string cert = folder.filePath("cert.pem").toStdString();
        const Upstream server{{.tls = net::makeServerTls({cert, folder.filePath("key.pem").toStdString()})}};
        const std::string url = std::format("https://127.0.0.1:{}", server.port());
        QCOMPARE(Caller{{url}}.told({.target = "/"}), "failed");
        QCOMPARE(Caller({url}, "{}", std::format("{{ca_file: '{}'}}", cert)).told({.target = "/"}), "200 answer");
        QCOMPARE(server.requests, 1);
    }
};

const bool guardedClientAdded = addSuite<GuardedClientTest>();

}  // namespace switchyard::test

#include "http_client_test.moc"
