#include <switchyard/route/trip.h>

#include <switchyard/guard/resource.h>

namespace switchyard::detail {

Trip::Trip(const RouteState& route, Resource& resource, Attributes attributes, const CallOptions& options)
    : table_{route.table()}, resource_{&resource}, options_{options} {
    if (resource.limit().isKeyed()) {
        const auto policy = resource.policy();
        const std::optional<LimitPolicy>& limit = policy->limit;
        options_.key = limit ? attributes.find(limit->per).value_or(options.key) : options.key;
    }
    const RouteTable::Choice choice = table_->choose(attributes, options.key);
    group_ = choice.group;
    place.group = group_->policy->name;
    // It goes into a header, so only what could be a pool's name is passed on.
    if (choice.askedPool.size() <= maxNameBytes &&
        std::ranges::none_of(choice.askedPool, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; })) {
        askedPool_ = choice.askedPool;
    }
    enter(*choice.share);
}

void Trip::enter(const RouteTable::Share& share) {
    share_ = &share;
    triedCount_ = 0;
    place.pool = share.pool->name();
    place.onwardPool = askedPool_.empty() ? place.pool : askedPool_;
    place.gate = &resource_->gateFor(place.pool);
}

bool Trip::findPool() {
    const Pool::Prospect here = share_->pool->prospect({});
    if (here == Pool::Prospect::InUse) [[likely]] {
        return true;
    }
    // Checks that fail everywhere may be what is wrong, so with no better choice the pool is tried all the same.
    return (share_->backup != nullptr && share_->backup->pool->prospect({}) > here && leavePool()) ||
           here != Pool::Prospect::AllDrained;
}

bool Trip::leavePool() {
    if (isOnTrial() && share_->role == RouteTable::Role::Stable) {
        group_->trial->spoil();
    }
    if (onBackup_ || share_->backup == nullptr || share_->backup->pool->prospect({}) == Pool::Prospect::AllDrained) {
        return false;
    }
    onBackup_ = true;
    enter(*share_->backup);
    return true;
}

void Trip::countCall() noexcept {
    if (!counted_) {
        judged_ = isOnTrial() && share_->role != RouteTable::Role::Other;
        counted_ = true;
        share_->flow->requests.fetch_add(1, std::memory_order_relaxed);
    }
}

void Trip::depart(TimePoint now) noexcept {
    choice_ = share_->pool->choose(tried(), now);
    place.endpoint = choice_.machine->url;
    place.address = choice_.machine->address;
    if (triedCount_ == tried_.size()) {
        std::ranges::rotate(tried_, tried_.begin() + 1);
        --triedCount_;
    }
    tried_.at(triedCount_++) = choice_.machine.get();
}

bool Trip::blamesMachine(const FaultDetail& detail) const noexcept {
    return (choice_.isProbe || detail.isOfConnection()) && share_->pool->hasSoundBesides(*choice_.machine);
}

void Trip::arrive(const Itinerary::Ending& ending, TimePoint now) noexcept {
    share_->pool->finish(choice_, ending, now);
    if (std::exchange(judged_, false) && !ending.abandoned) {
        group_->trial->record(share_->role == RouteTable::Role::Candidate, ending.outcome, ending.took);
    }
    const std::scoped_lock lock{share_->flow->lock};
    share_->flow->meter.record(ending.outcome, ending.took, resource_->clock().secondOf(now));
}

bool Trip::moveOn() {
    return (triedCount_ < tried_.size() && share_->pool->prospect(tried()) == Pool::Prospect::InUse) || leavePool();
}

}  // namespace switchyard::detail
