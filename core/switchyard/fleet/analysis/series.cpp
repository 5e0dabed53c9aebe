#include <switchyard/fleet/analysis/series.h>

namespace switchyard::fleet {

void Series::merge(const Seconds& seconds, std::int64_t offset, std::int64_t first) {
    for (auto second = seconds.lower_bound(first - offset); second != seconds.end(); ++second) {
        Slot& slot = slots_.at(second->first + offset);
        slot.tally += second->second;
        slot.sample = Sample::of(slot.tally);
    }
}

Activity Series::before(std::int64_t endSecond) const {
    Activity activity{.seconds = {}, .endSecond = endSecond, .recent = {}};
    activity.seconds.reserve(chartSeconds);
    Tally recent;
    for (std::int64_t second = endSecond - chartSeconds; second < endSecond; ++second) {
        const Slot* slot = slots_.find(second);
        activity.seconds.push_back(slot != nullptr ? slot->sample : Sample{});
        if (slot != nullptr && second >= endSecond - recentSeconds) {
            recent += slot->tally;
        }
    }
    activity.recent = Sample::of(recent);
    return activity;
}

}  // namespace switchyard::fleet
