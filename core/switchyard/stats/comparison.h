#pragma once

#include <switchyard/policy/route_policy.h>
#include <switchyard/stats/rate_test.h>
#include <switchyard/stats/tally.h>

namespace switchyard {

enum class Verdict : std::uint8_t { NotEnoughData, NoDifferent, Worse };

constexpr auto namesOf(Verdict /*tag*/) {
    return std::to_array<std::string_view>({"not_enough_data", "no_different", "worse"});
}

/// The first attempts of one group's calls in some span of time. Only those that succeeded have a latency.
struct Period {
    LiveTally candidate{};
    LiveTally stable{};
    /// The stable pool turned calls away, so its side is not a fair sample.
    bool spoilt = false;

    void record(bool onCandidate, Outcome outcome, Duration took) noexcept {
        LiveTally& side = onCandidate ? candidate : stable;
        ++side.counts[outcome];
        side.latency[Histogram::bucketOf(took)] += outcome == Outcome::Ok ? 1 : 0;
    }
};

/// The candidate pool against the stable one, by failures, 4xx answers, median latency and tail latency.
/// Not thread-safe.
class Comparison {
public:
    /// The chance of ever calling a candidate worse that is as good, or nearly so.
    static constexpr double falseAlarm = 0.001;

    explicit Comparison(const VerdictPolicy& policy = {});

    /// To be called about once a second. One or two calls of one side alone wait for the other, for up to 60 periods.
    void add(const Period& period);

    /// Where many instances judge one release: this one's part of `falseAlarm`.
    void setShare(double share);
    /// Those for the tickets 1, 2, 3 and so on add up to one. They fall slowly, so a late instance still has a say.
    [[nodiscard]] static double shareOfTicket(std::int64_t ticket);

    [[nodiscard]] Verdict verdict() const;
    /// With the figures, for people.
    [[nodiscard]] std::string reason() const;
    /// Of the periods that were compared.
    [[nodiscard]] const Tally& candidate() const noexcept { return candidate_; }
    [[nodiscard]] const Tally& stable() const noexcept { return stable_; }

private:
    void compare(const Tally& candidate, const Tally& stable);
    void compareLatency(RateTest& test, double quantile, const Tally& candidate, const Tally& stable) const;

    VerdictPolicy policy_;
    Tally waitingCandidate_;
    Tally waitingStable_;
    int waited_ = 0;
    Tally candidate_;
    Tally stable_;
    /// The stable side's latency in earlier periods, fading.
    std::array<double, Histogram::bucketCount> usual_{};
    RateTest failures_;
    RateTest mistakes_;
    RateTest median_;
    RateTest tail_;
};

}  // namespace switchyard
