#include "gateway/edge.h"

namespace switchyard::test {
namespace {

const std::string payment = requestFor("POST /", {}, "pay");

/// A request that the upstream has, and has not answered.
struct Pending {
    explicit Pending(const Edge& edge, const std::string& request = plainGet)
        : client{edge.send(request)}, server{edge.a.accept()} {
        server.readHead();
    }

    Wire client;
    Wire server;
};

}  // namespace

class GatewayGuardsTest : public QObject {
    Q_OBJECT

private slots:
    void everyLimitAnswers429AndSaysWhenToComeBack() {
        for (const char* more :
             {"", "algorithm: fixed_window", "algorithm: token_bucket", "algorithm: leaky_bucket, queue: 0"}) {
            const Edge edge{{.policy = std::format("{{limit: {{rate: 1/31d, {}}}}}", more)}};
            edge.pass(edge.a, plainGet);
            Wire client = edge.send(payment + plainGet);
            const std::string response = client.readMessage();
            QCOMPARE(verdictOf(response), "429 rate_limited");
            QCOMPARE_GT(toQString(response).section("Retry-After: ", 1).section('\r', 0, 0).toInt(), 1);
            QCOMPARE(verdictOf(client.readMessage()), "429 rate_limited");
        }
    }

    void aLimitPerAddressBelievesOnlyWhatTrustedProxiesAdded() {
        const Edge edge{{.policy = "{limit: {rate: 1/h, per: client_address}}"}};
        const auto through = [](const char* hops) {
            return requestFor("GET /", std::format("X-Forwarded-For: {}\r\nclient_address: {}\r\n", hops, hops));
        };
        edge.pass(edge.a, through("10.0.0.1"), stranger);
        QCOMPARE(edge.verdict(through("10.0.0.2"), stranger), "429 rate_limited");
        edge.pass(edge.a, through("10.0.0.1"));
        QCOMPARE(edge.verdict(through("10.9.9.9, 10.0.0.1:4711, 127.0.0.1")), "429 rate_limited");
        edge.pass(edge.a, through("10.0.0.1, 2001:db8::1"));
    }

    void aLimitPerHeaderKnowsThoseWithoutItByTheirAddress() {
        Edge edge{{.policy = "{limit: {rate: 1/h, per: x-api-key}}"}};
        const auto as = [](const char* key) { return requestFor("GET /", std::format("X-Api-Key: {}\r\n", key)); };
        edge.pass(edge.a, as("ann"), stranger);
        edge.pass(edge.a, as(stranger), stranger);
        QCOMPARE(edge.verdict(as("ann")), "429 rate_limited");
        edge.pass(edge.a, plainGet, stranger);
        edge.pass(edge.a, plainGet);
        QCOMPARE(edge.verdict(plainGet, stranger), "429 rate_limited");
        QCOMPARE(edge.verdict(as("new\r\nx_api_key: ann"), stranger), "429 rate_limited");

        edge.save({.policy = "{limit: {rate: 1/h, per: x-api-key}}", .keys = "trusted_headers: x-api-key,"});
        QVERIFY(edge.gateway->service().reload());
        QCOMPARE(edge.verdict(as("bob"), stranger), "429 rate_limited");
        edge.pass(edge.a, as("bob"));
    }

    void aBulkheadQueuesAndThenRefusesAndHoldsItsPlaceThroughADownload() {
        Edge edge{{.policy = "{bulkhead: {concurrency: 1, queue: 1, max_wait: 1min}}", .keys = "threads: 2,"}};
        Pending first{edge};
        first.server.send("HTTP/1.1 200 OK\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n");
        first.client.readHead();
        Wire second = edge.send(requestFor("GET /second"));
        EVENTUALLY_COMPARE(edge.report("/bulkhead/waiting"), "1");
        QCOMPARE(edge.verdict(plainGet), "503 bulkhead_full");
        first.server.send("0\r\n\r\n");
        Wire server = edge.a.accept();
        VERIFY_CONTAINS(server.readHead(), "/second");
        server.send(replyWith(200));
        QCOMPARE(verdictOf(second.readMessage()), "200");
    }

    void serverErrorsArePassedOnAndTripTheBreakerButClientErrorsDoNot() {
        Edge edge{{.policy = "{breaker: {consecutive_failures: 2, open_for: 1min}}"}};
        for (const int status : {404, 400, 404, 500, 503}) {
            edge.pass(edge.a, plainGet, "127.0.0.1", status);
        }
        const std::string response = edge.send(plainGet).readMessage();
        QCOMPARE(verdictOf(response), "503 short_circuited");
        VERIFY_CONTAINS(response, "Retry-After: ");
        QCOMPARE(edge.report("/totals/ignored") + edge.report("/totals/failed"), "32");
    }

    void oneClientsOddMethodOrUsedUpQuotaShutsOutNobodyElse() {
        Edge edge{{.policy = "{breaker: {consecutive_failures: 1, open_for: 1min}}"}};
        edge.pass(edge.a, plainGet, stranger, 501);
        edge.pass(edge.a, plainGet, stranger, 429);
        edge.pass(edge.a, requestFor("GET /", "X-Forwarded-For: 10.0.0.1\r\n"), "127.0.0.1", 429);
        edge.pass(edge.a, plainGet, "127.0.0.1", 429);
        QCOMPARE(edge.verdict(plainGet), "503 short_circuited");
        QCOMPARE(edge.report("/totals/failed"), "4");
    }

    void aProbeIsNeitherASlowUploadNorAHeadAloneNorAllOfALongDownload() {
        Edge edge{{.policy = "{breaker: {consecutive_failures: 1, open_for: 100ms, probes: 1}}"}};
        edge.pass(edge.a, plainGet, "127.0.0.1", 500);
        EVENTUALLY_COMPARE(edge.report("/breaker/state"), "half_open");
        const Pending upload{edge, requestFor("PUT /", "Transfer-Encoding: chunked\r\n")};
        std::this_thread::sleep_for(1s);
        Pending probe{edge};
        probe.server.send("HTTP/1.1 200 OK\r\nContent-Length: 9000000\r\n\r\n");
        probe.client.readHead();
        QCOMPARE(edge.report("/breaker/state"), "half_open");
        probe.server.send(std::string(70'000, 'x'));
        EVENTUALLY_COMPARE(edge.report("/breaker/state"), "closed");
    }

    void aSilentUpstreamIsATimeoutAtEveryStageAndIsHungUpOn() {
        Edge edge{{.policy = "{timeout: 300ms}"}};
        for (const char* said : {"", "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\no"}) {
            Pending request{edge};
            request.server.send(said);
            QCOMPARE(verdictOf(request.client.readMessage()), "504 timed_out");
            QCOMPARE(request.server.readToEnd(), "");
        }
        Pending upload{edge, requestFor("PUT /", "Content-Length: 900000000\r\n")};
        QCOMPARE_GT(upload.client.flood(100 << 20), 0U);
        QCOMPARE(verdictOf(upload.client.readMessage()), "504 timed_out");
        Pending download{edge};
        download.server.send("HTTP/1.1 200 OK\r\nContent-Length: 9000000\r\n\r\nsome");
        QVERIFY(download.client.readToEnd().ends_with("\r\n\r\nsome"));
        QCOMPARE(edge.report("/totals/timed_out"), "4");
    }

    void neitherASlowClientNorAQuietEventStreamIsTheUpstreamsTimeout() {
        Edge edge{{.policy = "{timeout: 1s}",
                   .paths = "{resource: r, to: $A}, {prefix: /feed, resource: r, to: $A, stream: true}"}};
        Pending upload{edge, requestFor("PUT /", "Transfer-Encoding: chunked\r\n")};
        Pending download{edge};
        download.server.send("HTTP/1.1 200 OK\r\nContent-Length: 50000000\r\n\r\n");
        const std::size_t ahead = download.server.flood(50'000'000);
        Pending events{edge};
        events.server.send("HTTP/1.1 200 OK\r\nContent-Type: text/event-stream; charset=utf-8\r\n\r\n");
        Pending feed{edge, requestFor("GET /feed")};
        feed.server.send("HTTP/1.1 200 OK\r\n\r\n");
        std::this_thread::sleep_for(1300ms);

        upload.client.send("0\r\n\r\n");
        upload.server.readUntil("0\r\n\r\n");
        upload.server.send(replyWith(200));
        QCOMPARE(verdictOf(upload.client.readMessage()), "200");
        for (Pending* stream : {&events, &feed}) {
            stream->server.send("data: late");
            VERIFY_CONTAINS(stream->client.readUntil("late"), "data: late");
        }
        const std::jthread rest{[&] { download.server.send(std::string(50'000'000 - ahead, 'x')); }};
        QVERIFY(download.client.readMessage().size() > 50'000'000);
        QCOMPARE(edge.report("/totals/ok"), "4");
    }

    void aCallersDeadlineIsKeptAndPassedOnButIsNoEvidence() {
        Edge edge{{.policy = "{timeout: 1h, breaker: {consecutive_failures: 1}}"}};
        const auto within = [](int millis) {
            return requestFor("GET /", std::format("X-Switchyard-Deadline-Ms: {}\r\n", millis));
        };
        const auto allowed = [&](const char* from) {
            return edge.seenBy(edge.a, within(60'000), from).section("Deadline-Ms: ", 1).section('\r', 0, 0).toInt();
        };
        QCOMPARE_GT(allowed(stranger), 3'000'000);
        const int left = allowed("127.0.0.1");
        QVERIFY(left > 0 && left <= 60'000);
        QCOMPARE(edge.verdict(within(30)), "504 timed_out");
        QCOMPARE(edge.report("/breaker/state"), "closed");
    }

    void anOperatorDegradesItAndObserveOnlyRefusesNothing() {
        Edge edge{{.policy = "{observe_only: true, limit: {rate: 1/h}}"}};
        edge.pass(edge.a, plainGet);
        edge.pass(edge.a, plainGet);
        QCOMPARE(edge.ask("PUT", "/v1/overrides/degrade/r", "{\"reason\": \"test\"}").status, 200);
        QCOMPARE(edge.verdict(plainGet), "503 degraded");
    }

    void aFailedPaymentNeverLooksPaid() {
        Edge edge{{.paths =
                       "{resource: r, to: $DEAD, fallback: {status: 200, body: '[]'}},"
                       "{prefix: /see, resource: s, to: $DEAD, fallback: {status: 303, headers: {Location: /done}}},"
                       "{prefix: /listed, resource: s, to: $DEAD, fallback: {status: 202, methods: POST}},"
                       "{prefix: /sorry, resource: s, to: $DEAD, fallback: {status: 503, body: sorry}},"
                       "{prefix: /live, resource: s, to: $A, fallback: {status: 200}}"}};
        QCOMPARE(toQString(edge.send(plainGet).readMessage()),
                 "HTTP/1.1 200 OK\r\nContent-Length: 2\r\nContent-Type: application/json\r\nCache-Control: no-store\r\n"
                 "X-Switchyard-Outcome: failed\r\n\r\n[]");
        QCOMPARE(verdictOf(edge.send(requestFor("HEAD /")).readHead()), "200 failed");
        for (const auto& [line, expected] : {std::pair{"POST /", "502 failed"},
                                             {"PUT /", "502 failed"},
                                             {"POST /see", "502 failed"},
                                             {"GET /see", "303 failed"},
                                             {"POST /listed", "202 failed"},
                                             {"DELETE /listed", "502 failed"},
                                             {"POST /sorry", "503 failed"}}) {
            QCOMPARE(edge.verdict(requestFor(line)), expected);
        }
        QCOMPARE(edge.report("/fallbacks"), "2");
        edge.pass(edge.a, requestFor("GET /live"), "127.0.0.1", 500);
    }

    void onlyAnIdempotentRequestThatIsHeldWholeIsRetried() {
        Edge edge{{.policy = "{retry: {attempts: 2, backoff: 1ms, budget: 100%}}"}};
        for (const int last : {200, 502}) {
            Wire client = edge.send(requestFor("PUT /", {}, "body"));
            for (const int status : {503, last}) {
                Wire server = edge.a.accept();
                QVERIFY(server.readMessage().ends_with("body"));
                server.send(replyWith(status, std::string(70'000, 'x')));
            }
            const std::string response = client.readMessage();
            QCOMPARE(verdictOf(response), QString::number(last));
            QCOMPARE_GT(response.size(), 70'000U);
        }
        edge.pass(edge.a, payment, "127.0.0.1", 503);
        edge.pass(edge.a, requestFor("PUT /", {}, std::string(70'000, 'x')), "127.0.0.1", 503);
        QVERIFY(!edge.a.hasCaller());
    }

    void aRequestThatWasNeverSentFailsOverWhateverItIs() {
        const Edge edge{
            {.paths = "{route: r}",
             .rest = "routes: {r: {pools: {production: {endpoints: $DEAD, backup: spare}, spare: {endpoints: $B}}}}"}};
        VERIFY_CONTAINS(edge.seenBy(edge.b, payment), "X-Switchyard-Pool: spare\r\n");
        QVERIFY(edge.seenBy(edge.b, requestFor("POST /", {}, std::string(70'000, 'x') + "end")).endsWith("xend"));
    }

    void aClientThatVanishesAtAnyStageGivesBackItsPlace() {
        Edge edge{
            {.policy =
                 "{timeout: 1h, bulkhead: {concurrency: 1, max_wait: 1min}, breaker: {consecutive_failures: 1}}"}};
        for (const auto& [request, said] : std::vector<std::pair<std::string, std::string>>{
                 {plainGet, ""},
                 {payment, "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\no"},
                 {requestFor("PUT /", "Content-Length: 9000000\r\n") + "some", ""},
                 {requestFor("PUT /", "Transfer-Encoding: chunked\r\n") + "0\r\n\r\n", ""},
                 {plainGet + plainGet, ""},
                 {plainGet, "HTTP/1.1 200 OK\r\nContent-Length: 9000000\r\n\r\nsome"}}) {
            Pending running{edge, request};
            running.server.send(said);
            Wire queued = edge.send(plainGet);
            EVENTUALLY_COMPARE(edge.report("/bulkhead/waiting"), "1");
            queued.close();
            EVENTUALLY_COMPARE(edge.report("/bulkhead/waiting"), "0");
            running.client.close();
            running.server.readToEnd();
            EVENTUALLY_COMPARE(edge.report("/in_flight"), "0");
        }
        QCOMPARE(edge.report("/totals/ignored"), "12");
        edge.pass(edge.a, plainGet);
    }
};

const bool gatewayGuardsAdded = addSuite<GatewayGuardsTest>();

}  // namespace switchyard::test

#include "guards_test.moc"
