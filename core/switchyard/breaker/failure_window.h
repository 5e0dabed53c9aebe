#pragma once

#include <switchyard/base/outcome.h>
#include <switchyard/policy/resource_policy.h>
#include <switchyard/stats/ring.h>

namespace switchyard {

/// A closed breaker's evidence: outcomes in ten slices of its window, and the current run of faults. Not thread-safe.
class FailureWindow {
public:
    [[nodiscard]] TimePoint sliceEnd() const noexcept { return sliceEnd_; }
    void slideTo(TimePoint now) noexcept;

    void record(Outcome outcome) noexcept;
    /// For successes that neither end a run of faults nor can trip the breaker.
    void addQuietSuccesses(std::uint64_t count) noexcept { slices_.at(slice_).calls += count; }

    /// Why the policy says to trip, in figures. Empty if it does not.
    [[nodiscard]] std::optional<std::string> reasonToTrip(const BreakerPolicy& policy) const;
    /// Whether the next success would end a run of faults, or could be the call that reaches `minCalls`.
    [[nodiscard]] bool needsEverySuccess(const BreakerPolicy& policy) const noexcept;

    /// Keeps the evidence.
    void setLength(Duration window, TimePoint now);
    void clear();

private:
    struct Evidence {
        std::uint64_t calls = 0;
        std::uint64_t faults = 0;
        std::uint64_t timeouts = 0;

        Evidence& operator+=(const Evidence& other) noexcept;
        void record(Outcome outcome) noexcept;
        [[nodiscard]] bool reaches(std::optional<Percent> rate) const noexcept;
        [[nodiscard]] std::string_view verb() const noexcept;
    };

    static constexpr int sliceCount = 10;

    Duration sliceLength_ = std::chrono::seconds{1};
    Ring<Evidence> slices_{sliceCount};
    std::int64_t slice_ = 0;
    TimePoint sliceEnd_ = TimePoint::min();
    Evidence run_;
};

}  // namespace switchyard
