#include <switchyard/fleet/history/frame.h>

#include <switchyard/fleet/history/block.h>
#include <switchyard/fleet/history/frame_fields.h>

#include <QHashFunctions>

namespace switchyard::fleet {
namespace {

/// Most instances are as their resource is, with nothing more to tell, and take only a number.
struct ResourceFrame {
    ResourceView view;
    std::vector<std::size_t> plainOn{};
};

struct Frame {
    std::vector<AgentView> agents{};
    std::optional<ServiceView> service{};
    std::vector<ResourceFrame> resources{};
    std::optional<RouteView> route{};
};

void fieldsOf(wire::Is<ResourceFrame> auto& frame, const auto& field) {
    wire::fieldsOf(frame.view, field);
    field("plain_on", frame.plainOn);
}

void fieldsOf(wire::Is<Frame> auto& frame, const auto& field) {
    field("agents", frame.agents);
    field("service", frame.service);
    field("resources", frame.resources);
    field("route", frame.route);
}

bool isPlain(const InstanceView& instance, const ResourceView& resource) {
    return instance.condition == resource.condition && instance.breaker.state == BreakerState::Closed &&
           !instance.breaker.forced && instance.breaker.cause.empty() && !instance.degraded;
}

ResourceFrame frameOf(const ResourceView& resource, const ByName<std::size_t>& agentNumbers) {
    ResourceFrame frame{resource};
    std::erase_if(frame.view.instances, [&](const InstanceView& instance) {
        if (isPlain(instance, resource)) {
            frame.plainOn.push_back(agentNumbers.at(instance.url));
        }
        return isPlain(instance, resource);
    });
    return frame;
}

/// Whoever wrote the file, each instance is one of the agents, and a resource with data has an instance.
ResourceView viewOf(ResourceFrame frame, const std::string& service, const std::vector<AgentView>& agents) {
    ResourceView view = std::move(frame.view);
    view.key.service = service;
    for (const std::size_t number : frame.plainOn) {
        if (number < agents.size()) {
            view.instances.push_back({agents[number].url, {}, view.condition});
        }
    }
    for (InstanceView& instance : view.instances) {
        const auto agent = std::ranges::find(agents, instance.url, &AgentView::url);
        if (agent == agents.end()) {
            throw InvalidValue{{}, "a frame names an instance that it does not have"};
        }
        instance.name = agent->name();
        instance.policy = view.policy;
    }
    std::ranges::sort(view.instances, {}, &InstanceView::name);
    view.answering = std::min(view.answering, static_cast<int>(view.instances.size()));
    return view;
}

/// The same for a route: its pools are those of its policy.
RouteView viewOf(RouteView route) {
    std::erase_if(route.pools, [&](const auto& pool) { return !route.policy.pools.contains(pool.first); });
    for (const auto& [name, policy] : route.policy.pools) {
        route.pools[name].name = name;
    }
    std::erase_if(route.verdicts, [](const auto& group) { return group.second.empty(); });
    return route;
}

template <class... Values>
void mix(std::size_t& signature, const Values&... values) {
    signature = qHashMulti(signature, values...);
}

}  // namespace

ByName<std::size_t> frameSignatures(const Snapshot& snapshot) {
    ByName<std::size_t> signatures;
    for (const AgentView& agent : snapshot.agents) {
        mix(signatures[serviceSubject(agent.identity.service)], agent.setup.get(), static_cast<int>(agent.health),
            agent.alarms.size(), std::hash<std::string>{}(agent.problem));
        for (const auto& [name, route] : agent.setup->routes) {
            mix(signatures[routeSubject(name)], agent.setup.get(), static_cast<int>(agent.health));
        }
    }
    for (const ServiceView& service : snapshot.services) {
        std::size_t& signature = signatures[serviceSubject(service.name)];
        for (const ResourceView& resource : service.resources) {
            for (const InstanceView& instance : resource.instances) {
                mix(signature, static_cast<int>(instance.condition), static_cast<int>(instance.breaker.state));
            }
        }
    }
    for (const RouteView& route : snapshot.routes) {
        std::size_t& signature = signatures[routeSubject(route.name)];
        for (const auto& [name, pool] : route.pools) {
            mix(signature, static_cast<int>(pool.condition), pool.breakersNotClosed);
        }
        for (const auto& [key, endpoint] : route.endpoints) {
            mix(signature, static_cast<int>(endpoint.state), endpoint.on);
        }
        for (const auto& [group, verdicts] : route.verdicts) {
            mix(signature, static_cast<int>(verdicts.front().verdict));
        }
    }
    return signatures;
}

std::string encodeFrame(const Snapshot& snapshot, const std::string& subject) {
    Frame frame;
    ByName<std::size_t> agentNumbers;
    for (const AgentView& agent : snapshot.agents) {
        if (serviceSubject(agent.identity.service) == subject) {
            agentNumbers[agent.url] = frame.agents.size();
            frame.agents.push_back(agent);
        }
    }
    for (const ServiceView& service : snapshot.services) {
        if (serviceSubject(service.name) == subject) {
            frame.service = ServiceView{service.name, service.instances, service.answering};
            for (const ResourceView& resource : service.resources) {
                frame.resources.push_back(frameOf(resource, agentNumbers));
            }
        }
    }
    for (const RouteView& route : snapshot.routes) {
        if (routeSubject(route.name) == subject) {
            frame.route = route;
        }
    }
    json::value root(json::object_kind);
    fieldsOf(std::as_const(frame), wire::Writer{&root.get_object(), wire::Zeros::Omit});
    return toText(root);
}

void decodeFrame(std::string_view text, Snapshot& snapshot) {
    const json::value root = parseJson(text);
    Frame frame;
    fieldsOf(frame, wire::Reader{&root, maxResources});
    if (frame.service) {
        ServiceView& service = snapshot.services.emplace_back(*frame.service);
        for (ResourceFrame& resource : frame.resources) {
            service.resources.push_back(viewOf(std::move(resource), service.name, frame.agents));
        }
    }
    if (frame.route) {
        snapshot.routes.push_back(viewOf(std::move(*frame.route)));
    }
    std::ranges::move(frame.agents, std::back_inserter(snapshot.agents));
}

}  // namespace switchyard::fleet
