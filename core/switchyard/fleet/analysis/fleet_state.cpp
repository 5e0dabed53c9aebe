#include <switchyard/fleet/analysis/fleet_state.h>

#include <switchyard/fleet/analysis/patterns.h>
#include <switchyard/fleet/analysis/routing.h>
#include <switchyard/fleet/words.h>

namespace switchyard::fleet {
namespace {

void addInstance(ResourceView& view, const AgentRecord& agent, const ResourceRecord& record, std::int64_t endSecond) {
    const ResourceReport& report = record.report;
    const auto [pool, breaker] = worstBreaker(report);
    view.instances.push_back({agent.view().url, agent.view().name(), record.condition(), *breaker, pool,
                              report.degraded, report.fallback, record.timeline, report.policy});
    view.fallback = combine(view.fallback, report.fallback);
    if (!view.hasData()) {
        view.policy = report.policy;
        view.route = report.route;
    }
    if (record.condition() == Condition::NoData) {
        view.problem = agent.view().name() + ": " +
                       (agent.isLive() ? Words::say("its state is from a later version") : agent.view().problem);
        return;
    }
    const Sample own{.counts = record.recent.sum(agent.nextSecond() - 1), .seconds = recentSeconds};
    view.instances.back().rate = own.rate();
    view.instances.back().failedShare = own.failedShare();
    if (const auto& since = record.troubledSince) {
        view.troubledSince = std::min(view.troubledSince.value_or(*since), *since);
    }
    if (++view.answering == 1) {
        view.ring = {endSecond, std::vector<std::uint64_t>(report.whole.meter.ring.counts.size())};
    }
    view.ring.add(report.whole.meter.ring, agent.offset());
    view.condition = std::max(view.condition, record.condition());
    view.degradedOn += report.degraded ? 1 : 0;
    view.totals += report.whole.meter.totals;
    view.inFlight += report.whole.inFlight;
    addPatterns(view.patterns, report, agent.view().url);
}

void addResources(Series& series, const Status& status, std::int64_t offset, std::int64_t first) {
    for (const ResourceReport& report : status.resources) {
        series.merge(report.name, report.whole.meter.seconds, offset, first);
    }
    series.cover(first, (status.clock / std::chrono::seconds{1}) + offset);
}

void addPools(RouteView& view, const ResourceReport& report) {
    for (const auto& [name, gate] : report.pools) {
        if (const auto pool = view.pools.find(name); pool != view.pools.end()) {
            pool->second.condition = std::max(pool->second.condition, conditionOf(gate.breaker, *report.policy));
            pool->second.breakersNotClosed += gate.breaker.state == BreakerState::Closed ? 0 : 1;
        }
    }
}

void addCaller(RouteView& route, const AgentRecord& agent) {
    for (const auto& [resource, record] : agent.resources()) {
        if (record.report.route == route.name) {
            addPools(route, record.report);
        }
    }
    const RoutePolicy& own = agent.view().setup->routes.at(route.name);
    for (const GroupPolicy& group : route.policy.groups) {
        const GroupPolicy* same = own.findGroup(group.name);
        if (same == nullptr || withoutZeros(same->weights) != withoutZeros(group.weights)) {
            route.dissenters[group.name].push_back(agent.view().name());
        }
    }
}

}  // namespace

// A machine may have been suspended. But a reply that was held up looks the same, so one alone proves nothing.
void FleetState::Process::followClock(std::int64_t seenOffset) {
    lateReplies = seenOffset > offset + 2 ? lateReplies + 1 : 0;
    if (seenOffset < offset - 1 || lateReplies >= 3) {
        offset = seenOffset;
    }
}

Duration FleetState::present() const {
    const Duration running = clock_->sinceEpoch(clock_->now());
    if (const Duration ahead = clock_->wallNow().time_since_epoch() - running;
        ahead > slept_ + std::chrono::seconds{5}) {
        slept_ = ahead;
    }
    return running + slept_;
}

bool FleetState::takeStatus(const std::string& url, Status status) {
    const auto found = agents_.find(url);
    if (found == agents_.end()) {
        return false;
    }
    AgentRecord& agent = found->second;
    const TimePoint now = clock_->now();
    const std::int64_t second = presentSecond();
    if (agent.isAlternating(status.agent.boot, now)) {
        agent.takeProblem(Health::Alternating,
                          Words::say("several agents answer here in turn; add each by its own address"), now, second);
        return false;
    }
    const auto offset = std::chrono::round<std::chrono::seconds>(present() - status.clock).count();
    const auto [process, isNew] = processes_.try_emplace(status.agent.boot, Process{offset});
    if (const AgentView* other = agentAt(process->second.url); other != nullptr && other->url != url &&
                                                               other->health == Health::Live &&
                                                               other->identity.boot == status.agent.boot) {
        agent.takeProblem(Health::Duplicate, Words::say("the same agent as {}", other->url), now, second);
        return false;
    }
    process->second.url = url;
    process->second.followClock(offset);
    mergeSeconds(status, process->second, second);
    if (url == focus_) {
        addResources(focusSeries_, status, process->second.offset,
                     std::max(focusSeries_.end(), second - Series::reach));
    }
    sharePolicies(status);
    agent.takeStatus(std::move(status), process->second.offset, second, clock_->wallNow());
    if (isNew) {
        forgetOld(second);
    }
    return true;
}

// The instances of a service mostly have the same policies, so one copy serves them all.
void FleetState::sharePolicies(Status& status) {
    for (ResourceReport& report : status.resources) {
        if (report.policy) {
            auto& latest = policies_[{status.agent.service, report.name}];
            latest = latest && *latest == *report.policy ? latest : report.policy;
            report.policy = latest;
        }
    }
}

void FleetState::mergeSeconds(const Status& status, Process& process, std::int64_t second) {
    const std::int64_t first = std::max(process.nextSecond + process.offset, second - Series::reach);
    addResources(series_[serviceSubject(status.agent.service)], status, process.offset, first);
    for (const ResourceReport& report : status.resources) {
        for (const auto& [pool, gate] : report.pools) {
            Series& route = series_[routeSubject(report.route)];
            route.merge(pool, gate.meter.seconds, process.offset, first);
            route.cover(first, (status.clock / std::chrono::seconds{1}) + process.offset);
        }
    }
    process.nextSecond = std::max(process.nextSecond, std::chrono::floor<std::chrono::seconds>(status.clock).count());
}

void FleetState::forgetOld(std::int64_t second) {
    std::erase_if(processes_, [second](const auto& entry) {
        return entry.second.nextSecond + entry.second.offset < second - Series::reach;
    });
    std::erase_if(series_, [second](const auto& entry) { return entry.second.end() < second - Series::reach; });
}

void FleetState::takeProblem(const std::string& url, std::string problem, Health health) {
    if (const auto found = agents_.find(url); found != agents_.end()) {
        found->second.takeProblem(health, std::move(problem), clock_->now(), presentSecond());
    }
}

void FleetState::focusOn(const std::string& url) {
    focus_ = url;
    focusSeries_ = {};
}

const AgentView* FleetState::agentAt(const std::string& url) const {
    const auto found = agents_.find(url);
    return found == agents_.end() ? nullptr : &found->second.view();
}

std::vector<Block> FleetState::takeBlocks() {
    std::vector<Block> blocks;
    for (auto& [subject, series] : series_) {
        std::ranges::move(series.takeBlocks(subject, presentSecond()), std::back_inserter(blocks));
    }
    return blocks;
}

const Series& FleetState::seriesOf(const std::string& subject) const {
    static const Series none;
    const auto found = series_.find(subject);
    return found == series_.end() ? none : found->second;
}

// A second is shown once every answering instance has reported it, so that the newest bar is never short.
std::int64_t FleetState::endSecondOf(const Members& members) const {
    const std::int64_t now = presentSecond();
    std::int64_t end = now;
    for (const AgentRecord* agent : members) {
        end = agent->isLive() ? std::min(end, agent->nextSecond()) : end;
    }
    constexpr int longestLag = 3;
    return std::max(end, now - longestLag);
}

ServiceView FleetState::serviceView(const std::string& name, const Members& members, const Series& series) const {
    ServiceView service{name, static_cast<int>(members.size()),
                        static_cast<int>(std::ranges::count_if(members, &AgentRecord::isLive))};
    const std::int64_t endSecond = endSecondOf(members);
    std::map<std::string_view, ResourceView> resources;
    for (const AgentRecord* agent : members) {
        for (const auto& [resource, record] : agent->resources()) {
            addInstance(resources[resource], *agent, record, endSecond);
        }
    }

    for (auto& [resource, view] : resources) {
        view.key = {name, std::string{resource}};
        view.activity = series.before(view.key.name, endSecond);
        service.resources.push_back(std::move(view));
    }
    return service;
}

RouteView FleetState::routeView(const std::string& name, const Members& members) const {
    RouteView route{.name = name, .instances = static_cast<int>(members.size())};
    route.policy = members.front()->view().setup->routes.at(name);
    std::vector<std::pair<const RoutePolicy*, int>> votes;
    for (const AgentRecord* agent : members) {
        route.callers.insert(agent->view().identity.service);
        if (agent->isLive()) {
            const RoutePolicy& policy = agent->view().setup->routes.at(name);
            const auto same =
                std::ranges::find_if(votes, [&](const auto& vote) { return vote.first->groups == policy.groups; });
            // One that follows etcd speaks for the instances to come, and so outvotes those that do not.
            const bool hasOwn = agent->view().setup->cluster &&
                                std::ranges::any_of(agent->view().setup->everyEntry(), [](const auto& entry) {
                                    return entry.second.scope == Scope::Instance && isOfRoute(entry.first.kind);
                                });
            (same == votes.end() ? votes.emplace_back(&policy, 0) : *same).second += hasOwn ? 1 : route.instances;
            ++route.answering;
            agent->addRates(name, route.rates);
        }
    }
    if (!votes.empty()) {
        route.policy = *std::ranges::max(votes, {}, &std::pair<const RoutePolicy*, int>::second).first;
    }
    for (const auto& [pool, policy] : route.policy.pools) {
        route.pools[pool] = {.name = pool, .activity = seriesOf(routeSubject(name)).before(pool, endSecondOf(members))};
    }
    for (const AgentRecord* agent : members) {
        if (agent->isLive()) {
            addCaller(route, *agent);
        }
    }
    addRouting(route, members);
    return route;
}

Snapshot FleetState::snapshot() const {
    Members agents;
    for (const auto& [url, agent] : agents_) {
        agents.push_back(&agent);
    }
    std::ranges::stable_sort(agents, {}, [](const AgentRecord* agent) {
        return std::tie(agent->view().identity.service, agent->view().name());
    });

    // Of several addresses for one process, a live one stands for it, or else the first.
    std::map<std::string_view, const AgentRecord*> byBoot;
    for (const AgentRecord* agent : agents) {
        if (const Health health = agent->view().health; health == Health::Live || health == Health::Failing) {
            const AgentRecord*& chosen = byBoot[agent->view().identity.boot];
            chosen = chosen == nullptr || agent->isLive() ? agent : chosen;
        }
    }

    Snapshot snapshot{.second = presentSecond()};
    ByName<Members> services;
    ByName<Members> routes;
    for (const AgentRecord* agent : agents) {
        AgentView& view = snapshot.agents.emplace_back(agent->viewAt(clock_->now()));
        if (view.health == Health::Failing && !view.identity.boot.empty() && byBoot.at(view.identity.boot) != agent) {
            view.health = Health::Duplicate;
            view.problem = Words::say("{}; last seen as the same agent as {}", view.problem,
                                      byBoot.at(view.identity.boot)->view().url);
        }
        if (!view.identity.service.empty() && view.counts()) {
            services[view.identity.service].push_back(agent);
            if (view.url == focus_) {
                snapshot.focus = serviceView(view.identity.service, {agent}, focusSeries_);
            }
            for (const auto& [name, route] : view.setup->routes) {
                routes[name].push_back(agent);
            }
        }
    }
    for (const auto& [name, members] : services) {
        snapshot.services.push_back(serviceView(name, members, seriesOf(serviceSubject(name))));
    }
    for (const auto& [name, members] : routes) {
        snapshot.routes.push_back(routeView(name, members));
    }
    return snapshot;
}

}  // namespace switchyard::fleet
