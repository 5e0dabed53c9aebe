#include <switchyard/route/route.h>

#include <switchyard/guard/resource.h>
#include <switchyard/route/route_state.h>

namespace switchyard {

Pick::Pick(detail::RouteState& route, detail::Resource& resource, Attributes attributes, std::string_view key, Use use)
    : table_{route.table()}, clientKey_{key} {
    if (resource.limit().isKeyed()) {
        const auto policy = resource.policy();
        const std::optional<LimitPolicy>& limit = policy->limit;
        clientKey_ = limit ? attributes.find(limit->per).value_or(key) : key;
    }
    const RouteTable::Group& group = table_->groupFor(attributes);
    const std::string_view sticky = attributes.find(table_->policy().sticky).value_or(key);
    const int position = sticky.empty() ? static_cast<int>(route.runtime->random.upTo(Percent::whole - 1))
                                        : stickyPosition(route.name, sticky);
    const RouteTable::Share& share = group.shareAt(position);
    if (use == Use::Alone) {
        share.requests->fetch_add(1, std::memory_order_relaxed);
    }

    const std::uint64_t turn = share.pool->turn->fetch_add(1, std::memory_order_relaxed);
    const auto destination = [&](const RouteTable::Pool& pool) {
        return detail::Destination{
            .group = group.name,
            .pool = pool.name,
            .endpoints = pool.endpoints,
            .firstEndpoint = turn % pool.endpoints.size(),
            .gate = &resource.gateFor(pool.name),
            .requests = std::ranges::find(group.shares, &pool, &RouteTable::Share::pool)->requests.get()};
    };
    chosen_ = destination(*share.pool);
    if (share.pool->backup != nullptr) {
        backup_ = destination(*share.pool->backup);
        chosen_.backup = &backup_;
    }
}

}  // namespace switchyard
