#pragma once

#include <array>
#include <cstdint>

namespace switchyard {

/// Whether something bad happens more often on a candidate than on a stable side, judged from periods in each of which
/// calls fell on either side at random. It may be looked at after every period. Not thread-safe.
///
/// Given a period's totals, the candidate's events follow Fisher's noncentral hypergeometric distribution, which
/// depends only on the odds ratio: a rate that shifts for both sides does not matter. The likelihood ratio is then a
/// supermartingale while the odds ratio is at most the null's, and by Ville's inequality it ever reaches 1/α with a
/// chance of at most α. It is mixed over alternatives, and over the period in which the trouble began.
class RateTest {
public:
    struct Side {
        std::uint64_t events = 0;
        std::uint64_t calls = 0;
    };

    /// `ratio`, above 1, is the smallest odds ratio that matters. The null is its square root.
    RateTest(double ratio, double alpha) : ratio_{ratio}, alpha_{alpha} {}

    void add(Side candidate, Side stable);

    /// For one of several tests that are to have `alpha` between them: its part of that.
    void setShare(double share) noexcept { share_ = share; }

    /// Once true it stays so, unless its share falls.
    [[nodiscard]] bool isHigher() const noexcept { return peak_ * alpha_ * share_ >= 1; }
    /// The data are 20 times as likely with equal odds as with that ratio, or show that the candidate's rate is under
    /// 1%.
    [[nodiscard]] bool isNoHigher() const noexcept;

private:
    static constexpr std::array<double, 5> multiples{1, 2, 5, 25, 500};

    double ratio_;
    double alpha_;
    std::uint64_t periods_ = 0;
    /// For each alternative, over the periods that have begun.
    std::array<double, multiples.size()> wealth_{};
    /// Logarithms of likelihood ratios.
    double equalOverHigher_ = 0;
    double rareOverCommon_ = 0;
    double peak_ = 0;
    double share_ = 1;
};

}  // namespace switchyard
