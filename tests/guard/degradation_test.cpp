#include "support/rig.h"
#include "support/suite.h"

namespace switchyard::test {
namespace {

/// `reviews` steps aside for `r`.
Rules withReviews(const ResourcePolicy& critical, bool observeOnly = false) {
    return {
        .policies = {.resources = {{"r", critical},
                                   {"reviews", {.observeOnly = observeOnly, .stepAside = StepAsidePolicy{{"r"}}}}}}};
}

}  // namespace

class DegradationTest : public QObject {
    Q_OBJECT

private slots:
    void anOpenBreakerDegradesOnlyWhatIsDegradableAndOnlyUntilItProbes() {
        const Rig rig{{.breaker = BreakerPolicy{.failureCount = 2}}};
        const Rig vital{{.degradable = false, .breaker = BreakerPolicy{.failureCount = 2}}};
        QCOMPARE(rig.fail(5) + vital.fail(5), 4);
        QVERIFY(rig.guard.degraded() && !vital.guard.degraded());
        rig.clock->advance(5s);
        QVERIFY(!rig.guard.degraded());
    }

    void anOptionalResourceStepsAsideWhileACriticalOneIsInTrouble() {
        Rig rig{{}};
        rig.registry.apply(withReviews({}));
        const Guard reviews = rig.registry.guard("reviews");
        rig.clock->advance(1s);
        rig.succeed(100);
        rig.fail(5);
        rig.clock->advance(5s);
        QVERIFY(!reviews.degraded());
        rig.fail(5);
        rig.clock->advance(300ms);
        QCOMPARE(reviews.tryEnter().failure().outcome, Outcome::Degraded);
        rig.registry.apply(withReviews({.timeout = 1s}));
        rig.clock->advance(11s);
        QVERIFY(reviews.degraded());
        rig.clock->advance(1s);
        QVERIFY(reviews.tryEnter());
        QCOMPARE(rig.events(),
                 (std::vector<std::string>{"stepped aside for r: 5 of its last 5 calls failed or were refused",
                                           "back after 10s without trouble"}));
    }

    void whenComingBackIsWhatCausesTheTroubleItStaysAwayLongerEachTime() {
        Rig rig{{}};
        rig.registry.apply(withReviews({}));
        const Guard reviews = rig.registry.guard("reviews");
        for (int tick = 0; tick < 3300; ++tick) {
            reviews.degraded() ? rig.succeed(5) : rig.fail(5);
            rig.clock->advance(100ms);
        }
        std::vector<std::string> returns = rig.events();
        std::erase_if(returns, [](const std::string& message) { return !message.starts_with("back"); });
        QCOMPARE(returns, (std::vector<std::string>{"back after 10s without trouble", "back after 20s without trouble",
                                                    "back after 40s without trouble", "back after 80s without trouble",
                                                    "back after 160s without trouble"}));
    }

    void oneGreedyClientIsNoTroubleAndNothingStaysAsideWithoutItsPolicyOrRegistry() {
        auto rig = std::make_unique<Rig>(ResourcePolicy{});
        rig->registry.apply(withReviews({.limit = LimitPolicy{.rate = {1}, .per = "user"}}));
        const Guard reviews = rig->registry.guard("reviews");
        const auto flood = [&] {
            rig->clock->advance(1s);
            rig->succeed(100);
            rig->clock->advance(300ms);
            return reviews.degraded();
        };
        QVERIFY(!flood());
        rig->registry.apply(withReviews({.limit = LimitPolicy{.rate = {1}}}));
        QVERIFY(flood());
        rig->registry.apply({});
        QVERIFY(!reviews.degraded());
        rig->registry.apply(withReviews({.limit = LimitPolicy{.rate = {1}}}));
        QVERIFY(flood());
        rig.reset();
        QVERIFY(!reviews.degraded());
    }

    void observingCountsExactlyWhatEnforcingRejectsAndLetsItRun() {
        ResourcePolicy policy{.limit = LimitPolicy{.rate = {30}},
                              .bulkhead = BulkheadPolicy{2},
                              .breaker = BreakerPolicy{.openFor = 1s, .jitter = Percent{0}}};
        const Rig enforcing{policy};
        policy.observeOnly = true;
        const Rig observing{policy};
        for (const Rig* rig : {&enforcing, &observing}) {
            for (int second = 0; second < 12; ++second) {
                std::ignore = std::array{rig->guard.tryEnter(), rig->guard.tryEnter(), rig->guard.tryEnter()};
                second % 6 < 2 ? rig->fail(40) : rig->succeed(40);
                rig->clock->advance(1100ms);
            }
        }
        for (const Outcome outcome : {Outcome::RateLimited, Outcome::BulkheadFull, Outcome::ShortCircuited}) {
            QCOMPARE_GT(enforcing.totals()[outcome], 0U);
            QCOMPARE(observing.report().whole.wouldReject.at(static_cast<std::size_t>(outcome)),
                     enforcing.totals()[outcome]);
        }
        QCOMPARE(observing.totals().rejected(), 0U);
        QCOMPARE(observing.totals().wouldReject, enforcing.totals().rejected());
        QCOMPARE(observing.totals().attempts(), enforcing.totals().attempts());
        QCOMPARE(observing.events().front(), enforcing.events().front() + " (observe only)");
    }

    void anObservedBreakerMakesNothingStepAside() {
        Rig rig{{}};
        rig.registry.apply(withReviews({.observeOnly = true, .breaker = BreakerPolicy{.consecutiveFailures = 1}}));
        rig.fail();
        rig.clock->advance(1s);
        QCOMPARE(rig.state(), BreakerState::Open);
        QVERIFY(!rig.registry.guard("reviews").degraded());
    }

    void observingNeverWaitsOrDegradesButAnOperatorStillCan() {
        Rig rig{{}};
        Rules rules = withReviews(
            {.observeOnly = true, .limit = LimitPolicy{LimitAlgorithm::LeakyBucket, {1}}, .breaker = BreakerPolicy{}},
            true);
        rig.registry.apply(rules);
        rig.clock->advance(1s);
        const TimePoint start = rig.clock->now();
        QCOMPARE(rig.fail(20), 20);
        QCOMPARE(rig.clock->now(), start);
        rig.clock->advance(1s);
        const Guard reviews = rig.registry.guard("reviews");
        QVERIFY(!rig.guard.degraded() && !reviews.degraded() && reviews.submit([] {}).get());
        QCOMPARE(rig.registry.report("reviews").value_or(ResourceReport{}).whole.meter.totals.wouldReject, 1U);
        rules.degradedNames = {"reviews"};
        rules.forcedBreakers["r"] = BreakerState::Open;
        rig.registry.apply(rules);
        QVERIFY(!rig.guard.tryEnter() && !reviews.tryEnter());
    }
};

const bool degradationAdded = addSuite<DegradationTest>();

}  // namespace switchyard::test

#include "degradation_test.moc"
