#include <switchyard/base/text.h>
#include <switchyard/fleet/analysis/figures.h>
#include <switchyard/fleet/analysis/topology.h>
#include <switchyard/fleet/words.h>

namespace switchyard::fleet {
namespace {

using Links = std::vector<std::vector<std::size_t>>;

/// Without the start, unless a cycle leads back to it.
std::set<std::size_t> reachedFrom(std::size_t start, const Links& links) {
    std::set<std::size_t> reached;
    for (std::vector<std::size_t> next = links[start]; !next.empty();) {
        const std::size_t node = next.back();
        next.pop_back();
        if (reached.insert(node).second) {
            next.insert(next.end(), links[node].begin(), links[node].end());
        }
    }
    return reached;
}

/// What is known against one service.
struct Case {
    /// Failing calls to it or, with none, its own failing resources.
    std::vector<const ResourceView*> witnesses;
    int callers = 0;
    int failingCallers = 0;
    int breakers = 0;

    [[nodiscard]] const ResourceView& earliest() const {
        return *std::ranges::min(witnesses, {}, [](const ResourceView* resource) { return resource->troubledSince; });
    }
    [[nodiscard]] std::int64_t since() const { return earliest().troubledSince.value_or(0); }
};

std::vector<Case> casesOf(const Topology& topology) {
    std::vector<Case> cases(topology.nodes.size());
    std::vector<bool> callsFail(cases.size());
    for (const Topology::Call& call : topology.calls) {
        Case& against = cases[call.to];
        ++against.callers;
        against.failingCallers += call.fails() ? 1 : 0;
        callsFail[call.from] = callsFail[call.from] || call.fails();
        for (const ResourceView* resource : call.resources) {
            if (resource->failsByItself()) {
                against.witnesses.push_back(resource);
                against.breakers += resource->condition >= Condition::HalfOpen ? 1 : 0;
            }
        }
    }
    for (std::size_t node = 0; node < cases.size(); ++node) {
        const ServiceView* service = topology.nodes[node].service;
        if (service != nullptr && cases[node].witnesses.empty() && !callsFail[node]) {
            for (const ResourceView& resource : service->resources) {
                if (resource.failsByItself()) {
                    cases[node].witnesses.push_back(&resource);
                }
            }
        }
    }
    return cases;
}

std::string whoSeesIt(const Case& against, bool isFirst) {
    const ResourceView& witness = against.earliest();
    const std::string time = formatClock(against.since()).toStdString();
    if (against.failingCallers == 0) {
        return Words::say("Its resource {} has failed since {}.", witness.key.name, time);
    }
    const auto pooled = std::ranges::find_if(witness.instances, [](const InstanceView& instance) {
        return !instance.pool.empty() && instance.condition >= Condition::HalfOpen;
    });
    const std::string what = pooled == witness.instances.end() ? Words::say("Calls to it")
                                                               : Words::say("Calls to its pool {}", pooled->pool);
    return isFirst ? Words::say("{} failed first ({}), from {} of {} callers.", what, time, against.failingCallers,
                                against.callers)
                   : Words::say("{} have failed since {}, from {} of {} callers.", what, time, against.failingCallers,
                                against.callers);
}

std::string whatItCalls(const Topology::Node& node, const std::vector<std::string>& cycle) {
    if (!cycle.empty()) {
        return Words::say("It fails in a cycle with {}, where it was the first.", listSome(cycle));
    }
    if (node.service == nullptr) {
        return Words::say("It has no agent here, so what it calls is not known.");
    }
    if (const int silent = node.service->instances - node.service->answering; silent > 0) {
        return Words::say("{} of its {} agents do not answer.", silent, node.service->instances);
    }
    return Words::say("It calls nothing that fails.");
}

}  // namespace

std::vector<Origin> originsOf(const Topology& topology) {
    const std::vector<Case> cases = casesOf(topology);
    Links failing(cases.size());
    Links callers(cases.size());
    std::int64_t firstFailure = std::numeric_limits<std::int64_t>::max();
    for (const Topology::Call& call : topology.calls) {
        callers[call.to].push_back(call.from);
        if (call.fails()) {
            failing[call.from].push_back(call.to);
            firstFailure = std::min(firstFailure, cases[call.to].since());
        }
    }
    std::vector<Origin> origins;
    for (std::size_t node = 0; node < cases.size(); ++node) {
        const Case& against = cases[node];
        if (against.witnesses.empty()) {
            continue;
        }
        std::set<std::size_t> beyond = reachedFrom(node, failing);
        beyond.erase(node);
        std::vector<std::string> cycle;
        const bool isLast = std::ranges::all_of(beyond, [&](std::size_t other) {
            cycle.push_back(topology.nodes[other].name);
            return std::pair{against.since(), node} < std::pair{cases[other].since(), other} &&
                   reachedFrom(other, failing).contains(node);
        });
        if (!isLast) {
            continue;
        }
        std::set<std::size_t> upstream = reachedFrom(node, callers);
        upstream.erase(node);
        std::string evidence =
            whoSeesIt(against, against.since() <= firstFailure) + " " + whatItCalls(topology.nodes[node], cycle);
        if (!upstream.empty()) {
            evidence += " " + Words::say("Open breakers that contain it: {}. Services upstream: {}.", against.breakers,
                                         upstream.size());
        }
        origins.push_back({topology.nodes[node].name, against.earliest().key, against.since(), std::move(evidence)});
    }
    std::ranges::stable_sort(origins, {}, &Origin::since);
    return origins;
}

}  // namespace switchyard::fleet
