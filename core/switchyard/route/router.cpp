#include <switchyard/route/router.h>

#include <switchyard/base/text.h>
#include <switchyard/guard/resource.h>
#include <switchyard/policy/validate.h>
#include <switchyard/route/route_state.h>

#include <fmt/format.h>

namespace switchyard {

Router::Router(Registry& registry, const ByName<RoutePolicy>& routes) : registry_{&registry} {
    apply(routes);
    for (const std::string& name : registry.names()) {
        if (routes.contains(name)) {
            std::ignore = route(name);
        }
    }
}

Route Router::route(std::string_view name, std::string_view resource) {
    const std::scoped_lock lock{mutex_};
    const auto found = routes_.find(name);
    if (found == routes_.end()) {
        throw ConfigError{printable(fmt::format("there is no route \"{}\"; {}", name, suggest(name, keysOf(routes_))))};
    }
    Entry& entry = found->second;
    auto guarded = registry_->resource(resource.empty() ? name : resource);
    guarded->bindRoute(found->first, entry.state->table()->policy());
    entry.resources.insert(guarded);
    return Route{entry.state, std::move(guarded)};
}

void Router::apply(const ByName<RoutePolicy>& routes) {
    validate(Policies{.routes = routes});
    const std::scoped_lock lock{mutex_};
    for (const auto& [name, policy] : routes) {
        Entry& entry = routes_[name];
        if (!entry.state) {
            entry.state = std::make_shared<detail::RouteState>(name, registry_->runtime());
        }
        const auto previous = entry.state->table();
        if (previous && previous->policy() == policy.withDefaultGroup()) {
            continue;
        }
        for (const auto& resource : entry.resources) {
            resource->bindRoute(name, policy);
        }
        entry.state->publish(std::make_shared<const RouteTable>(policy, previous.get()));
    }
}

std::vector<Flow> Router::flows() const {
    const std::scoped_lock lock{mutex_};
    std::vector<Flow> flows;
    for (const auto& [name, entry] : routes_) {
        const auto table = entry.state->table();
        for (const RouteTable::Group& group : table->groups()) {
            for (const RouteTable::Share& share : group.shares) {
                if (const std::uint64_t requests = share.requests->load(std::memory_order_relaxed); requests > 0) {
                    flows.push_back({name, std::string{group.name}, std::string{share.pool->name}, requests});
                }
            }
        }
    }
    return flows;
}

}  // namespace switchyard
