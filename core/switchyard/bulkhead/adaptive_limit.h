#pragma once

#include <switchyard/base/time.h>

#include <cstdint>

namespace switchyard {

/// Finds from latency how many calls a dependency can serve at once. Not thread-safe.
///
/// It aims at a latency of one and a half times the unloaded one: enough of a queue to keep the dependency busy, and
/// no more. The limit falls by latency only while it refuses calls, so slowness alone sheds nothing. Under overload no
/// call is unloaded, so now and then it halves the limit until latency stops falling, and takes that as unloaded.
class AdaptiveLimit {
public:
    AdaptiveLimit(int lowest, int highest, int start);

    /// Keeps what it has learnt.
    void setRange(int lowest, int highest);

    [[nodiscard]] int limit() const noexcept { return static_cast<int>(limit_); }
    /// Zero until it is known.
    [[nodiscard]] Duration unloaded() const noexcept { return Duration{static_cast<Duration::rep>(unloaded_)}; }

    void noteInside(int calls) noexcept;
    void noteRefusal() noexcept { round_.refused = true; }
    /// For a call that succeeded or timed out. A failure is often quick, and says nothing about load.
    void noteLatency(Duration took, TimePoint now) noexcept;

private:
    /// The calls from which one decision is made.
    struct Round {
        /// Calls still to end that began under the limit before.
        int settling = 0;
        TimePoint start{};
        int calls = 0;
        double nanos = 0;
        int peak = 0;
        bool refused = false;
    };

    struct Measurement {
        /// Zero while there is none.
        double latency = 0;
        /// Calls a nanosecond.
        double bestRate = 0;
    };

    void followQuietRound(double latency) noexcept;
    void followBusyRound(double latency, double rate, TimePoint now) noexcept;
    void measure(double latency, double rate, TimePoint now) noexcept;

    double lowest_ = 1;
    double highest_ = 1;
    double limit_;
    double unloaded_ = 0;
    Round round_;
    Measurement measuring_;
    double measuredRate_ = 0;
    TimePoint nextMeasurement_ = TimePoint::min();
    int slowRounds_ = 0;
};

}  // namespace switchyard
