#include <switchyard/breaker/failure_window.h>

#include <fmt/format.h>

#include <cmath>

namespace switchyard {

FailureWindow::Evidence& FailureWindow::Evidence::operator+=(const Evidence& other) noexcept {
    calls += other.calls;
    faults += other.faults;
    timeouts += other.timeouts;
    return *this;
}

void FailureWindow::Evidence::record(Outcome outcome) noexcept {
    *this += {1, isFault(outcome) ? 1U : 0U, outcome == Outcome::TimedOut ? 1U : 0U};
}

bool FailureWindow::Evidence::reaches(std::optional<Percent> rate) const noexcept {
    return rate && faults > 0 && faults * Percent::whole >= calls * static_cast<std::uint64_t>(rate->tenths);
}

std::string_view FailureWindow::Evidence::verb() const noexcept {
    if (timeouts == 0) {
        return "failed";
    }
    return timeouts == faults ? "timed out" : "failed or timed out";
}

void FailureWindow::slideTo(TimePoint now) noexcept {
    if (now >= sliceEnd_) {
        slice_ = now.time_since_epoch() / sliceLength_;
        sliceEnd_ = TimePoint{(slice_ + 1) * sliceLength_};
    }
}

void FailureWindow::record(Outcome outcome) noexcept {
    slices_.at(slice_).record(outcome);
    if (isFault(outcome)) {
        run_.record(outcome);
    } else {
        run_ = {};
    }
}

std::optional<std::string> FailureWindow::reasonToTrip(const BreakerPolicy& policy) const {
    const Evidence window = slices_.sum(slice_);
    if (policy.failureRate && window.calls >= static_cast<std::uint64_t>(policy.minCalls) &&
        window.reaches(policy.failureRate)) {
        const double tenths =
            std::round(1000.0 * static_cast<double>(window.faults) / static_cast<double>(window.calls));
        return fmt::format("{}% of {} calls {} (limit {}%)", tenths / 10, window.calls, window.verb(),
                           policy.failureRate->value());
    }
    if (policy.consecutiveFailures && run_.faults >= static_cast<std::uint64_t>(*policy.consecutiveFailures)) {
        return fmt::format("{} {} {} (limit {})", run_.faults, run_.faults == 1 ? "call" : "calls in a row",
                           run_.verb(), *policy.consecutiveFailures);
    }
    return std::nullopt;
}

bool FailureWindow::needsEverySuccess(const BreakerPolicy& policy) const noexcept {
    return run_.faults > 0 || slices_.sum(slice_).reaches(policy.failureRate);
}

void FailureWindow::setLength(Duration window, TimePoint now) {
    if (window / sliceCount == sliceLength_) {
        return;
    }
    slideTo(now);
    const Evidence kept = slices_.sum(slice_);
    slices_.clear();
    sliceLength_ = window / sliceCount;
    sliceEnd_ = TimePoint::min();
    slideTo(now);
    slices_.at(slice_) = kept;
}

void FailureWindow::clear() {
    slices_.clear();
    run_ = {};
}

}  // namespace switchyard
