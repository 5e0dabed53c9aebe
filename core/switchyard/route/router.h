#pragma once

#include <switchyard/guard/registry.h>
#include <switchyard/route/route.h>

namespace switchyard {

class RouteTable;

namespace detail {
class Pool;
}

/// The routes of one process. `Service` has one; use it directly beside a `Registry`. Thread-safe.
/// On its own it makes no health checks and resolves no names.
class Router {
public:
    /// The registry must outlive it. Throws `ConfigError` for a bad route.
    Router(Registry& registry, const ByName<RoutePolicy>& routes);

    /// Its calls are guarded as `resource`, by default the one named like the route.
    /// Throws `ConfigError` for an unknown route.
    [[nodiscard]] Route route(std::string_view name, std::string_view resource = {});

    /// Puts new routes in force before it returns. A route that is left out keeps its last table. A group's trial
    /// starts afresh when the group changes, or its revision does: that of its override, by `ROUTE/GROUP`.
    void apply(const ByName<RoutePolicy>& routes, const ByName<std::string>& revisions = {});

    /// Takes in the calls since the last time, at most once a second, and raises an event for a verdict that turns
    /// "worse". `shares` has, by revision, this instance's part of the chance of a false alarm where a fleet shares
    /// that.
    std::vector<VerdictReport> judge(const ByName<double>& shares = {});
    [[nodiscard]] RouteReport report() const;
    /// Empty for an unknown route.
    [[nodiscard]] std::optional<Decision> decide(std::string_view route, Attributes attributes) const;

    /// For the rest of the library.
    [[nodiscard]] std::vector<std::shared_ptr<detail::Pool>> pools() const;

private:
    struct Entry {
        std::shared_ptr<detail::RouteState> state;
        std::set<std::shared_ptr<detail::Resource>> resources;
        bool inConfig = true;
    };

    [[nodiscard]] std::vector<std::shared_ptr<const RouteTable>> tables() const;

    Registry* registry_;
    mutable std::mutex mutex_;
    ByName<Entry> routes_;
};

}  // namespace switchyard
