#include <switchyard/agent/metrics.h>

#include <switchyard/base/text.h>

#include <format>

namespace switchyard {
namespace {

std::string label(std::string_view name, std::string_view value) {
    std::string text = std::format(",{}=\"", name);
    for (const char letter : value) {
        if (letter == '\\' || letter == '"' || letter == '\n') {
            text += '\\';
        }
        text += letter == '\n' ? 'n' : letter;
    }
    return text += '"';
}

double inSeconds(Duration duration) { return std::chrono::duration<double>{duration}.count(); }

/// Keeps the samples of each family together, as the format demands, in whatever order they are added.
class Exposition {
public:
    explicit Exposition(std::string_view service) : service_{label("service", service).substr(1)} {}

    /// A name that ends in `_total` is a counter, and any other a gauge.
    template <class Number>
    void add(std::string_view name, std::string_view help, std::string_view labels, Number value,
             std::string_view lastLabel = {}) {
        sample(family(name, help, name.ends_with("_total") ? "counter" : "gauge"), name, labels, lastLabel, value);
    }

    void addLatency(std::string_view name, std::string_view labels, const LatencyTotals& latency) {
        std::string& text = family(name, "How long the attempts that ran took.", "histogram");
        const std::string bucket = std::format("{}_bucket", name);
        std::uint64_t count = 0;
        for (std::size_t index = 0; index < latency.counts.size(); ++index) {
            sample(text, bucket, labels, bounds_[index], count += latency.counts[index]);
        }
        sample(text, std::format("{}_sum", name), labels, {}, latency.seconds);
        sample(text, std::format("{}_count", name), labels, {}, count);
    }

    /// A series for each value of the enum, which is 1 for the present one.
    template <NamedEnum Enum>
    void addState(std::string_view name, std::string_view labels, std::string_view key, Enum present) {
        for (const std::string_view state : namesOf(present)) {
            add(name, "1 for the one that holds.", labels, state == nameOf(present), label(key, state));
        }
    }

    [[nodiscard]] std::string text() const {
        std::string whole;
        for (const auto& [name, part] : families_) {
            whole += part;
        }
        return whole;
    }

private:
    static std::vector<std::string> boundLabels() {
        std::vector<std::string> labels;
        labels.reserve(LatencyTotals::bounds + 1);
        for (std::size_t index = 0; index < LatencyTotals::bounds; ++index) {
            labels.push_back(label("le", plainNumber(inSeconds(LatencyTotals::upperBound(index)))));
        }
        labels.push_back(label("le", "+Inf"));
        return labels;
    }

    std::string& family(std::string_view name, std::string_view help, std::string_view type) {
        std::string& text = families_[name];
        if (text.empty()) {
            text = std::format("# HELP switchyard_{0} {1}\n# TYPE switchyard_{0} {2}\n", name, help, type);
        }
        return text;
    }

    template <class Number>
    void sample(std::string& text, std::string_view name, std::string_view labels, std::string_view last,
                Number value) {
        text.append("switchyard_").append(name).append("{").append(service_).append(labels).append(last);
        text.append("} ").append(Digits{+value}.view()).append("\n");
    }

    std::string service_;
    std::vector<std::string> bounds_ = boundLabels();
    std::map<std::string_view, std::string> families_;
};

void addGate(Exposition& out, const std::string& labels, const GateReport& gate, const ResourcePolicy& policy) {
    const Counts& totals = gate.meter.totals;
    for (std::size_t index = 0; index < outcomeCount; ++index) {
        out.add("attempts_total", "Attempts, by how they ended.", labels, totals.outcomes[index],
                label("outcome", nameOf(static_cast<Outcome>(index))));
    }
    out.add("retries_total", "Attempts after the first of their call.", labels, totals.retries);
    out.add("fallbacks_total", "Calls that a fallback answered.", labels, totals.fallbacks);
    out.add("slow_attempts_total", "Attempts that took at least the breaker's slow_call.", labels, totals.slow);
    out.add("would_reject_total", "Attempts that ran only because the policy is observe-only.", labels,
            totals.wouldReject);
    out.add("in_flight", "Attempts that are running.", labels, gate.inFlight);
    out.addLatency("call_duration_seconds", labels, gate.meter.latency);
    if (policy.breaker || gate.breaker.forced) {
        out.addState("breaker_state", labels, "state", gate.breaker.state);
        out.add("breaker_forced", "1 while an operator holds the breaker in its state.", labels, gate.breaker.forced);
    }
    if (const std::optional<BulkheadStatus>& bulkhead = gate.bulkhead) {
        out.add("bulkhead_places", "Places that the bulkhead has now.", labels, bulkhead->limit);
        out.add("bulkhead_inside", "Places that are taken.", labels, bulkhead->inside);
        out.add("bulkhead_waiting", "Calls that wait for a place.", labels, bulkhead->waiting);
    }
}

void addCacheAndOutbox(Exposition& out, const std::string& labels, const ResourceReport& resource) {
    if (const std::optional<CacheStatus>& cache = resource.cache) {
        out.add("cache_entries", "Values in the cache.", labels, cache->entries);
        for (const auto& [result, count] : {std::pair{"hit", cache->hits},
                                            {"load", cache->loads},
                                            {"shared", cache->shared},
                                            {"stale", cache->stale},
                                            {"failed", cache->failed}}) {
            out.add("cache_reads_total", "Reads, by what answered them.", labels, count, label("result", result));
        }
    }
    if (const std::optional<OutboxStatus>& outbox = resource.outbox) {
        out.add("outbox_messages", "Messages not yet delivered, dead letters included.", labels, outbox->messages);
        out.add("outbox_bytes", "The size of their keys and payloads.", labels, outbox->bytes);
        out.add("outbox_dead_letters", "Messages that have used up their attempts.", labels, outbox->dead);
        out.add("outbox_oldest_age_seconds", "The age of the oldest message.", labels, inSeconds(outbox->oldest));
        out.add("outbox_accepted_total", "Messages that were stored.", labels, outbox->accepted);
        out.add("outbox_delivered_total", "Messages that were delivered.", labels, outbox->delivered);
        out.add("outbox_refused_total", "Messages that could not be stored.", labels, outbox->refused);
    }
}

void addResource(Exposition& out, const ResourceReport& resource) {
    const std::string labels = label("resource", resource.name);
    const ResourcePolicy& policy = *resource.policy;
    if (resource.pools.empty()) {
        addGate(out, labels, resource.whole, policy);
    }
    for (const auto& [pool, gate] : resource.pools) {
        addGate(out, labels + label("pool", pool), gate, policy);
    }
    out.add("resource_info", "Always 1.", labels + label("tier", nameOf(policy.tier)), 1,
            label("observe_only", policy.observeOnly ? "true" : "false"));
    for (const auto& [by, degraded] : {std::pair{"operator", resource.degraded},
                                       {"step_aside", !resource.asideFor.empty() && !policy.observeOnly}}) {
        out.add("degraded", "1 while the resource is degraded.", labels, degraded, label("by", by));
    }
    if (const std::optional<LimitReport>& limit = resource.limit; limit && limit->keys) {
        out.add("limit_keys", "Client keys that the limit tracks.", labels, limit->keys->tracked);
    } else if (limit) {
        out.add("limit_spent", "Permits of the limit that are in use.", labels, limit->whole.spent);
        out.add("limit_capacity", "Permits that the limit has.", labels, limit->whole.capacity);
    }
    if (resource.limit && resource.limit->fleet) {
        out.add("limit_leased", "1 while a limit for the fleet has a lease from Redis, and 0 while it is on its share.",
                labels, resource.limit->fleet->leased);
    }
    addCacheAndOutbox(out, labels, resource);
}

void addRouting(Exposition& out, const RouteReport& routing) {
    const auto addUsage = [&out](std::string_view attempts, std::string_view duration, const std::string& labels,
                                 const Usage& usage) {
        for (const Outcome outcome : {Outcome::Ok, Outcome::Failed, Outcome::TimedOut, Outcome::Ignored}) {
            out.add(attempts, "Attempts that ran, by how they ended.", labels, usage.totals[outcome],
                    label("outcome", nameOf(outcome)));
        }
        out.addLatency(duration, labels, usage.latency);
    };
    for (const Flow& flow : routing.flows) {
        const std::string labels = label("route", flow.route) + label("group", flow.group) + label("pool", flow.pool);
        out.add("route_requests_total", "Requests that a group has sent to a pool.", labels, flow.requests);
        addUsage("route_attempts_total", "route_duration_seconds", labels, flow.usage);
    }
    for (const EndpointReport& endpoint : routing.endpoints) {
        const std::string labels = label("route", endpoint.route) + label("pool", endpoint.pool) +
                                   label("endpoint", endpoint.url) + label("address", endpoint.address);
        out.addState("endpoint_state", labels, "state", endpoint.state);
        out.add("endpoint_in_flight", "Attempts that are running.", labels, endpoint.inFlight);
        addUsage("endpoint_attempts_total", "endpoint_duration_seconds", labels, endpoint.usage);
    }
    for (const VerdictReport& verdict : routing.verdicts) {
        out.addState("route_verdict", label("route", verdict.route) + label("group", verdict.group), "verdict",
                     verdict.verdict);
    }
}

void addOverrides(Exposition& out, const Setup& setup) {
    for (const auto& [key, entry] : setup.overrides) {
        const std::string labels = label("kind", nameOf(key.kind)) + label("target", key.target);
        out.add("override_created_timestamp_seconds", "When each override was set.", labels,
                inSeconds(entry.createdAt.time_since_epoch()), label("expires", entry.expiresAt ? "true" : "false"));
    }
    for (const auto& [name, route] : setup.routes) {
        for (const GroupPolicy& group : route.groups) {
            for (const auto& [pool, policy] : route.pools) {
                out.add("route_weight_ratio", "The share of a group that is set to go to a pool.",
                        label("route", name) + label("group", group.name),
                        weightOf(group.weights, pool).tenths / 1000.0, label("pool", pool));
            }
        }
    }
}

}  // namespace

std::string encodeMetrics(const Status& status) {
    Exposition out{status.agent.service};
    out.add("info", "Always 1.", label("name", status.agent.instance), 1, label("version", status.agent.version));
    for (const std::string_view alarm : namesOf(AlarmKind{})) {
        out.add("alarm", "1 while the agent has this trouble.", label("alarm", alarm),
                std::ranges::count(status.alarms, alarm, &Alarm::name));
    }
    for (const ResourceReport& resource : status.resources) {
        addResource(out, resource);
    }
    addRouting(out, status.routing);
    if (status.setup) {
        addOverrides(out, *status.setup);
    }
    return out.text();
}

}  // namespace switchyard
