#include <switchyard/fleet/snapshot.h>

namespace switchyard::fleet {
namespace {

template <class View, class Key, class Wanted>
const View* firstWith(const std::vector<View>& views, Key View::* key, const Wanted& wanted) {
    const auto found = std::ranges::find(views, wanted, key);
    return found == views.end() ? nullptr : &*found;
}

}  // namespace

const ResourceView* Snapshot::find(const ResourceKey& key) const {
    const ServiceView* service = findService(key.service);
    if (service == nullptr) {
        return nullptr;
    }
    return firstWith(service->resources, &ResourceView::key, key);
}

const ServiceView* Snapshot::findService(std::string_view name) const {
    return firstWith(services, &ServiceView::name, name);
}

const AgentView* Snapshot::findAgent(std::string_view url) const { return firstWith(agents, &AgentView::url, url); }

const RouteView* Snapshot::findRoute(std::string_view name) const { return firstWith(routes, &RouteView::name, name); }

}  // namespace switchyard::fleet
