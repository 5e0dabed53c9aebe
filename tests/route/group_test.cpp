#include <switchyard/route/router.h>

#include "support/rig.h"
#include "support/suite.h"

namespace switchyard::test {
namespace {

const Weights allGrey{{"grey", Percent{100}}};
const Weights allProduction{{"production", Percent{100}}};

RoutePolicy routeOfGroups(std::vector<GroupPolicy> groups) {
    return {.sticky = "id", .pools = {{"grey", {{"x://g"}}}, {"production", {{"x://p"}}}}, .groups = std::move(groups)};
}

struct Grouped {
    explicit Grouped(const RoutePolicy& policy) : router{rig.registry, {{"r", policy}}} {}
    [[nodiscard]] QString groupOf(Attributes attributes) const { return toQString(route.decide(attributes).group); }
    [[nodiscard]] QString poolOf(Attributes attributes) const { return toQString(route.decide(attributes).pool); }

    Rig rig{{.timeout = 5s}};
    Router router;
    Route route = router.route("r");
};

}  // namespace

class GroupTest : public QObject {
    Q_OBJECT

private slots:
    void aLargeSetMatchesItsValuesAndNoOthers() {
        std::vector<std::string> even;
        for (int id = 0; id < 200'000; id += 2) {
            even.push_back(std::to_string(id));
        }
        const Grouped shop{routeOfGroups({{"even", {{"id", {even}}}, allGrey}})};
        for (int id = 0; id < 200'000; id += 7) {
            QCOMPARE(shop.groupOf({{"id", std::to_string(id)}}), id % 2 == 0 ? "even" : "default");
        }
        QCOMPARE(shop.groupOf({{"id", "02"}}), "default");
    }

    void theFirstGroupWinsWhateverKindOfMatchEachHas() {
        const Grouped shop{routeOfGroups({{"both", {{"path", {.prefixes = {"/api/"}}}, {"id", {{"7"}}}}, allGrey},
                                          {"api", {{"path", {.prefixes = {"/api/"}}}}, allGrey},
                                          {"seven", {{"id", {{"7"}}}}, allGrey}})};
        QCOMPARE(shop.groupOf({{"path", "/api/x"}, {"id", "7"}}), "both");
        QCOMPARE(shop.groupOf({{"path", "/api/x"}, {"id", "8"}}), "api");
        QCOMPARE(shop.groupOf({{"path", "/api"}, {"id", "7"}}), "seven");
        QCOMPARE(shop.groupOf({{"path", "/API/x"}}), "default");
    }

    void aRangeTakesAddressesAsServersWriteThem() {
        const Grouped shop{
            routeOfGroups({{"office", {{"ip", {.ranges = {"10.8.0.0/15", "2001:db8::/32"}}}}, allGrey}})};
        for (const char* inside :
             {"10.8.0.0", "10.9.255.255", "10.8.1.1:443", "::ffff:10.8.1.1", "2001:DB8::1", "[2001:db8::1]:443"}) {
            QVERIFY2(shop.groupOf({{"ip", inside}}) == "office", inside);
        }
        for (const char* outside : {"10.7.255.255", "10.10.0.0", "2001:db9::", "10.8", "", "office"}) {
            QVERIFY2(shop.groupOf({{"ip", outside}}) == "default", outside);
        }
    }

    void ofPrefixesAndRangesThatOverlapTheFirstGroupWins() {
        const Grouped shop{routeOfGroups({{"narrow", {{"ip", {.ranges = {"10.1.2.77/23"}}}}, allGrey},
                                          {"wide", {{"ip", {.ranges = {"10.0.0.0/8"}}}}, allGrey},
                                          {"hidden", {{"ip", {.ranges = {"10.5.0.0/16"}}}}, allGrey},
                                          {"long", {{"path", {.prefixes = {"/api/v2"}}}}, allGrey},
                                          {"short", {{"path", {.prefixes = {"/a"}}}}, allGrey}})};
        QCOMPARE(shop.groupOf({{"ip", "10.1.3.1"}}), "narrow");
        QCOMPARE(shop.groupOf({{"ip", "10.1.4.1"}, {"path", "/api/v2"}}), "wide");
        QCOMPARE(shop.groupOf({{"ip", "10.5.0.1"}}), "wide");
        QCOMPARE(shop.groupOf({{"ip", "11.0.0.1"}, {"path", "/api/v2/x"}}), "long");
        QCOMPARE(shop.groupOf({{"path", "/api"}}), "short");
        QCOMPARE(shop.groupOf({{"path", "/"}}), "default");
    }

    void aTenthOfAPercentGetsItsShare() {
        const Grouped shop{routeOfGroups({{"all", {}, {{"grey", Percent{0.1}}, {"production", Percent{99.9}}}}})};
        int grey = 0;
        for (int id = 0; id < 100'000; ++id) {
            grey += shop.route.decide({{"id", std::to_string(id)}}).pool == "grey" ? 1 : 0;
        }
        QCOMPARE_LT(std::abs(grey - 100), 35);
    }

    void aCustomerLeavesAPinnedGroupOnlyIfThatIsSaid() {
        RoutePolicy policy = routeOfGroups(
            {{"vip", {{"tier", {{"vip"}}}}, allProduction, true}, {"beta", {{"beta", {{"1"}}}}, allGrey}});
        policy.customers = {{"1", {"beta"}}, {"2", {"beta", true}}};
        const Grouped shop{policy};
        QCOMPARE(shop.groupOf({{"id", "1"}}), "beta");
        QCOMPARE(shop.groupOf({{"id", "1"}, {"tier", "vip"}}), "vip");
        QCOMPARE(shop.groupOf({{"id", "2"}, {"tier", "vip"}}), "beta");
        QCOMPARE(shop.groupOf({{"id", "3"}}), "default");
    }

    void aPoolHeaderMovesNeitherAPinnedGroupNorAWeightOfZero() {
        const Weights some{{"grey", Percent{0.1}}, {"production", Percent{99.9}}};
        RoutePolicy policy =
            routeOfGroups({{"vip", {{"tier", {{"vip"}}}}, some, true}, {"some", {{"tier", {{"some"}}}}, some}});
        const auto asking = [](const Grouped& shop, const char* tier) {
            return shop.poolOf({{"id", "1"}, {"tier", tier}, {poolHeader, "grey"}});
        };
        QCOMPARE(asking(Grouped{policy}, "some"), "production");
        policy.followPool = true;
        const Grouped shop{policy};
        QCOMPARE(asking(shop, "some"), "grey");
        QCOMPARE(asking(shop, "vip"), "production");
        QCOMPARE(asking(shop, "other"), "production");
    }

    void thePoolAndTheDeadlineTravelOnThroughAServiceWithNoGrey() {
        RoutePolicy policy = routeOfGroups({});
        policy.followPool = true;
        const Grouped shop{policy};
        const std::vector<Attribute> came{{poolHeader, "grey"}, {deadlineHeader, "800"}};
        const TimePoint deadline = deadlineFrom(came, shop.rig.clock->now());
        shop.rig.clock->advance(300ms);
        const Pick pick = shop.route.pick(came, {.deadline = deadline});
        QCOMPARE(pick.pool(), "production");
        QCOMPARE(pick.headers(),
                 (OnwardHeaders{{std::string{poolHeader}, "grey"}, {std::string{deadlineHeader}, "500"}}));
        for (const char* nonsense : {"", "soon", "1.5s"}) {
            QCOMPARE(deadlineFrom({{deadlineHeader, nonsense}}), never);
        }
    }
};

const bool groupAdded = addSuite<GroupTest>();

}  // namespace switchyard::test

#include "group_test.moc"
