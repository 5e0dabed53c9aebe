#include <switchyard/stats/rate_test.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace switchyard {
namespace {

/// The logarithm of 20.
constexpr double convincing = 2.9957;

/// How a period's events can fall on the two sides.
class Split {
public:
    Split(RateTest::Side candidate, RateTest::Side stable) {
        const std::uint64_t events = candidate.events + stable.events;
        const std::uint64_t fewest = events - std::min(events, stable.calls);
        seen_ = static_cast<double>(candidate.events - fewest);
        for (std::uint64_t count = fewest; count < std::min(events, candidate.calls); ++count) {
            const double ways = static_cast<double>(candidate.calls - count) * static_cast<double>(events - count);
            const double back = static_cast<double>(count + 1) * static_cast<double>(stable.calls + count + 1 - events);
            logWays_.push_back(logWays_.back() + std::log(ways / back));
        }
    }

    /// Of what was seen, up to a constant.
    [[nodiscard]] double logLikelihood(double oddsRatio) const {
        const double logRatio = std::log(oddsRatio);
        const auto term = [&](std::size_t count) { return logWays_[count] + (logRatio * static_cast<double>(count)); };
        double largest = 0;
        for (std::size_t count = 0; count < logWays_.size(); ++count) {
            largest = std::max(largest, term(count));
        }
        double sum = 0;
        for (std::size_t count = 0; count < logWays_.size(); ++count) {
            sum += std::exp(term(count) - largest);
        }
        return (logRatio * seen_) - largest - std::log(sum);
    }

private:
    double seen_ = 0;
    std::vector<double> logWays_{0.0};
};

/// The prior chance that the trouble begins in that period or later. It falls slowly, so a late start is found too.
double beginsFrom(std::uint64_t period) { return 1 / std::log2(static_cast<double>(period) + 2); }

}  // namespace

void RateTest::add(Side candidate, Side stable) {
    if (candidate.calls == 0 || stable.calls == 0) {
        return;
    }
    const Split split{candidate, stable};
    const double null = split.logLikelihood(std::sqrt(ratio_));
    const double stake = beginsFrom(periods_) - beginsFrom(periods_ + 1);
    ++periods_;
    for (std::size_t index = 0; index < multiples.size(); ++index) {
        const double gain = std::min(split.logLikelihood(ratio_ * multiples[index]) - null, 100.0);
        wealth_[index] = std::min((wealth_[index] + stake) * std::exp(gain), 1e100);
    }
    peak_ = std::max(peak_, std::accumulate(wealth_.begin(), wealth_.end(), 0.0) / multiples.size());

    // Capped, so that a long good run does not hide a turn for the worse.
    constexpr double cap = 3 * convincing;
    constexpr double rare = 0.0025;
    constexpr double common = 0.01;
    equalOverHigher_ = std::min(equalOverHigher_ + split.logLikelihood(1) - split.logLikelihood(ratio_), cap);
    rareOverCommon_ =
        std::min(rareOverCommon_ + (static_cast<double>(candidate.events) * std::log(rare / common)) +
                     (static_cast<double>(candidate.calls - candidate.events) * std::log((1 - rare) / (1 - common))),
                 cap);
}

bool RateTest::isNoHigher() const noexcept {
    return !isHigher() && std::max(equalOverHigher_, rareOverCommon_) >= convincing;
}

}  // namespace switchyard
