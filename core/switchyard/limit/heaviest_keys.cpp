#include <switchyard/limit/heaviest_keys.h>

#include <algorithm>
#include <map>

namespace switchyard {

std::vector<KeyUsage> mergeHeaviest(std::vector<KeyUsage> usage) {
    std::map<std::string, KeyUsage> byKey;
    for (const KeyUsage& part : usage) {
        KeyUsage& sum = byKey[part.key];
        sum = {part.key, sum.calls + part.calls, sum.refused + part.refused};
    }
    usage.clear();
    for (auto& [key, sum] : byKey) {
        usage.push_back(std::move(sum));
    }
    std::ranges::stable_sort(usage, std::greater{}, &KeyUsage::calls);
    usage.resize(std::min(usage.size(), HeaviestKeys::most));
    return usage;
}

void HeaviestKeys::turnTo(TimePoint now) {
    constexpr std::chrono::seconds length{5};
    if (now < periodEnd_) {
        return;
    }
    const std::int64_t period = now.time_since_epoch() / length;
    previous_.swap(current_);
    previous_.resize(period == period_ + 1 ? previous_.size() : 0);
    current_.clear();
    floor_ = 0;
    period_ = period;
    periodEnd_ = TimePoint{(period + 1) * length};
}

HeaviestKeys::Leader* HeaviestKeys::place(std::uint64_t id, Counter& counter, bool refused, TimePoint now) {
    turnTo(now);
    if (counter.period != period_) {
        counter = {period_};
    }
    ++counter.calls;
    counter.refused += refused ? 1 : 0;
    if (counter.calls <= floor_) {
        return nullptr;
    }
    auto leader = std::ranges::find(current_, id, &Leader::id);
    const bool joins = leader == current_.end();
    if (joins && current_.size() < most) {
        leader = current_.insert(leader, Leader{});
    } else if (joins) {
        leader = std::ranges::min_element(current_, {}, [](const Leader& each) { return each.usage.calls; });
        floor_ = leader->usage.calls;
        if (counter.calls <= floor_) {
            return nullptr;
        }
    }
    leader->id = id;
    leader->usage.calls = counter.calls;
    leader->usage.refused = counter.refused;
    return joins ? &*leader : nullptr;
}

std::vector<KeyUsage> HeaviestKeys::read(TimePoint now) {
    turnTo(now);
    std::vector<KeyUsage> usage;
    for (const auto* leaders : {&previous_, &current_}) {
        std::ranges::transform(*leaders, std::back_inserter(usage), &Leader::usage);
    }
    return mergeHeaviest(std::move(usage));
}

}  // namespace switchyard
