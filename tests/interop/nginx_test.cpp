#include "interop/nginx.h"
#include "support/sample_service.h"

namespace switchyard::test {
namespace {

/// Four threads that send one request after another.
class Load {
public:
    Load(Service& service, const char* method) {
        for (std::jthread& thread : threads_) {
            thread = std::jthread{
                [this, method, client = service.httpClient(), route = service.route("r")](const std::stop_token& stop) {
                    while (!stop.stop_requested()) {
                        const auto response = client.send(route, {.method = method, .target = "/"});
                        const std::scoped_lock lock{mutex_};
                        ++(response && response->body == "ok"
                               ? served_[response->endpoint]
                               : failed_[response ? response->body : response.error().message()]);
                    }
                }};
        }
    }

    [[nodiscard]] int servedBy(const Nginx& server) {
        const std::scoped_lock lock{mutex_};
        return served_[server.url];
    }
    /// Returns the failures.
    [[nodiscard]] QString stop() {
        threads_ = {};
        QString text;
        for (const auto& [message, count] : failed_) {
            text += toQString(std::format("{} × {}\n", count, message));
        }
        return text;
    }

private:
    std::mutex mutex_;
    ByName<int> served_;
    ByName<int> failed_;
    std::array<std::jthread, 4> threads_;
};

void routeTo(SampleService& shop, ByName<PoolPolicy> pools) {
    shop.config.policies = {
        .resources = {{"r", {.timeout = 20s, .bulkhead = BulkheadPolicy{16}, .breaker = BreakerPolicy{}}}},
        .routes = {{"r", {.pools = std::move(pools)}}}};
    shop.restart();
}

}  // namespace

class NginxTest : public QObject {
    Q_OBJECT

private slots:
    void aThousandPoolSwitchesUnderLoadFailNoRequest() {
        const Nginx grey;
        const Nginx production;
        SampleService shop;
        routeTo(shop, {{"grey", {{grey.url}}}, {"production", {{production.url}}}});
        Load load{*shop.service, "POST"};
        for (int turn = 0; turn < 1000; ++turn) {
            const Nginx& next = turn % 2 == 0 ? grey : production;
            const int before = load.servedBy(next);
            const std::string change =
                std::format(R"({{"reason": "r", "weights": {{"{}": 100}}}})", &next == &grey ? "grey" : "production");
            QCOMPARE(shop.send("PUT", "/v1/overrides/route/r/default", change).status, 200);
            for (const QDeadlineTimer limit{patience}; load.servedBy(next) == before; std::this_thread::yield()) {
                QVERIFY(!limit.hasExpired());
            }
        }
        QCOMPARE(load.stop(), "");
        qInfo("%d requests", load.servedBy(grey) + load.servedBy(production));
    }

    void killingOneOfThreeUpstreamsFailsNoIdempotentRequest() {
        std::array<Nginx, 3> servers;
        SampleService shop;
        routeTo(shop, {{"production", {{servers[0].url, servers[1].url, servers[2].url}}}});
        Load load{*shop.service, "GET"};
        QTRY_VERIFY_WITH_TIMEOUT(load.servedBy(servers[1]) > 300, patience);
        servers[1].process.reset();
        EVENTUALLY_COMPARE(shop.get("/v1/routes").at("/endpoints/1/state"), "ejected");
        const int before = load.servedBy(servers[0]);
        QTRY_VERIFY_WITH_TIMEOUT(load.servedBy(servers[0]) > before + 300, patience);
        QCOMPARE(load.stop(), "");
        QCOMPARE(shop.get("/v1/resources/r").at("/breaker/state"), "closed");
    }
};

const bool nginxAdded = addSuite<NginxTest>();

}  // namespace switchyard::test

#include "nginx_test.moc"
