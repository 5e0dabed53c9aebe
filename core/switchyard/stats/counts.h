#pragma once

#include <switchyard/base/outcome.h>

#include <numeric>

namespace switchyard {

/// Attempts by outcome. Retries and fallbacks are counted beside them, not among them.
struct Counts {
    std::array<std::uint64_t, outcomeCount> outcomes{};
    std::uint64_t retries = 0;
    std::uint64_t fallbacks = 0;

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
        retries += other.retries;
        fallbacks += other.fallbacks;
        return *this;
    }
    bool operator==(const Counts&) const = default;
};

}  // namespace switchyard
