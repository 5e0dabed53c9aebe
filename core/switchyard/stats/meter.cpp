#include <switchyard/stats/meter.h>

namespace switchyard {

MeterReading& MeterReading::operator+=(const MeterReading& other) {
    totals += other.totals;
    latency += other.latency;
    ring.add(other.ring);
    for (const auto& [second, tally] : other.seconds) {
        seconds[second] += tally;
    }
    return *this;
}

void Meter::drain(LiveTally& live) {
    if (live.counts == Counts{}) {
        return;
    }
    ring_.add(second_, live.counts.attempts());
    live.drainInto(current_, totals_, latency_);
}

void Meter::advanceTo(std::int64_t second) {
    if (second <= second_) {
        return;
    }
    if (current_.counts != Counts{}) {
        history_.append(second_, current_);
    }
    current_.counts = {};
    current_.latency.clear();
    second_ = second;
}

MeterReading Meter::read(std::int64_t first, std::int64_t end) const {
    return {totals_, ring_.read(second_), history_.read(first, end), latency_};
}

}  // namespace switchyard
