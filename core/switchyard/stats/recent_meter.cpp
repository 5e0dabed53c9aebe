#include <switchyard/stats/recent_meter.h>

namespace switchyard {

void RecentMeter::fold() {
    if (live_.counts == Counts{}) {
        return;
    }
    live_.drainInto(seconds_.at(second_), totals_, latency_);
}

Usage RecentMeter::read(std::int64_t second) {
    fold();
    Usage usage{totals_, latency_};
    for (std::int64_t past = second - Usage::recentSeconds; past < second; ++past) {
        if (const Tally* tally = seconds_.find(past)) {
            usage.recent += *tally;
        }
    }
    return usage;
}

}  // namespace switchyard
