#include <switchyard/route/route_table.h>
#include <switchyard/route/router.h>

#include "support/rig.h"
#include "support/suite.h"

namespace switchyard::test {
namespace {

ByName<RoutePolicy> routeWith(double grey, double staging = 0, const std::string& backup = {}) {
    return {
        {"r",
         {.sticky = "x-merchant-id",
          .pools = {{"staging", {{"http://s"}}},
                    {"grey", {{"http://g"}, backup}},
                    {"production", {{"http://p1", "http://p2"}}}},
          .groups = {
              {"staff", {{"x-staff", {{"1"}}}}, {{"staging", Percent{100}}}},
              {"vip", {{"x-tier", {ValueSet{"vip", "gold"}}}}, {{"grey", Percent{0}}, {"production", Percent{100}}}},
              {"trial", {{"x-tier", {{"trial"}}}}, {{"grey", Percent{100}}}},
              {"everyone",
               {},
               {{"grey", Percent{grey}},
                {"staging", Percent{staging}},
                {"production", Percent{100 - grey - staging}}}}}}}};
}

std::vector<std::string> poolsOfMerchants(const Route& route) {
    std::vector<std::string> pools;
    pools.reserve(20'000);
    for (int merchant = 0; merchant < 20'000; ++merchant) {
        pools.emplace_back(route.pick({{"x-merchant-id", std::to_string(merchant)}}).pool());
    }
    return pools;
}

std::string poolOf(Call& call) { return std::string{call.pool()}; }

}  // namespace

class RouteTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstGroupThatMatchesWins() {
        Rig rig{{}};
        const Route route = Router{rig.registry, routeWith(0)}.route("r");
        QCOMPARE(route.pick({{"X-Tier", "vip"}, {"X-STAFF", "1"}}).group(), "staff");
        QCOMPARE(route.pick({{"x-tier", "gold"}}).group(), "vip");
        QCOMPARE(route.pick({{"x-tier", "VIP"}}).group(), "everyone");
        QCOMPARE(route.pick({}).pool(), "production");
    }

    void requestsThatMatchNoGroupGoToTheStablePool() {
        Rig rig{{}};
        auto routes = routeWith(50);
        routes["r"].groups.pop_back();
        const Route route = Router{rig.registry, routes}.route("r");
        QCOMPARE(route.pick({}).group(), "default");
        QCOMPARE(route.pick({}).pool(), "production");
    }

    void stickyPositionsMatchTheGoldenVectors() {
        QCOMPARE(stickyPosition("payments", "merchant-1"), 339);
        QCOMPARE(stickyPosition("payments", "42"), 502);
        QCOMPARE(stickyPosition("search", "42"), 459);
        QCOMPARE(stickyPosition("payments", "订单"), 372);
    }

    void raisingGreyMovesNobodyOutOfItNorOutOfAThirdPool() {
        Rig rig{{}};
        Router router{rig.registry, routeWith(5, 10)};
        const auto before = poolsOfMerchants(router.route("r"));
        router.apply(routeWith(20, 10));
        const auto after = poolsOfMerchants(router.route("r"));
        for (std::size_t merchant = 0; merchant < before.size(); ++merchant) {
            QVERIFY(before[merchant] == after[merchant] ||
                    (before[merchant] == "production" && after[merchant] == "grey"));
        }
        QCOMPARE_LT(std::abs(std::ranges::count(before, "grey") - 1000), 120);
        QCOMPARE_LT(std::abs(std::ranges::count(after, "grey") - 4000), 230);
        const std::vector<Flow> flows = router.report().flows;
        QCOMPARE(std::ranges::find(flows, "grey", &Flow::pool)->requests,
                 static_cast<std::uint64_t>(std::ranges::count(before, "grey") + std::ranges::count(after, "grey")));
    }

    void weightZeroMeansNoTraffic() {
        Rig rig{{}};
        QCOMPARE(std::ranges::count(poolsOfMerchants(Router{rig.registry, routeWith(0)}.route("r")), "production"),
                 20'000);
    }

    void aFailingGreyPoolCostsProductionNothing() {
        Rig rig{{.breaker = BreakerPolicy{}}};
        const Route route = Router{rig.registry, routeWith(0)}.route("r");
        for (int index = 0; index < 30; ++index) {
            std::ignore = route.call({{"x-tier", "trial"}}, [](Call& call) { call.fail(); });
        }
        QCOMPARE(*route.call({}, poolOf), "production");
        const ResourceReport report = rig.report();
        QCOMPARE(report.pools.at("grey").breaker.state, BreakerState::Open);
        QCOMPARE(report.pools.at("grey").meter.totals[Outcome::ShortCircuited], 20U);
        QCOMPARE(report.whole.breaker.state, BreakerState::Closed);
        QCOMPARE(report.whole.meter.totals.attempts(), 31U);
    }

    void aFullPoolFailsOverOnlyToItsBackup() {
        for (const std::string backup : {"", "production"}) {
            Rig rig{{.bulkhead = BulkheadPolicy{1}}};
            Router router{rig.registry, routeWith(100, 0, backup)};
            const Route route = router.route("r");
            const auto whileGreyIsBusy = [&] { return route.call({}, poolOf, [] { return std::string{}; }); };
            QCOMPARE(*route.call({}, whileGreyIsBusy), backup);
            QCOMPARE(router.report().flows.back().pool, backup.empty() ? "grey" : backup);
        }
    }

    void aFailingGreyPoolDoesNotUseUpProductionsRetries() {
        Rig rig{{.retry = RetryPolicy{.backoff = 0s}}};
        const Route route = Router{rig.registry, routeWith(0)}.route("r");
        for (int index = 0; index < 100; ++index) {
            std::ignore = route.call({{"x-tier", "trial"}}, [](Call& call) { call.fail(); }, {.idempotent = true});
        }
        const auto failsOnce = [](Call& call) {
            return std::error_code{call.attempt() == 1 ? EIO : 0, std::generic_category()};
        };
        QVERIFY(route.call({}, failsOnce, {.idempotent = true}));
    }

    void aRetryGoesToAnotherEndpoint() {
        Rig rig{{.retry = RetryPolicy{.attempts = 2}}};
        std::set<std::string> tried;
        const auto refused = [&](Call& call) {
            tried.emplace(call.endpoint());
            call.fail();
        };
        std::ignore = Router{rig.registry, routeWith(0)}.route("r").call({}, refused, {.idempotent = true});
        QCOMPARE(tried, (std::set<std::string>{"http://p1", "http://p2"}));
    }
};

const bool routeAdded = addSuite<RouteTest>();

}  // namespace switchyard::test

#include "route_test.moc"
