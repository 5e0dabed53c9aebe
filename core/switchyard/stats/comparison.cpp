#include <switchyard/stats/comparison.h>

#include <cmath>
#include <format>

namespace switchyard {
namespace {

constexpr double tailQuantile = 0.95;
constexpr double alphaOfEach = Comparison::falseAlarm / 4;

double factorOf(Percent increase) { return 1 + (increase.value() / 100); }

RateTest::Side failuresIn(const Tally& side) { return {side.counts.faults(), side.counts.attempts()}; }
RateTest::Side mistakesIn(const Tally& side) { return {side.counts[Outcome::Ignored], side.counts.passed()}; }

RateTest::Side slowerThan(std::size_t bucket, const Tally& side) {
    RateTest::Side slow;
    for (const Histogram::Bin& bin : side.latency.bins()) {
        slow.events += bin.bucket > bucket ? bin.count : 0;
        slow.calls += bin.count;
    }
    return slow;
}

std::string shareText(RateTest::Side side) {
    return std::format("{:.3g}% of {}",
                       side.calls == 0 ? 0 : 100.0 * static_cast<double>(side.events) / static_cast<double>(side.calls),
                       side.calls);
}

std::string quantileText(const Tally& side, double quantile) {
    const double millis =
        std::chrono::duration<double, std::milli>{side.latency.quantile(quantile).value_or(Duration{})}.count();
    return std::format("{:.{}f} ms", millis, millis < 10 ? 1 : 0);
}

}  // namespace

Comparison::Comparison(const VerdictPolicy& policy)
    : policy_{policy},
      failures_{factorOf(policy.moreErrors), alphaOfEach},
      mistakes_{failures_},
      median_{1.25, alphaOfEach},
      tail_{2, alphaOfEach} {}

void Comparison::add(const Period& period) {
    period.candidate.addTo(waitingCandidate_);
    period.stable.addTo(waitingStable_);
    const bool both = waitingCandidate_.counts.attempts() > 0 && waitingStable_.counts.attempts() > 0;
    if (both && !period.spoilt) {
        compare(waitingCandidate_, waitingStable_);
    }
    // Calls of different periods may have met different conditions, so only a few are kept waiting.
    constexpr int longestWait = 60;
    constexpr std::uint64_t few = 2;
    if (both || period.spoilt || ++waited_ >= longestWait ||
        waitingCandidate_.counts.attempts() + waitingStable_.counts.attempts() > few) {
        waitingCandidate_ = waitingStable_ = {};
        waited_ = 0;
    }
}

void Comparison::compare(const Tally& candidate, const Tally& stable) {
    failures_.add(failuresIn(candidate), failuresIn(stable));
    mistakes_.add(mistakesIn(candidate), mistakesIn(stable));
    compareLatency(median_, 0.5, candidate, stable);
    compareLatency(tail_, tailQuantile, candidate, stable);
    candidate_ += candidate;
    stable_ += stable;
    for (double& weight : usual_) {
        weight *= 0.95;
    }
    for (const Histogram::Bin& bin : stable.latency.bins()) {
        usual_[bin.bucket] += static_cast<double>(bin.count);
    }
}

// The line comes from earlier periods, so the test stays valid. The candidate's line is moved up by the margin.
void Comparison::compareLatency(RateTest& test, double quantile, const Tally& candidate, const Tally& stable) const {
    double below = std::accumulate(usual_.begin(), usual_.end(), 0.0) * quantile;
    if (below == 0) {
        return;
    }
    std::size_t line = 0;
    while (line + 1 < usual_.size() && (below -= usual_[line]) > 0) {
        ++line;
    }
    const Duration edge = Histogram::lowerBound(line + 1);
    const Duration allowed = std::max(edge + policy_.slowerByAtLeast,
                                      std::chrono::duration_cast<Duration>(edge * factorOf(policy_.slowerBy)));
    test.add(slowerThan(Histogram::bucketOf(allowed - Duration{1}), candidate), slowerThan(line, stable));
}

void Comparison::setShare(double share) {
    for (RateTest* test : {&failures_, &mistakes_, &median_, &tail_}) {
        test->setShare(share);
    }
}

double Comparison::shareOfTicket(std::int64_t ticket) {
    return (1 / std::log2(static_cast<double>(ticket) + 1)) - (1 / std::log2(static_cast<double>(ticket) + 2));
}

Verdict Comparison::verdict() const {
    const std::array tests{&failures_, &mistakes_, &median_, &tail_};
    if (std::ranges::any_of(tests, &RateTest::isHigher)) {
        return Verdict::Worse;
    }
    return std::ranges::all_of(tests, &RateTest::isNoHigher) ? Verdict::NoDifferent : Verdict::NotEnoughData;
}

std::string Comparison::reason() const {
    if (failures_.isHigher()) {
        return std::format("{} calls failed, against {}", shareText(failuresIn(candidate_)),
                           shareText(failuresIn(stable_)));
    }
    if (mistakes_.isHigher()) {
        return std::format("{} answers were 4xx, against {}", shareText(mistakesIn(candidate_)),
                           shareText(mistakesIn(stable_)));
    }
    if (median_.isHigher() || tail_.isHigher()) {
        const double quantile = median_.isHigher() ? 0.5 : tailQuantile;
        return std::format("its p{:.0f} is {}, against {}", quantile * 100, quantileText(candidate_, quantile),
                           quantileText(stable_, quantile));
    }
    return std::format("{} calls compared with {}", candidate_.counts.attempts(), stable_.counts.attempts());
}

}  // namespace switchyard
