#include <switchyard/fleet/analysis/routing.h>

#include <fmt/format.h>

namespace switchyard::fleet {
namespace {

void addEndpoint(EndpointView& view, const EndpointReport& report) {
    if (report.state > view.state) {
        view = {report.state, 0, report.cause, view.inFlight};
    }
    view.on += report.state == view.state ? 1 : 0;
    view.inFlight += report.inFlight;
}

}  // namespace

void addRouting(RouteView& route, const std::vector<const AgentRecord*>& callers) {
    std::map<std::pair<std::string, std::string>, Tally> flows;
    std::map<std::array<std::string, 3>, Tally> endpoints;
    const RouteReport none;
    for (const AgentRecord* agent : callers) {
        const RouteReport& report = agent->isLive() ? agent->routing() : none;
        for (const Flow& flow : report.flows) {
            if (flow.route == route.name) {
                flows[{flow.group, flow.pool}] += flow.usage.recent;
            }
        }
        for (const EndpointReport& endpoint : report.endpoints) {
            if (endpoint.route == route.name) {
                const std::array key{endpoint.pool, endpoint.url, endpoint.address};
                endpoints[key] += endpoint.usage.recent;
                addEndpoint(route.endpoints[key], endpoint);
            }
        }
        for (const VerdictReport& verdict : report.verdicts) {
            if (verdict.route == route.name) {
                route.verdicts[verdict.group].push_back({agent->view().name(), verdict.verdict, verdict.reason});
            }
        }
    }
    for (const auto& [key, tally] : flows) {
        route.flows[key.first][key.second] = Sample::of(tally);
    }
    for (const auto& [key, tally] : endpoints) {
        route.endpoints[key].recent = Sample::of(tally);
    }
    for (auto& [group, verdicts] : route.verdicts) {
        std::ranges::stable_sort(verdicts, std::greater{}, &InstanceVerdict::verdict);
    }
}

std::string describeVerdicts(const std::vector<InstanceVerdict>& verdicts) {
    const InstanceVerdict& first = verdicts.front();
    const auto alike = std::ranges::count(verdicts, first.verdict, &InstanceVerdict::verdict);
    const char* otherwise = first.verdict == Verdict::NoDifferent ? "no different" : "not enough data";
    return fmt::format("{} on {} of {} ({}: {})", first.verdict == Verdict::Worse ? "worse" : otherwise, alike,
                       verdicts.size(), first.instance, first.reason);
}

}  // namespace switchyard::fleet
