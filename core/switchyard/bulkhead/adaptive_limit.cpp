#include <switchyard/bulkhead/adaptive_limit.h>

#include <algorithm>

namespace switchyard {
namespace {

using namespace std::chrono_literals;

constexpr double aim = 1.5;

}  // namespace

AdaptiveLimit::AdaptiveLimit(int lowest, int highest, int start) : limit_{static_cast<double>(start)} {
    setRange(lowest, highest);
}

void AdaptiveLimit::setRange(int lowest, int highest) {
    lowest_ = lowest;
    highest_ = highest;
    limit_ = std::clamp(limit_, lowest_, highest_);
}

void AdaptiveLimit::noteInside(int calls) noexcept { round_.peak = std::max(round_.peak, calls); }

void AdaptiveLimit::noteLatency(Duration took, TimePoint now) noexcept {
    if (round_.settling > 0 || round_.start == TimePoint{}) {
        round_ = {
            .settling = std::max(round_.settling - 1, 0), .start = now, .peak = round_.peak, .refused = round_.refused};
        return;
    }
    ++round_.calls;
    round_.nanos += static_cast<double>(std::max(took, Duration{1}).count());
    // Enough calls for a mean worth acting on or, where calls are few, enough time.
    const Duration span = now - round_.start;
    if (round_.calls < std::max(span >= 2s ? 10 : 100, round_.peak) || span < 50ms) {
        return;
    }
    const double latency = round_.nanos / round_.calls;
    // By Little's law, while it was busy. A count over the round would take in the pauses between bursts.
    const double rate = round_.peak / latency;
    const double before = limit_;
    unloaded_ = unloaded_ == 0 ? latency : unloaded_;
    if (measuring_.latency > 0) {
        measure(latency, rate, now);
    } else if (round_.refused) {
        followBusyRound(latency, rate, now);
    } else {
        followQuietRound(latency);
    }
    limit_ = std::clamp(limit_, lowest_, highest_);
    const bool jumped = round_.refused && (limit_ < before * 0.8 || limit_ > before * 1.25);
    round_ = {.settling = jumped ? round_.peak : 0, .start = now};
}

void AdaptiveLimit::followQuietRound(double latency) noexcept {
    slowRounds_ = 0;
    // Room for a burst, but not so much that an overload would queue for long before it is noticed.
    constexpr double leastRoom = 32;
    const double roomy = std::max(leastRoom, 3.0 * round_.peak);
    if (roomy < limit_) {
        limit_ += (roomy - limit_) / 10;
    } else if (latency <= unloaded_ * aim) {
        limit_ = std::min(roomy, limit_ * 1.1);
    }
    unloaded_ += (latency - unloaded_) / (latency < unloaded_ ? 4 : 20);
}

void AdaptiveLimit::followBusyRound(double latency, double rate, TimePoint now) noexcept {
    unloaded_ = std::min(unloaded_, (unloaded_ + latency) / 2);
    const double gradient = unloaded_ * aim / latency;
    // A cut that did not help means that the dependency itself has become slower.
    slowRounds_ = gradient < 0.85 ? slowRounds_ + 1 : 0;
    // And a rate far above the one last measured, that it has become faster.
    if (gradient < 1.15 && (now >= nextMeasurement_ || slowRounds_ >= 3 || rate > measuredRate_ * aim)) {
        measure(latency, rate, now);
    } else {
        limit_ *= std::clamp(gradient, 0.7, aim);
    }
}

void AdaptiveLimit::measure(double latency, double rate, TimePoint now) noexcept {
    const bool first = measuring_.latency == 0;
    measuring_.bestRate = std::max(measuring_.bestRate, rate);
    if ((first || latency < measuring_.latency * 0.75) && limit_ > lowest_) {
        measuring_.latency = latency;
        limit_ /= 2;
        return;
    }
    unloaded_ = first ? latency : std::min(latency, measuring_.latency);
    // The calls inside at the best rate with no queue.
    limit_ = measuring_.bestRate * unloaded_ * aim;
    measuredRate_ = measuring_.bestRate;
    measuring_ = {};
    slowRounds_ = 0;
    nextMeasurement_ = now + std::max<Duration>(10s, (now - round_.start) * 40);
}

}  // namespace switchyard
