#pragma once

#include <switchyard/base/outcome.h>

#include <numeric>
#include <utility>

namespace switchyard {

/// Attempts by outcome. The other counts stand beside them, not among them.
struct Counts {
    std::array<std::uint64_t, outcomeCount> outcomes{};
    std::uint64_t retries = 0;
    std::uint64_t fallbacks = 0;
    /// Took at least the breaker's `slowCall`.
    std::uint64_t slow = 0;
    /// Ran only because the policy is observe-only.
    std::uint64_t wouldReject = 0;

    /// Those beside the outcomes, with their names on the wire.
    static constexpr std::array<std::pair<std::string_view, std::uint64_t Counts::*>, 4> besides{
        {{"retries", &Counts::retries},
         {"fallbacks", &Counts::fallbacks},
         {"slow", &Counts::slow},
         {"would_reject", &Counts::wouldReject}}};

    [[nodiscard]] std::uint64_t& operator[](Outcome outcome) { return outcomes[static_cast<std::size_t>(outcome)]; }
    [[nodiscard]] std::uint64_t operator[](Outcome outcome) const {
        return outcomes[static_cast<std::size_t>(outcome)];
    }

    [[nodiscard]] std::uint64_t attempts() const {
        return std::accumulate(outcomes.begin(), outcomes.end(), std::uint64_t{0});
    }
    [[nodiscard]] std::uint64_t passed() const { return (*this)[Outcome::Ok] + (*this)[Outcome::Ignored]; }
    [[nodiscard]] std::uint64_t faults() const { return (*this)[Outcome::Failed] + (*this)[Outcome::TimedOut]; }
    [[nodiscard]] std::uint64_t rejected() const {
        return (*this)[Outcome::RateLimited] + (*this)[Outcome::BulkheadFull] + (*this)[Outcome::ShortCircuited];
    }

    Counts& operator+=(const Counts& other) {
        for (std::size_t index = 0; index < outcomeCount; ++index) {
            outcomes[index] += other.outcomes[index];
        }
        for (const auto& [name, count] : besides) {
            this->*count += other.*count;
        }
        return *this;
    }
    bool operator==(const Counts&) const = default;
};

}  // namespace switchyard
