#include <switchyard/base/manual_clock.h>

#include "support/sample_service.h"

namespace switchyard::test {
namespace {

struct Rerouted : SampleService {
    Rerouted() : SampleService{"checkout-1", std::make_shared<ManualClock>()} {}

    /// The status, and the code of a refusal.
    QString put(const std::string& path, const std::string& keys = "") {
        const RestReply reply =
            send("PUT", "/v1/overrides/" + path, R"({"reason": "r")" + (keys.empty() ? "" : ", " + keys) + "}");
        return (QString::number(reply.status) + " " + reply.at("/code")).trimmed();
    }
    QString decision(const std::string& query) {
        const RestReply reply = get("/v1/decisions/payments?" + query);
        return reply.at("/group") + " " + reply.at("/pool");
    }
    QString weights() { return get("/v1/routes").at("/routes/0/groups/2/weights"); }

    void rejectOnGrey() {
        const Route route = service->route("payments");
        for (int second = 0; second < 3; ++second) {
            for (int index = 0; index < 40; ++index) {
                std::ignore = route.call({}, [](Call& call) {
                    if (call.pool() == "grey") {
                        call.ignore();
                    }
                });
            }
            dynamic_cast<ManualClock&>(*clock).advance(1s);
        }
    }
};

constexpr const char* halfGrey = R"("weights": {"grey": 50, "production": 50})";

}  // namespace

class RouteChangesTest : public QObject {
    Q_OBJECT

private slots:
    void aGroupAndACustomerLastThroughARestartAndSpareThePinned() {
        Rerouted shop;
        QCOMPARE(shop.put("group/payments/app", R"("match": {"ua": {"prefix": "App/"}}, "weights": {"grey": 100})"),
                 "200");
        QCOMPARE(shop.put("customer/payments/a%2Fb", R"("group": "app")"), "200");
        shop.restart();
        QCOMPARE(shop.decision("ua=App%2F2"), "app grey");
        QCOMPARE(shop.decision("x-merchant-id=a%2Fb"), "app grey");
        QCOMPARE(shop.decision("ua=App%2F2&x-merchant-id=a%2Fb&x-tier=vip"), "vip production");
    }

    void takingRequestsFromAPinnedGroupNeedsForce() {
        Rerouted shop;
        for (const auto& [path, keys] : std::vector<std::pair<std::string, std::string>>{
                 {"customer/payments/1", R"("group": "staff", "over_pinned": true)"},
                 {"route/payments/vip", halfGrey},
                 {"group/payments/early", R"("match": {"a": "b"}, "weights": {"grey": 100}, "before": "vip")"},
                 {"group/payments/vip", R"("match": {"a": "b"}, "weights": {"production": 100})"}}) {
            QCOMPARE(shop.put(path, keys), "409 pinned");
            QCOMPARE(shop.put(path, keys + R"(, "force": true)"), "200");
        }
    }

    void aCustomerThatWasPutInAPinnedGroupLeavesItOnlyByForce() {
        Rerouted shop;
        QCOMPARE(shop.put("customer/payments/1", R"("group": "vip")"), "200");
        QCOMPARE(shop.put("customer/payments/1", R"("group": "staff")"), "409 pinned");
    }

    void aGroupKeepsItsPlaceAndThoseThatBuildOnIt() {
        Rerouted shop;
        const std::string beta = R"("match": {"app": "x"}, "weights": {"grey": 100})";
        QCOMPARE(shop.put("group/payments/beta", beta), "200");
        QCOMPARE(shop.put("group/payments/keep",
                          R"("match": {"m": "big"}, "weights": {"production": 100}, "before": "beta")"),
                 "200");
        QCOMPARE(shop.put("group/payments/zeta", beta), "200");
        QCOMPARE(shop.put("group/payments/beta", beta), "200");
        QCOMPARE(shop.decision("app=x&m=big"), "keep production");
        QCOMPARE(shop.decision("app=x"), "beta grey");
        QCOMPARE(shop.send("DELETE", "/v1/overrides/group/payments/beta").at("/code"), "needed");
    }

    void aPoolThatFailedLongAgoMayBeTriedAgain() {
        Rerouted shop;
        for (int index = 0; index < 5; ++index) {
            shop.service->route("payments").pick({{"x-staff", "1"}}).fail();
        }
        dynamic_cast<ManualClock&>(*shop.clock).advance(1min);
        QCOMPARE(shop.put("route/payments/everyone", R"("weights": {"staging": 1, "production": 99})"), "200");
    }

    void whatDoesNotFitTheRouteIsRefused() {
        Rerouted shop;
        QCOMPARE(shop.put("drain/payments/http://127.0.0.1:1"), "404 no_such_target");
        QCOMPARE(shop.put("customer/payments/1", R"("group": "stuff")"), "422 invalid_value");
        QCOMPARE(shop.put("group/payments/a", R"("match": {"ip": {"cidr": "10/8"}}, "weights": {"grey": 100})"),
                 "422 invalid_value");
        QCOMPARE(shop.put("route/payments/everyone", R"("weights": {"grey": 100}, "withdraw_when_worse": true)"),
                 "422 invalid_value");
        QCOMPARE(shop.get("/v1/audit").at("/changes"), "[]");
    }

    void trafficGoesToAPoolWithNoHealthyEndpointOnlyByForce() {
        Rerouted shop;
        const Route route = shop.service->route("payments");
        for (int index = 0; index < 5; ++index) {
            route.pick({{"x-staff", "1"}}).fail();
        }
        const std::string toStaging = R"("weights": {"staging": 1, "production": 99})";
        QCOMPARE(shop.put("route/payments/everyone", toStaging), "409 no_healthy_endpoint");
        QCOMPARE(shop.put("route/payments/everyone", halfGrey), "200");
        QCOMPARE(shop.put("route/payments/everyone", toStaging + R"(, "force": true)"), "200");
        QCOMPARE(shop.put("drain/payments/http://127.0.0.1:9102"), "200");
        QCOMPARE(route.pick({{"x-tier", "vip"}}).endpoint(), "http://127.0.0.1:9103");
        QCOMPARE(shop.put("drain/payments/http://127.0.0.1:9103"), "409 no_healthy_endpoint");
    }

    void aWorseReleaseIsWithdrawnForGoodAndTheReasonRecorded() {
        Rerouted shop;
        QCOMPARE(shop.put("route/payments/everyone",
                          std::string{halfGrey} + R"(, "withdraw_when_worse": true, "ttl": "1m")"),
                 "200");
        shop.rejectOnGrey();
        EVENTUALLY_COMPARE(shop.weights(), R"({"production":100})");
        const RestReply audit = shop.get("/v1/audit");
        QCOMPARE(audit.at("/changes/0/author"), "switchyard");
        VERIFY_CONTAINS(audit.at("/changes/0/reason"), "answers were 4xx");
        QCOMPARE(audit.at("/changes/2/id"), "");
        dynamic_cast<ManualClock&>(*shop.clock).advance(2min);
        shop.restart();
        QCOMPARE(shop.weights(), R"({"production":100})");
    }

    void anOverrideThatNoLongerAsksIsNotWithdrawn() {
        Rerouted shop;
        QCOMPARE(shop.put("route/payments/everyone", std::string{halfGrey} + R"(, "withdraw_when_worse": true)"),
                 "200");
        QCOMPARE(shop.put("route/payments/everyone", halfGrey), "200");
        shop.rejectOnGrey();
        QCOMPARE(shop.get("/v1/routes").at("/verdicts/0/verdict"), "worse");
        // Changes are made in order, so a withdrawal would have come before this one.
        QCOMPARE(shop.put("tier/optional"), "200");
        QCOMPARE(shop.weights(), R"({"grey":50,"production":50})");
    }
};

const bool routeChangesAdded = addSuite<RouteChangesTest>();

}  // namespace switchyard::test

#include "route_changes_test.moc"
