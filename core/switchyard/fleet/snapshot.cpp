#include <switchyard/fleet/snapshot.h>

namespace switchyard::fleet {

const ResourceView* Snapshot::find(const ResourceKey& key) const {
    const auto service = std::ranges::find(services, key.service, &ServiceView::name);
    if (service == services.end()) {
        return nullptr;
    }
    const auto resource = std::ranges::find(service->resources, key, &ResourceView::key);
    return resource == service->resources.end() ? nullptr : &*resource;
}

const RouteView* Snapshot::findRoute(std::string_view name) const {
    const auto route = std::ranges::find(routes, name, &RouteView::name);
    return route == routes.end() ? nullptr : &*route;
}

}  // namespace switchyard::fleet
