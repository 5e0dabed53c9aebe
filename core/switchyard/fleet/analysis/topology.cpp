#include <switchyard/fleet/analysis/topology.h>

namespace switchyard::fleet {
namespace {

const std::string& calleeOf(const ResourceView& resource) {
    return resource.policy->calls.empty() ? resource.route : resource.policy->calls;
}

}  // namespace

double Topology::Call::rate() const {
    double sum = 0;
    for (const ResourceView* resource : resources) {
        sum += resource->activity.rate();
    }
    return sum;
}

bool Topology::Call::fails() const { return std::ranges::any_of(resources, &ResourceView::failsByItself); }

const ResourceView* Topology::Node::worst() const {
    return service == nullptr || service->resources.empty()
               ? nullptr
               : &*std::ranges::max_element(service->resources, {}, &ResourceView::condition);
}

Topology::Topology(const Snapshot& snapshot) {
    std::map<std::string_view, const ServiceView*> services;
    std::map<std::pair<std::string_view, std::string_view>, std::vector<const ResourceView*>> between;
    for (const ServiceView& service : snapshot.services) {
        services[service.name] = &service;
        for (const ResourceView& resource : service.resources) {
            if (const std::string& callee = calleeOf(resource); !callee.empty() && callee != service.name) {
                services.try_emplace(callee);
                between[{service.name, callee}].push_back(&resource);
            }
        }
    }
    for (const auto& [name, service] : services) {
        nodes.push_back({std::string{name}, service});
    }
    const auto numberOf = [this](std::string_view name) {
        return static_cast<std::size_t>(
            std::ranges::lower_bound(nodes, name, {}, [](const Node& node) { return std::string_view{node.name}; }) -
            nodes.begin());
    };
    for (auto& [ends, resources] : between) {
        std::ranges::stable_sort(resources, std::greater{}, &ResourceView::condition);
        calls.push_back({numberOf(ends.first), numberOf(ends.second), std::move(resources)});
    }
}

}  // namespace switchyard::fleet
