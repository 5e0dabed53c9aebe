#pragma once

#include <switchyard/base/outcome.h>
#include <switchyard/policy/breaker_policy.h>

#include <list>

namespace switchyard {

/// Calls that ran and say something about the dependency.
struct Evidence {
    std::uint64_t calls = 0;
    /// Timeouts included.
    std::uint64_t faults = 0;
    std::uint64_t timeouts = 0;
    std::uint64_t slow = 0;

    Evidence& operator+=(const Evidence& other) noexcept;
    Evidence& operator-=(const Evidence& other) noexcept;
    bool operator==(const Evidence&) const = default;
};

/// A closed breaker's evidence: what is in its window, and the current run of faults. Not thread-safe.
///
/// The window is the latest ticks. For a time window those are ten slices; for a count window each call is one.
class FailureWindow {
public:
    /// Until then, time alone changes nothing.
    [[nodiscard]] TimePoint sliceEnd() const noexcept { return sliceEnd_; }
    void slideTo(TimePoint now) noexcept;
    void record(Outcome outcome, bool slow);
    /// For successes that neither end a run of faults nor can trip the breaker.
    void addQuietSuccesses(std::uint64_t count);

    [[nodiscard]] Evidence evidence() const noexcept;
    /// Why the policy says to trip, in figures. Empty if it does not.
    [[nodiscard]] std::optional<std::string> reasonToTrip(const BreakerPolicy& policy) const;
    /// Whether the next success would end a run of faults, or could be the call that reaches `minCalls`.
    [[nodiscard]] bool needsEverySuccess(const BreakerPolicy& policy) const noexcept;

    /// Keeps the evidence, or its proportions where a count window has no room for it all.
    void configure(const BreakerPolicy& policy, TimePoint now);
    void clear() noexcept;

private:
    struct Tick {
        std::int64_t number = 0;
        Evidence evidence;
    };

    static constexpr int sliceCount = 10;

    [[nodiscard]] bool countsCalls() const noexcept { return sliceLength_ == Duration::zero(); }
    void add(Evidence evidence);
    void moveTo(std::int64_t tick) noexcept;

    /// Zero for a count window.
    Duration sliceLength_ = std::chrono::seconds{1};
    std::int64_t length_ = sliceCount;
    std::int64_t tick_ = 0;
    TimePoint sliceEnd_ = TimePoint::min();
    /// Oldest first. A count window keeps only the calls that were bad, and `calls` apart from them.
    std::list<Tick> ticks_;
    Evidence sum_;
    std::int64_t countedCalls_ = 0;
    Evidence run_;
};

}  // namespace switchyard
