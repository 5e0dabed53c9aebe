#include <switchyard/fleet/analysis/series.h>

namespace switchyard::fleet {

void Series::merge(const std::string& name, const Seconds& seconds, std::int64_t offset, std::int64_t first) {
    auto second = seconds.lower_bound(first - offset);
    if (second == seconds.end()) {
        return;
    }
    for (Ring<Slot>& ring = slots_.try_emplace(name, length).first->second; second != seconds.end(); ++second) {
        Slot& slot = ring.at(second->first + offset);
        slot.tally += second->second;
        slot.p50 = slot.tally.latency.quantile(0.5);
        slot.p99 = slot.tally.latency.quantile(0.99);
    }
}

void Series::cover(std::int64_t first, std::int64_t end) {
    for (std::int64_t second = std::max(first, end - reach); second < end; ++second) {
        covered_.at(second) = true;
        changedFrom_ = std::min(changedFrom_.value_or(second), second);
    }
    end_ = std::max(end_, end);
}

Activity Series::before(const std::string& name, std::int64_t endSecond) const {
    Activity activity{.samples = {}, .endSecond = endSecond};
    activity.samples.reserve(chartSeconds);
    const auto ring = slots_.find(name);
    Tally recent;
    for (std::int64_t second = endSecond - chartSeconds; second < endSecond; ++second) {
        const Slot* slot = ring == slots_.end() ? nullptr : ring->second.find(second);
        activity.samples.push_back(slot != nullptr ? Sample{slot->tally.counts, slot->p50, slot->p99, 1}
                                                   : Sample{.seconds = covered_.valueAt(second) ? 1 : 0});
        if (slot != nullptr && second >= endSecond - recentSeconds) {
            recent += slot->tally;
        }
    }
    activity.recent = Sample::of(recent);
    return activity;
}

std::vector<Block> Series::takeBlocks(const std::string& subject, std::int64_t now) {
    std::vector<Block> blocks;
    const std::int64_t end = std::min(end_, now);
    const std::int64_t oldest = alignedDown(end_ - std::int64_t{length}, Block::seconds) + Block::seconds;
    for (std::int64_t start = std::max(alignedDown(changedFrom_.value_or(end), Block::seconds), oldest);
         changedFrom_ && start < end; start += Block::seconds) {
        Block& block = blocks.emplace_back(subject, start);
        for (std::int64_t second = start; second < std::min(start + Block::seconds, end); ++second) {
            block.covered.push_back(covered_.valueAt(second) ? 1 : 0);
            for (const auto& [name, ring] : slots_) {
                block.tallies[name].push_back(ring.valueAt(second).tally);
            }
        }
    }
    changedFrom_ = end < end_ ? std::optional{end} : std::nullopt;
    return blocks;
}

}  // namespace switchyard::fleet
