#pragma once

#include <switchyard/guard/registry.h>
#include <switchyard/route/route.h>

namespace switchyard {

/// The requests that one group has sent to one pool since the start.
struct Flow {
    std::string route;
    std::string group;
    std::string pool;
    std::uint64_t requests = 0;
};

/// The routes of one process. `Service` has one; use it directly beside a `Registry`. Thread-safe.
class Router {
public:
    /// The registry must outlive it. Throws `ConfigError` for a bad route.
    Router(Registry& registry, const ByName<RoutePolicy>& routes);

    /// Its calls are guarded as `resource`, by default the one named like the route.
    /// Throws `ConfigError` for an unknown route.
    [[nodiscard]] Route route(std::string_view name, std::string_view resource = {});

    /// Puts new routes in force before it returns. A route that is left out keeps its last table.
    void apply(const ByName<RoutePolicy>& routes);
    [[nodiscard]] std::vector<Flow> flows() const;

private:
    struct Entry {
        std::shared_ptr<detail::RouteState> state;
        std::set<std::shared_ptr<detail::Resource>> resources;
    };

    Registry* registry_;
    mutable std::mutex mutex_;
    ByName<Entry> routes_;
};

}  // namespace switchyard
