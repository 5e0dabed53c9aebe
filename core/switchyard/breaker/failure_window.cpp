#include <switchyard/breaker/failure_window.h>

#include <switchyard/base/text.h>

#include <cmath>
#include <format>
#include <utility>

namespace switchyard {
namespace {

bool reaches(std::uint64_t part, std::uint64_t calls, std::optional<Percent> rate) {
    return rate && part > 0 && part * Percent::whole >= calls * static_cast<std::uint64_t>(rate->tenths);
}

bool reaches(std::uint64_t count, std::optional<int> limit) { return limit && std::cmp_greater_equal(count, *limit); }

std::string_view verbFor(const Evidence& evidence) {
    if (evidence.timeouts == 0) {
        return "failed";
    }
    return evidence.timeouts == evidence.faults ? "timed out" : "failed or timed out";
}

std::string describeRate(std::uint64_t part, std::uint64_t calls, std::string_view fate, std::optional<Percent> limit) {
    const double tenths = std::round(1000.0 * static_cast<double>(part) / static_cast<double>(calls));
    return std::format("{}% of {} calls {} (limit {}%)", tenths / 10, calls, fate, limit.value_or(Percent{}).value());
}

std::string describeCount(std::uint64_t part, std::uint64_t calls, std::string_view fate, std::optional<int> limit) {
    return std::format("{} of {} {} {} (limit {})", part, calls, calls == 1 ? "call" : "calls", fate,
                       limit.value_or(0));
}

}  // namespace

Evidence& Evidence::operator+=(const Evidence& other) noexcept {
    return *this = {calls + other.calls, faults + other.faults, timeouts + other.timeouts, slow + other.slow};
}

Evidence& Evidence::operator-=(const Evidence& other) noexcept {
    return *this = {calls - other.calls, faults - other.faults, timeouts - other.timeouts, slow - other.slow};
}

void FailureWindow::moveTo(std::int64_t tick) noexcept {
    tick_ = tick;
    for (; !ticks_.empty() && ticks_.front().number <= tick - length_; ticks_.pop_front()) {
        sum_ -= ticks_.front().evidence;
    }
}

void FailureWindow::slideTo(TimePoint now) noexcept {
    if (now >= sliceEnd_ && !countsCalls()) {
        moveTo(now.time_since_epoch() / sliceLength_);
        sliceEnd_ = TimePoint{(tick_ + 1) * sliceLength_};
    }
}

void FailureWindow::add(Evidence evidence) {
    if (countsCalls()) {
        const auto calls = static_cast<std::int64_t>(std::exchange(evidence.calls, 0));
        countedCalls_ = std::min(countedCalls_ + calls, length_);
        moveTo(tick_ + calls);
    }
    if (evidence != Evidence{}) {
        (ticks_.empty() || ticks_.back().number != tick_ ? ticks_.emplace_back(tick_) : ticks_.back()).evidence +=
            evidence;
        sum_ += evidence;
    }
}

void FailureWindow::addQuietSuccesses(std::uint64_t count) { add({.calls = count}); }

void FailureWindow::record(Outcome outcome, bool slow) {
    const Evidence call{1, isFault(outcome) ? 1U : 0U, outcome == Outcome::TimedOut ? 1U : 0U, slow ? 1U : 0U};
    add(call);
    run_ = isFault(outcome) ? run_ += call : Evidence{};
}

Evidence FailureWindow::evidence() const noexcept {
    Evidence window = sum_;
    window.calls += static_cast<std::uint64_t>(countedCalls_);
    return window;
}

std::optional<std::string> FailureWindow::reasonToTrip(const BreakerPolicy& policy) const {
    const Evidence window = evidence();
    const bool enough = reaches(window.calls, std::min(policy.minCalls, policy.windowCalls.value_or(policy.minCalls)));
    if (enough && reaches(window.faults, window.calls, policy.failureRate)) {
        return describeRate(window.faults, window.calls, verbFor(window), policy.failureRate);
    }
    if (reaches(run_.faults, policy.consecutiveFailures)) {
        return std::format("{} {} {} (limit {})", run_.faults, run_.faults == 1 ? "call" : "calls in a row",
                           verbFor(run_), policy.consecutiveFailures.value_or(0));
    }
    if (reaches(window.timeouts, policy.timeoutCount)) {
        return describeCount(window.timeouts, window.calls, "timed out", policy.timeoutCount);
    }
    if (reaches(window.faults, policy.failureCount)) {
        return describeCount(window.faults, window.calls, verbFor(window), policy.failureCount);
    }
    if (enough && policy.slowCall && reaches(window.slow, window.calls, policy.slowCallRate)) {
        return describeRate(window.slow, window.calls, std::format("took {} or more", formatDuration(*policy.slowCall)),
                            policy.slowCallRate);
    }
    return std::nullopt;
}

bool FailureWindow::needsEverySuccess(const BreakerPolicy& policy) const noexcept {
    const Evidence window = evidence();
    return run_.faults > 0 || reaches(window.faults, window.calls, policy.failureRate) ||
           reaches(window.slow, window.calls, policy.slowCallRate);
}

void FailureWindow::configure(const BreakerPolicy& policy, TimePoint now) {
    const Duration sliceLength = policy.windowCalls ? Duration::zero() : policy.window / sliceCount;
    slideTo(now);
    const Evidence kept = evidence();
    length_ = policy.windowCalls.value_or(sliceCount);
    if (sliceLength == sliceLength_) {
        countedCalls_ = std::min(countedCalls_, length_);
        moveTo(tick_);
        return;
    }
    const Evidence run = run_;
    clear();
    run_ = run;
    sliceLength_ = sliceLength;
    sliceEnd_ = countsCalls() ? never : TimePoint::min();
    slideTo(now);
    if (!countsCalls()) {
        add(kept);
        return;
    }
    // The order of the calls is not known, so the bad ones are spread evenly.
    for (std::uint64_t call = 0; call < std::min(kept.calls, static_cast<std::uint64_t>(length_)); ++call) {
        const auto share = [&](std::uint64_t total) {
            return ((call + 1) * total / kept.calls) - (call * total / kept.calls);
        };
        add({1, share(kept.faults), share(kept.timeouts), share(kept.slow)});
    }
}

void FailureWindow::clear() noexcept {
    ticks_.clear();
    sum_ = run_ = {};
    countedCalls_ = 0;
}

}  // namespace switchyard
