#include <switchyard/fleet/analysis/routing.h>

#include <switchyard/base/text.h>
#include <switchyard/fleet/words.h>
#include <switchyard/protocol/json_reading.h>

#include <QUrl>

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

QString decisionPath(const std::string& route, const Request& request) {
    const auto encoded = [](const std::string& text) {
        return QString::fromLatin1(QUrl::toPercentEncoding(QString::fromStdString(text)));
    };
    QStringList query;
    for (const auto& [name, value] : request) {
        query << encoded(name) + "=" + encoded(value);
    }
    return "/v1/decisions/" + encoded(route) + "?" + query.join('&');
}

Decision decodeDecision(std::string_view text) {
    const json::value answer = parseJson(text);
    return {wire::textAt(answer, "group"), wire::textAt(answer, "pool")};
}

bool hasStickyKey(const RoutePolicy& route, const Request& request) {
    return std::ranges::any_of(request,
                               [&](const auto& attribute) { return equalIgnoringCase(attribute.first, route.sticky); });
}

std::string groupJudgedWorse(const RouteView& route) {
    const auto worse = std::ranges::find_if(route.verdicts, [](const auto& entry) {
        return std::ranges::count(entry.second, Verdict::Worse, &InstanceVerdict::verdict) > 0;
    });
    return worse == route.verdicts.end() ? "" : worse->first;
}

std::string describeVerdicts(const std::vector<InstanceVerdict>& verdicts) {
    const InstanceVerdict& first = verdicts.front();
    const auto alike = std::ranges::count(verdicts, first.verdict, &InstanceVerdict::verdict);
    const std::string otherwise =
        first.verdict == Verdict::NoDifferent ? Words::say("no different") : Words::say("not enough data");
    return Words::say("{} on {} of {} ({}: {})", first.verdict == Verdict::Worse ? Words::say("worse") : otherwise,
                      alike, verdicts.size(), first.instance, first.reason);
}

}  // namespace switchyard::fleet
