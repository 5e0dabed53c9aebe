#include <switchyard/route/route_table.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace switchyard {

int stickyPosition(std::string_view route, std::string_view key) noexcept {
    const std::uint64_t hash = XXH3_64bits_withSeed(key.data(), key.size(), XXH3_64bits(route.data(), route.size()));
    return static_cast<int>(((hash >> 32U) * Percent::whole) >> 32U);
}

RouteTable::RouteTable(const RoutePolicy& policy, const RouteTable* previous) : policy_{policy.withDefaultGroup()} {
    for (const auto& [name, pool] : policy_.pools) {
        pools_.emplace(name, Pool{.name = name, .endpoints = pool.endpoints});
    }
    std::vector<const Pool*> order;
    for (const auto& [name, pool] : policy_.pools) {
        pools_.at(name).backup = pool.backup.empty() ? nullptr : &pools_.at(pool.backup);
        order.push_back(&pools_.at(name));
    }
    // The candidate grows from position 0 into the stable pool beside it, so a rollout moves nobody else.
    std::ranges::stable_sort(order, {}, [this](const Pool* pool) {
        return std::pair{pool->name != policy_.candidate, pool->name != policy_.stable};
    });

    for (const GroupPolicy& source : policy_.groups) {
        Group group{.name = source.name, .sortedMatch = source.match, .shares = {}};
        for (auto& [attribute, values] : group.sortedMatch) {
            std::ranges::sort(values);
        }
        int end = 0;
        for (const Pool* pool : order) {
            end += weightOf(source.weights, pool->name).tenths;
            auto counter = previous != nullptr ? previous->counterOf(group.name, pool->name) : nullptr;
            group.shares.push_back({pool, end, counter ? std::move(counter) : std::make_shared<Counter>()});
        }
        groups_.push_back(std::move(group));
    }
}

std::shared_ptr<RouteTable::Counter> RouteTable::counterOf(std::string_view group, std::string_view pool) const {
    const auto found = std::ranges::find(groups_, group, &Group::name);
    if (found != groups_.end()) {
        for (const Share& share : found->shares) {
            if (share.pool->name == pool) {
                return share.requests;
            }
        }
    }
    return nullptr;
}

const RouteTable::Share& RouteTable::Group::shareAt(int position) const {
    return *std::ranges::upper_bound(shares, position, {}, &Share::end);
}

const RouteTable::Group& RouteTable::groupFor(Attributes attributes) const {
    const auto holds = [attributes](const auto& condition) {
        const auto value = attributes.find(condition.first);
        return value && std::binary_search(condition.second.begin(), condition.second.end(), *value);
    };
    return *std::ranges::find_if(groups_,
                                 [&](const Group& group) { return std::ranges::all_of(group.sortedMatch, holds); });
}

}  // namespace switchyard
