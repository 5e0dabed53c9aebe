#include <switchyard/route/router.h>

#include <switchyard/base/text.h>
#include <switchyard/guard/resource.h>
#include <switchyard/policy/validate.h>
#include <switchyard/route/route_state.h>

#include <format>

namespace switchyard {
namespace {

bool sendsTo(const RoutePolicy& route, const std::string& pool) {
    return std::ranges::any_of(route.groups,
                               [&](const GroupPolicy& group) { return weightOf(group.weights, pool).tenths > 0; });
}

// With no calls its breaker could not close. Left half-open, it would let too few through to judge the new release.
void forgetLastRelease(detail::Resource& resource, const std::string& pool) {
    if (Breaker& breaker = resource.gateFor(pool).breaker(); !breaker.isOpen(resource.clock())) {
        breaker.reset(resource.clock().now(), "a new release began");
    }
}

}  // namespace

Router::Router(Registry& registry, const ByName<RoutePolicy>& routes) : registry_{&registry} {
    apply(routes);
    for (const std::string& name : registry.names()) {
        if (routes.contains(name)) {
            std::ignore = route(name);
        }
    }
}

Route Router::route(std::string_view name, std::string_view resource) {
    const std::scoped_lock lock{mutex_};
    const auto found = routes_.find(name);
    if (found == routes_.end()) {
        throw ConfigError{printable(std::format("there is no route \"{}\"; {}", name, suggest(name, keysOf(routes_))))};
    }
    Entry& entry = found->second;
    auto guarded = registry_->resource(resource.empty() ? name : resource);
    guarded->bindRoute(found->first, entry.state->table()->policy());
    entry.resources.insert(guarded);
    return Route{entry.state, std::move(guarded)};
}

void Router::apply(const ByName<RoutePolicy>& routes, const ByName<std::string>& revisions) {
    validate(Policies{.routes = routes});
    const std::scoped_lock lock{mutex_};
    for (const auto& [name, policy] : routes) {
        Entry& entry = routes_[name];
        if (!entry.state) {
            entry.state = std::make_shared<detail::RouteState>();
        }
        const auto previous = entry.state->table();
        if (std::exchange(entry.inConfig, true) && previous && previous->isFrom(policy, revisions)) {
            continue;
        }
        const bool beginsRelease =
            previous && !sendsTo(previous->policy(), policy.candidate) && sendsTo(policy, policy.candidate);
        for (const auto& resource : entry.resources) {
            resource->bindRoute(name, policy);
            if (beginsRelease) {
                forgetLastRelease(*resource, policy.candidate);
            }
        }
        entry.state->publish(
            std::make_shared<const RouteTable>(name, policy, revisions, registry_->runtime(), previous.get()));
    }
    for (auto& [name, entry] : routes_) {
        if (!routes.contains(name) && std::exchange(entry.inConfig, false)) {
            const auto last = entry.state->table();
            for (const auto& [pool, machines] : last->pools()) {
                machines->retire();
            }
        }
    }
}

std::vector<std::shared_ptr<const RouteTable>> Router::tables() const {
    const std::scoped_lock lock{mutex_};
    std::vector<std::shared_ptr<const RouteTable>> all;
    for (const auto& [name, entry] : routes_) {
        if (entry.inConfig) {
            all.push_back(entry.state->table());
        }
    }
    return all;
}

std::vector<std::shared_ptr<detail::Pool>> Router::pools() const {
    std::vector<std::shared_ptr<detail::Pool>> all;
    for (const auto& table : tables()) {
        for (const auto& [name, pool] : table->pools()) {
            all.push_back(pool);
        }
    }
    return all;
}

std::optional<Decision> Router::decide(std::string_view route, Attributes attributes) const {
    const std::scoped_lock lock{mutex_};
    const auto found = routes_.find(route);
    return found == routes_.end() ? std::nullopt : std::optional{found->second.state->decide(attributes, {})};
}

std::vector<VerdictReport> Router::judge(const ByName<double>& shares) {
    detail::Runtime& runtime = *registry_->runtime();
    const std::int64_t second = runtime.clock->secondOf(runtime.clock->now());
    std::vector<VerdictReport> verdicts;
    for (const auto& table : tables()) {
        for (const RouteTable::Group& group : table->groups()) {
            if (!group.trial) {
                continue;
            }
            const auto share = shares.find(group.trial->revision());
            const bool turnedWorse = group.trial->look(second, share == shares.end() ? 1 : share->second);
            VerdictReport& report = verdicts.emplace_back(group.trial->report(table->name(), group.policy->name));
            report.speaksForFleet = share != shares.end();
            if (turnedWorse) {
                const RoutePolicy& policy = table->policy();
                runtime.events.append({.kind = EventKind::Verdict,
                                       .subject = report.route + "/" + report.group,
                                       .pool = policy.candidate,
                                       .state = std::string{nameOf(report.verdict)},
                                       .message = std::format("{} is worse than {}: {}", policy.candidate,
                                                              policy.stable, report.reason)});
            }
        }
    }
    return verdicts;
}

RouteReport Router::report() const {
    const Clock& clock = *registry_->runtime()->clock;
    const TimePoint now = clock.now();
    RouteReport report;
    for (const auto& table : tables()) {
        for (const RouteTable::Group& group : table->groups()) {
            for (const RouteTable::Share& share : group.shares) {
                std::unique_lock lock{share.flow->lock};
                Usage usage = share.flow->meter.read(clock.secondOf(now));
                lock.unlock();
                if (const std::uint64_t requests = share.flow->requests; requests > 0 || usage.totals.attempts() > 0) {
                    report.flows.push_back(
                        {table->name(), group.policy->name, share.pool->name(), requests, std::move(usage)});
                }
            }
            if (group.trial) {
                report.verdicts.push_back(group.trial->report(table->name(), group.policy->name));
            }
        }
        for (const auto& [name, pool] : table->pools()) {
            pool->report(report.endpoints, now);
        }
    }
    return report;
}

}  // namespace switchyard
