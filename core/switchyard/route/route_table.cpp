#include <switchyard/route/route_table.h>

#include <switchyard/route/context.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

namespace switchyard {
namespace {

const RouteTable::Share* shareOf(const RouteTable::Group& group, std::string_view pool) {
    const auto found = std::ranges::find(
        group.shares, pool, [](const RouteTable::Share& share) -> std::string_view { return share.pool->name(); });
    return found == group.shares.end() ? nullptr : &*found;
}

}  // namespace

int stickyPosition(std::string_view route, std::string_view key) noexcept {
    const std::uint64_t hash = XXH3_64bits_withSeed(key.data(), key.size(), XXH3_64bits(route.data(), route.size()));
    return static_cast<int>(((hash >> 32U) * Percent::whole) >> 32U);
}

RouteTable::RouteTable(std::string name, const RoutePolicy& policy, const ByName<std::string>& revisions,
                       std::shared_ptr<detail::Runtime> runtime, const RouteTable* previous)
    : name_{std::move(name)}, policy_{policy.withDefaultGroup()}, runtime_{std::move(runtime)} {
    matcher_ = previous != nullptr && previous->matcher_->suits(policy_.groups)
                   ? previous->matcher_
                   : std::make_shared<const Matcher>(policy_.groups);
    auto old = previous != nullptr ? previous->pools_ : decltype(pools_){};
    for (const auto& [pool, settings] : policy_.pools) {
        const auto known = old.extract(pool);
        (pools_[pool] = known ? known.mapped() : std::make_shared<detail::Pool>(name_, pool, runtime_))
            ->configure(settings);
    }
    for (const auto& [pool, gone] : old) {
        gone->retire();
    }

    groups_.reserve(policy_.groups.size());
    for (const GroupPolicy& source : policy_.groups) {
        Group& group = groups_.emplace_back(&source);
        const Group* before = previous != nullptr ? previous->findGroup(source.name) : nullptr;
        layShares(group, before);
        if (weightOf(source.weights, policy_.candidate).tenths > 0 &&
            weightOf(source.weights, policy_.stable).tenths > 0) {
            const std::string revision = revisionOf(source, revisions);
            const bool continues = before != nullptr && before->trial && before->trial->revision() == revision &&
                                   continuesTrial(*previous, *before, source);
            group.trial = continues ? before->trial : std::make_shared<detail::Trial>(revision, policy_.verdict);
        }
    }
    for (const auto& [customer, placement] : policy_.customers) {
        customers_.try_emplace(customer, findGroup(placement.group), placement.overPinned);
    }
}

// The candidate grows from position 0 into the stable pool beside it, so a rollout moves nobody else.
void RouteTable::layShares(Group& group, const Group* before) const {
    for (const auto& [name, pool] : pools_) {
        const Role unlessCandidate = name == policy_.stable ? Role::Stable : Role::Other;
        const Share* earlier = before != nullptr ? shareOf(*before, name) : nullptr;
        group.shares.push_back({.pool = pool,
                                .role = name == policy_.candidate ? Role::Candidate : unlessCandidate,
                                .flow = earlier != nullptr ? earlier->flow : std::make_shared<FlowMeter>()});
    }
    std::ranges::stable_sort(group.shares, {}, &Share::role);
    for (int position = 0; Share& share : group.shares) {
        share.begin = position;
        share.end = position += weightOf(group.policy->weights, share.pool->name()).tenths;
        const std::string& backup = policy_.pools.at(share.pool->name()).backup;
        const bool isBarred =
            group.policy->pinned && backup == policy_.candidate && weightOf(group.policy->weights, backup).tenths == 0;
        share.backup = isBarred ? nullptr : shareOf(group, backup);
    }
}

bool RouteTable::continuesTrial(const RouteTable& previous, const Group& before, const GroupPolicy& group) const {
    const RoutePolicy& old = previous.policy_;
    return *before.policy == group && old.candidate == policy_.candidate && old.stable == policy_.stable &&
           old.verdict == policy_.verdict &&
           old.pools.at(old.candidate).endpoints == policy_.pools.at(policy_.candidate).endpoints;
}

std::string RouteTable::revisionOf(const GroupPolicy& group, const ByName<std::string>& revisions) const {
    const auto found = revisions.find(name_ + "/" + group.name);
    return found == revisions.end() ? "" : found->second;
}

bool RouteTable::isFrom(const RoutePolicy& policy, const ByName<std::string>& revisions) const {
    return policy_ == policy.withDefaultGroup() && std::ranges::all_of(groups_, [&](const Group& group) {
               return !group.trial || group.trial->revision() == revisionOf(*group.policy, revisions);
           });
}

const RouteTable::Group* RouteTable::findGroup(std::string_view name) const {
    const auto found =
        std::ranges::find(groups_, name, [](const Group& group) -> std::string_view { return group.policy->name; });
    return found == groups_.end() ? nullptr : &*found;
}

RouteTable::Choice RouteTable::choose(Attributes attributes, std::string_view key) const {
    const std::string_view sticky = attributes.find(policy_.sticky).value_or(key);
    Choice choice{&groups_[matcher_->groupOf(attributes)]};
    if (const auto placed = customers_.find(sticky);
        placed != customers_.end() && (placed->second.second || !choice.group->policy->pinned)) {
        choice.group = placed->second.first;
    }
    if (policy_.followPool && !choice.group->policy->pinned) {
        choice.askedPool = attributes.find(poolHeader).value_or("");
        if (const Share* asked = shareOf(*choice.group, choice.askedPool);
            asked != nullptr && asked->end > asked->begin) {
            choice.share = asked;
            return choice;
        }
    }
    const int position =
        sticky.empty() ? static_cast<int>(runtime_->random.upTo(Percent::whole - 1)) : stickyPosition(name_, sticky);
    choice.share = &*std::ranges::upper_bound(choice.group->shares, position, {}, &Share::end);
    return choice;
}

}  // namespace switchyard
