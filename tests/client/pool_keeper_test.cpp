#include <switchyard/client/http_client.h>
#include <switchyard/client/pool_keeper.h>

#include <format>

#include "client/upstream.h"
#include "support/suite.h"

namespace switchyard::test {
namespace {

struct Kept {
    explicit Kept(const PoolPolicy& pool, PoolKeeper::LookUp lookUp = net::lookUp)
        : router{registry, {{"r", {.pools = {{"production", pool}}}}}},
          keeper{router, registry.runtime()->events, {}, std::move(lookUp)} {}

    [[nodiscard]] QString states() const {
        QStringList words;
        for (const EndpointReport& endpoint : router.report().endpoints) {
            words << toQString(endpoint.address +
                               std::string{endpoint.address.empty() ? "" : " "}.append(nameOf(endpoint.state)));
        }
        return words.join(", ");
    }
    [[nodiscard]] QString lastEvent() const {
        const std::vector<Event> events = registry.runtime()->events.after(0);
        return events.empty() ? QString{} : toQString(events.back().message);
    }

    Registry registry{{}, {.log = {}}};
    Router router;
    PoolKeeper keeper;
};

}  // namespace

class PoolKeeperTest : public QObject {
    Q_OBJECT

private slots:
    void aMachineThatFailsItsChecksGetsNoCallsUntilItPasses() {
        Upstream ill;
        const Upstream well;
        ill.status = 503;
        Kept shop{{.endpoints = {ill.url(), well.url()},
                   .health = HealthPolicy{.path = "/healthz", .every = 100ms, .timeout = 20s}}};
        EVENTUALLY_COMPARE(shop.states(), "unhealthy, healthy");
        VERIFY_CONTAINS(shop.lastEvent(), "it answers 503");
        for (int index = 0; index < 4; ++index) {
            QCOMPARE(shop.router.route("r").pick({}).endpoint(), well.url());
        }
        ill.status = 200;
        EVENTUALLY_COMPARE(shop.states(), "healthy, healthy");
    }

    void withNoPathAMachineNeedOnlyTakeAConnection() {
        const Upstream well;
        const std::uint16_t closed = Upstream{}.port();
        const Kept shop{
            {.endpoints = {std::format("grpc://127.0.0.1:{}", closed), std::format("grpc://127.0.0.1:{}", well.port())},
             .health = HealthPolicy{.every = 100ms, .timeout = 20s}}};
        EVENTUALLY_COMPARE(shop.states(), "unhealthy, healthy");
        QCOMPARE(well.requests, 0);
    }

    void eachAddressIsAMachineAndTheLastOnesOutliveAFailedLookUp() {
        const Upstream server;
        const std::vector<net::Addresses> answers{std::vector<std::string>{"127.0.0.2", "127.0.0.3"},
                                                  std::vector<std::string>{"127.0.0.1"},
                                                  std::unexpected{std::make_error_code(std::errc::timed_out)}};
        std::atomic<std::size_t> answer = 0;
        const std::string host = std::format("pay.invalid:{}", server.port());
        Kept shop{{.endpoints = {"http://" + host}, .resolveEvery = 100ms},
                  [&](net::EventLoop& /*loop*/, const std::string& /*name*/, const auto& onFound) {
                      onFound(answers[answer]);
                  }};
        EVENTUALLY_COMPARE(shop.states(), "127.0.0.2 healthy, 127.0.0.3 healthy");
        answer = 1;
        EVENTUALLY_COMPARE(shop.states(), "127.0.0.1 healthy");
        answer = 2;
        EVENTUALLY_CONTAINS(shop.lastEvent(), "pay.invalid does not resolve");
        QCOMPARE(HttpClient{}.send(shop.router.route("r"), {.target = "/header/Host"}).value_or(HttpResponse{}).body,
                 host);
    }

    void theSystemsResolverIsAskedByDefault() {
        const Kept shop{{.endpoints = {"http://localhost:1"}, .resolveEvery = 1h}};
        EVENTUALLY_COMPARE(shop.states(), "127.0.0.1 healthy");
    }
};

const bool poolKeeperAdded = addSuite<PoolKeeperTest>();

}  // namespace switchyard::test

#include "pool_keeper_test.moc"
