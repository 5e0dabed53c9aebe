#include <switchyard/base/manual_clock.h>
#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/analysis/fleet_state.h>
#include <switchyard/fleet/changes/change_plan.h>
#include <switchyard/protocol/codec.h>

#include "support/sample_service.h"
#include "support/suite.h"

namespace switchyard::test {
namespace {

using fleet::Condition;
using fleet::Health;

/// Two real agents, polled by hand. The second one's clock is seven minutes ahead.
struct TwoAgents {
    TwoAgents() {
        state.add("a");
        state.add("b");
    }

    void poll(const std::string& address, SampleService& agent) {
        Status status = decodeStatus(agent.get("/v1/status?since=" + cursors[address]).text);
        cursors[address] = status.cursor;
        if (!state.takeStatus(address, std::move(status))) {
            cursors[address].clear();
        }
        snapshot = state.snapshot();
    }

    void nextSecond() {
        clock->advance(1s);
        aheadClock->advance(1s);
        poll("a", one);
        poll("b", two);
    }

    [[nodiscard]] const fleet::ResourceView& inventory() const { return *snapshot.find({"checkout", "inventory"}); }

    std::shared_ptr<ManualClock> clock = std::make_shared<ManualClock>();
    std::shared_ptr<ManualClock> aheadClock = std::make_shared<ManualClock>(1'000'000'421);
    SampleService one{"one", clock};
    SampleService two{"two", aheadClock};
    fleet::FleetState state{clock};
    ByName<std::string> cursors;
    fleet::Snapshot snapshot;
};

}  // namespace

class FleetStateTest : public QObject {
    Q_OBJECT

private slots:
    void anAgentMinutesOffStillShowsAndSoDoesItsSkew() {
        TwoAgents fleet;
        fleet.one.call("inventory", 3);
        fleet.two.call("inventory", 4);
        fleet.nextSecond();
        QCOMPARE(fleet.inventory().activity.samples.back().counts.attempts(), 7U);
        QCOMPARE(fleet.inventory().ring.describe(), "this second 0, 1s ago 7, 2s ago 0, 3s ago 0");
        QCOMPARE(fleet.snapshot.agents.at(1).skew, 421s);
    }

    void aSecondIsShownOnlyOnceEveryInstanceHasReportedIt() {
        TwoAgents fleet;
        fleet.one.call("inventory", 3);
        fleet.two.call("inventory", 4);
        fleet.nextSecond();
        fleet.one.call("inventory", 50);
        fleet.clock->advance(1s);
        fleet.poll("a", fleet.one);
        QCOMPARE(fleet.inventory().activity.samples.back().counts.attempts(), 7U);
        QCOMPARE(fleet.inventory().ring.countAt(1), 7U);
    }

    void oneLateReplyMakesNoGapOrSpike() {
        TwoAgents fleet;
        fleet.state.remove("b");
        const auto busySecond = [&] {
            fleet.one.call("inventory", 10);
            fleet.clock->advance(1s);
        };
        busySecond();
        fleet.poll("a", fleet.one);
        busySecond();
        Status late = decodeStatus(fleet.one.get("/v1/status").text);
        for (int second = 0; second < 3; ++second) {
            busySecond();
        }
        fleet.state.takeStatus("a", std::move(late));
        fleet.poll("a", fleet.one);
        for (const fleet::Sample& second : std::span{fleet.inventory().activity.samples}.last(5)) {
            QCOMPARE(second.counts.attempts(), 10U);
        }
    }

    void percentilesComeFromMergedHistograms() {
        TwoAgents fleet;
        fleet.one.call("inventory", 990);
        for (int index = 0; index < 4; ++index) {
            std::ignore = fleet.two.service->guard("inventory").call([&] { fleet.aheadClock->advance(50ms); });
        }
        fleet.nextSecond();
        QCOMPARE(fleet.inventory().activity.recent.p99, 500ns);
    }

    void aRestartMakesNoSpikeAndNoNegativeRate() {
        TwoAgents fleet;
        const auto pay = [&](int requests) {
            for (int index = 0; index < requests; ++index) {
                std::ignore = fleet.one.service->route("payments").pick({{"x-staff", "1"}});
            }
            fleet.one.call("inventory", requests);
            fleet.nextSecond();
        };
        pay(100);
        pay(100);
        fleet.one.restart();
        pay(10);
        pay(10);
        QCOMPARE(fleet.inventory().activity.recent.counts.attempts(), 220U);
        QCOMPARE(fleet.inventory().totals.attempts(), 20U);
        QCOMPARE(fleet.snapshot.routes.at(0).rates.at("staff").at("staging"), 10.0);
    }

    void oneAgentAtTwoAddressesCountsOnceEvenWhenTheFirstFailsOrIsRemoved() {
        TwoAgents fleet;
        fleet.state.add("again");
        fleet.one.call("inventory", 5);
        fleet.nextSecond();
        fleet.poll("again", fleet.one);
        QCOMPARE(fleet.inventory().instances.size(), 2U);
        QCOMPARE(fleet.inventory().totals.attempts(), 5U);
        fleet.state.takeProblem("a", "connection refused");
        fleet.poll("again", fleet.one);
        QCOMPARE(fleet::planDegrade(fleet.snapshot, fleet.inventory()).targets.size(), 2U);
        fleet.state.remove("a");
        fleet.poll("again", fleet.one);
        QCOMPARE(fleet.inventory().answering, 2);
        QCOMPARE(fleet.inventory().activity.recent.counts.attempts(), 5U);
    }

    void anAddressThatAlternatesIsReportedAndTakesNoChange() {
        TwoAgents fleet;
        fleet.state.remove("b");
        for (SampleService* agent : {&fleet.one, &fleet.two, &fleet.one}) {
            fleet.poll("a", *agent);
        }
        QCOMPARE(fleet.snapshot.agents.at(0).health, Health::Alternating);
        QVERIFY(fleet::planDegrade(fleet.snapshot, fleet.inventory()).targets.at(0).barred);
    }

    void theWorstAnsweringInstanceGivesTheCondition() {
        TwoAgents fleet;
        fleet.two.call("inventory", 10, true);
        fleet.two.call("product/reviews", 10, true);
        fleet.one.call("payments", 60);
        fleet.nextSecond();
        QCOMPARE(fleet.inventory().condition, Condition::Open);
        QCOMPARE(fleet.snapshot.find({"checkout", "payments"})->condition, Condition::Limiting);
        QCOMPARE(fleet.snapshot.find({"checkout", "product/reviews"})->condition, Condition::Failing);
        fleet.state.takeProblem("b", "connection refused");
        fleet.snapshot = fleet.state.snapshot();
        QCOMPARE(fleet.inventory().instances.at(1).condition, Condition::NoData);
        QCOMPARE(fleet.snapshot.find({"checkout", "product/reviews"})->condition, Condition::Unprotected);
    }

    void aPoolThatHasRecoveredIsStillExplained() {
        TwoAgents fleet;
        const Route payments = fleet.two.service->route("payments");
        for (const bool failing : {true, false}) {
            for (int index = 0; index < 10; ++index) {
                std::ignore = payments.call(
                    {{"x-staff", "1"}}, [&] { return std::error_code{failing ? EIO : 0, std::generic_category()}; });
            }
            fleet.clock->advance(6s);
            fleet.aheadClock->advance(6s);
        }
        fleet.nextSecond();
        QCOMPARE(fleet::explain(*fleet.snapshot.find({"checkout", "payments"}), fleet.snapshot),
                 "Pool staging closed 7 s ago: 3 of 3 probes succeeded.");
    }

    void backToProductionMovesOnlyTheCandidatesShare() {
        TwoAgents fleet;
        QCOMPARE(fleet.two
                     .send("PUT", "/v1/overrides/route/payments/everyone",
                           R"({"reason": "r", "ttl": "1h", "weights": {"staging": 10, "grey": 90}})")
                     .status,
                 200);
        fleet.nextSecond();
        QCOMPARE(fleet.snapshot.routes.at(0).dissenters, (ByName<std::vector<std::string>>{{"everyone", {"two"}}}));
        const fleet::ChangePlan plan = fleet::planBackToStable(fleet.snapshot, fleet.snapshot.routes.at(0));
        QCOMPARE(plan.targets.at(0).after, "everyone: production 100%");
        QCOMPARE(plan.targets.at(1).after, "everyone: production 90%, staging 10%");
        QCOMPARE(plan.targets.at(1).edits.size(), 1U);
        VERIFY_CONTAINS(plan.warnings.at(0), "payments/everyone that would have expired");
    }
};

const bool fleetStateAdded = addSuite<FleetStateTest>();

}  // namespace switchyard::test

#include "fleet_state_test.moc"
