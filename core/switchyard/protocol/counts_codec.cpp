#include <switchyard/protocol/counts_codec.h>

#include <switchyard/protocol/json_reading.h>
#include <switchyard/protocol/records.h>

namespace switchyard::wire {
namespace {

json::object& addWithUsage(json::array& list, json::object object, const Usage& usage) {
    putCounts(object, "totals", usage.totals, Zeros::Omit);
    putTally(object["recent"].emplace_object(), usage.recent, Zeros::Omit);
    return list.emplace_back(std::move(object)).get_object();
}

Usage usageFrom(const json::value& value) {
    return {.totals = countsAt(value, "totals"), .recent = tallyFrom(member(value, "recent"))};
}

}  // namespace

void putCounts(json::object& parent, std::string_view key, const Counts& counts, Zeros zeros) {
    json::object& outcomes = parent[key].emplace_object();
    for (std::size_t index = 0; index < outcomeCount; ++index) {
        if (counts.outcomes[index] > 0 || zeros == Zeros::Keep) {
            outcomes.emplace(nameOf(static_cast<Outcome>(index)), counts.outcomes[index]);
        }
    }
    for (const auto& [name, count] : Counts::besides) {
        if (counts.*count > 0 || zeros == Zeros::Keep) {
            parent[name] = counts.*count;
        }
    }
}

void putTally(json::object& object, const Tally& tally, Zeros zeros) {
    putCounts(object, "outcomes", tally.counts, zeros);
    json::array& latency = object["latency"].emplace_array();
    latency.reserve(tally.latency.bins().size() * 2);
    for (const Histogram::Bin& bin : tally.latency.bins()) {
        latency.emplace_back(bin.bucket);
        latency.emplace_back(bin.count);
    }
}

Counts countsAt(const json::value& parent, std::string_view key) {
    Counts counts;
    for (const auto& [name, count] : Counts::besides) {
        counts.*count = countOf(member(parent, name));
    }
    for (const auto& entry : entriesOf(member(parent, key))) {
        if (const auto outcome = parseEnum<Outcome>(entry.key())) {
            counts[*outcome] = countOf(entry.value());
        }
    }
    return counts;
}

Tally tallyFrom(const json::value& value) {
    Tally tally{.counts = countsAt(value, "outcomes"), .latency = {}};
    const json::array& pairs = itemsOf(member(value, "latency"));
    for (std::size_t index = 0; index + 1 < pairs.size(); index += 2) {
        tally.latency.add(std::min<std::size_t>(countOf(pairs[index]), Histogram::bucketCount - 1),
                          countOf(pairs[index + 1]));
    }
    return tally;
}

void putRouting(json::object& root, const RouteReport& report) {
    json::array& flows = root["flows"].emplace_array();
    for (const Flow& flow : report.flows) {
        addWithUsage(flows,
                     {{"route", flow.route}, {"group", flow.group}, {"pool", flow.pool}, {"requests", flow.requests}},
                     flow.usage);
    }
    json::array& endpoints = root["endpoints"].emplace_array();
    for (const EndpointReport& endpoint : report.endpoints) {
        json::object& object = addWithUsage(endpoints,
                                            {{"route", endpoint.route},
                                             {"pool", endpoint.pool},
                                             {"url", endpoint.url},
                                             {"state", nameOf(endpoint.state)},
                                             {"in_flight", endpoint.inFlight}},
                                            endpoint.usage);
        putIfSet(object, "address", endpoint.address);
        putIfSet(object, "cause", endpoint.cause);
    }
    json::array& verdicts = root["verdicts"].emplace_array();
    for (const VerdictReport& verdict : report.verdicts) {
        verdicts.emplace_back(json::object{{"route", verdict.route},
                                           {"group", verdict.group},
                                           {"verdict", nameOf(verdict.verdict)},
                                           {"reason", verdict.reason},
                                           {"candidate_calls", verdict.candidateCalls},
                                           {"stable_calls", verdict.stableCalls}});
    }
}

RouteReport routingFrom(const json::value& root) {
    RouteReport report;
    for (const json::value& flow : itemsOf(member(root, "flows"))) {
        report.flows.push_back({textAt(flow, "route"), textAt(flow, "group"), textAt(flow, "pool"),
                                countOf(member(flow, "requests")), usageFrom(flow)});
    }
    // A state from a later version must not pass for healthy.
    for (const json::value& endpoint : itemsOf(member(root, "endpoints"))) {
        report.endpoints.push_back(
            {textAt(endpoint, "route"), textAt(endpoint, "pool"), textAt(endpoint, "url"), textAt(endpoint, "address"),
             enumAt<EndpointState>(endpoint, "state").value_or(EndpointState::Unhealthy), textAt(endpoint, "cause"),
             numberOf(member(endpoint, "in_flight")), usageFrom(endpoint)});
    }
    for (const json::value& verdict : itemsOf(member(root, "verdicts"))) {
        report.verdicts.push_back({textAt(verdict, "route"), textAt(verdict, "group"),
                                   enumAt<Verdict>(verdict, "verdict").value_or(Verdict::NotEnoughData),
                                   textAt(verdict, "reason"), countOf(member(verdict, "candidate_calls")),
                                   countOf(member(verdict, "stable_calls"))});
    }
    return report;
}

}  // namespace switchyard::wire
