#include <switchyard/route/router.h>

#include "support/rig.h"
#include "support/suite.h"

namespace switchyard::test {
namespace {

/// Half of one group on grey, and all of another on production.
struct OnTrial {
    using Answer = std::function<void(Call&, bool isGrey)>;

    VerdictReport run(int seconds, int callsEach, const Answer& answer, const char* tier = "") {
        for (int second = 0; second < seconds; ++second) {
            for (int index = 0; index < callsEach; ++index) {
                std::ignore = route.call({{"tier", tier}}, [&](Call& call) { answer(call, call.pool() == "grey"); });
            }
            rig.clock->advance(1s);
            std::ignore = router.judge();
        }
        return router.report().verdicts.at(0);
    }

    RoutePolicy policy{.pools = {{"grey", {{"x://g"}}}, {"production", {{"x://p"}}}},
                       .groups = {{"vip", {{"tier", {{"vip"}}}}, {{"production", Percent{100}}}},
                                  {"all", {}, {{"grey", Percent{50}}, {"production", Percent{50}}}}}};
    Rig rig{{}};
    Router router{rig.registry, {{"r", policy}}};
    Route route = router.route("r");
};

void greyAnswers400(Call& call, bool isGrey) {
    if (isGrey) {
        call.ignore();
    }
}

}  // namespace

class VerdictTest : public QObject {
    Q_OBJECT

private slots:
    void tooFewCallsAreNotEnoughData() {
        QCOMPARE(OnTrial{}.run(1, 4, greyAnswers400).verdict, Verdict::NotEnoughData);
    }

    void aPoolThatAnswers400IsWorseUntilItsWeightsChange() {
        OnTrial trial;
        const VerdictReport report = trial.run(5, 50, greyAnswers400);
        QCOMPARE(report.verdict, Verdict::Worse);
        VERIFY_CONTAINS(report.reason, "answers were 4xx, against 0%");
        QCOMPARE(trial.rig.events().size(), 1U);
        trial.policy.groups.back().weights = {{"grey", Percent{10}}, {"production", Percent{90}}};
        trial.router.apply({{"r", trial.policy}});
        QCOMPARE(trial.router.report().verdicts.at(0).verdict, Verdict::NotEnoughData);
    }

    void slownessCountsOnlyBeyondTheStatedMargin() {
        for (const auto& [onGrey, verdict] : {std::pair{22ms, Verdict::NoDifferent}, {40ms, Verdict::Worse}}) {
            OnTrial trial;
            const auto answer = [&, slow = onGrey](Call& /*call*/, bool isGrey) {
                trial.rig.clock->advance(isGrey ? slow : 20ms);
            };
            QCOMPARE(trial.run(120, 100, answer).verdict, verdict);
        }
    }

    void anOutageOfBothPoolsIsNotHeldAgainstGrey() {
        OnTrial trial;
        trial.run(30, 100, [](Call& /*call*/, bool /*isGrey*/) {});
        QCOMPARE_NE(trial.run(30, 100, [](Call& call, bool /*isGrey*/) { call.fail(); }).verdict, Verdict::Worse);
    }

    void anOutageIsNotHeldAgainstAPoolThatIsSeldomCalled() {
        Comparison comparison;
        for (int second = 1; second <= 300; ++second) {
            const Outcome outcome = second % 90 == 0 ? Outcome::Failed : Outcome::Ok;
            Period period;
            for (int call = 0; call < (second % 30 == 0 ? 105 : 100); ++call) {
                period.record(call >= 100, outcome, 1ms);
            }
            comparison.add(period);
        }
        QCOMPARE_NE(comparison.verdict(), Verdict::Worse);
    }

    void aFleetsSharesOfTheFalseAlarmAddUpToNoMoreThanOne() {
        double sum = 0;
        for (std::int64_t ticket = 1; ticket <= 100'000; ++ticket) {
            sum += Comparison::shareOfTicket(ticket);
        }
        QVERIFY(sum > 0.5 && sum <= 1);
    }

    void aSmallerShareNeedsMoreEvidence() {
        const auto periodsUntilWorse = [](double share) {
            Comparison comparison;
            comparison.setShare(share);
            int periods = 0;
            for (; periods < 1000 && comparison.verdict() != Verdict::Worse; ++periods) {
                Period period;
                for (int call = 0; call < 100; ++call) {
                    period.record(call < 50, call < 4 || call == 50 ? Outcome::Failed : Outcome::Ok, 1ms);
                }
                comparison.add(period);
            }
            return periods;
        };
        QCOMPARE_LT(periodsUntilWorse(1), periodsUntilWorse(Comparison::shareOfTicket(10'000)));
        QCOMPARE_LT(periodsUntilWorse(Comparison::shareOfTicket(10'000)), 1000);
        QCOMPARE(periodsUntilWorse(0), 1000);
    }

    void otherGroupsAreNoPartOfTheComparison() {
        QCOMPARE(OnTrial{}.run(3, 50, greyAnswers400, "vip").stableCalls, 0U);
    }
};

const bool verdictAdded = addSuite<VerdictTest>();

}  // namespace switchyard::test

#include "verdict_test.moc"
