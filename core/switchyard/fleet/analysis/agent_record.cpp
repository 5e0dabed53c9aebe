#include <switchyard/fleet/analysis/agent_record.h>

#include <switchyard/fleet/analysis/patterns.h>

namespace switchyard::fleet {
namespace {

Condition judge(const ResourceRecord& record, std::int64_t nextSecond) {
    const ResourceReport& report = record.report;
    if (!record.stateKnown) {
        return Condition::NoData;
    }
    if (report.degraded) {
        return Condition::Degraded;
    }
    const Condition ofBreaker = conditionOf(*worstBreaker(report).second, *report.policy);
    const Condition ofOutbox = (report.outbox ? conditionOf(*report.outbox) : std::nullopt).value_or(ofBreaker);
    if (std::max(ofBreaker, ofOutbox) >= Condition::Stuck) {
        return std::max(ofBreaker, ofOutbox);
    }
    if (!report.asideFor.empty() && !report.policy->observeOnly) {
        return Condition::Aside;
    }
    // At least a tenth of recent attempts, and still going on: neither a stray error nor one that is over.
    const Counts recent = record.recent.sum(nextSecond - 1);
    if (recent.faults() >= 3 && recent.faults() * 10 >= recent.faults() + recent.passed() &&
        record.recent.valueAt(nextSecond - 1).faults() + record.recent.valueAt(nextSecond - 2).faults() > 0) {
        return Condition::Failing;
    }
    const bool blocked =
        report.limit && report.limit->whole.blockedFor > Duration::zero() && !report.policy->observeOnly;
    return std::max(ofOutbox, blocked || record.lastLimited >= nextSecond - 2 ? Condition::Limiting : ofBreaker);
}

void noteCondition(ResourceRecord& record, Condition condition, std::int64_t second) {
    const BreakerStatus& breaker = *worstBreaker(record.report).second;
    if (!isFailure(condition) || (breaker.forced && breaker.state == BreakerState::Open)) {
        record.troubledSince.reset();
    } else if (!record.troubledSince) {
        // A breaker may have opened before the console was watching.
        record.troubledSince =
            second - (breaker.state == BreakerState::Closed ? 0 : breaker.age / std::chrono::seconds{1});
    }
    std::vector<ConditionChange>& timeline = record.timeline;
    if (timeline.empty() || timeline.back().condition != condition) {
        timeline.push_back({second, condition});
    }
    while (timeline.size() > 1 && timeline[1].second < second - chartSeconds - recentSeconds) {
        timeline.erase(timeline.begin());
    }
}

void takeReport(ResourceRecord& record, ResourceReport report, std::int64_t offset) {
    for (const auto& [second, tally] : report.whole.meter.seconds) {
        record.recent.at(second + offset) = tally.counts;
        if (tally.counts[Outcome::RateLimited] + tally.counts[Outcome::BulkheadFull] > 0) {
            record.lastLimited = second + offset;
        }
    }
    report.whole.meter.seconds.clear();
    for (auto& [name, pool] : report.pools) {
        pool.meter.seconds.clear();
    }
    if (!report.policy) {
        report.policy = record.report.policy ? record.report.policy : std::make_shared<ResourcePolicy>();
    }
    record.report = std::move(report);
}

}  // namespace

Condition conditionOf(const BreakerStatus& breaker, const ResourcePolicy& policy) {
    if (policy.observeOnly && (!breaker.forced || breaker.state != BreakerState::Open)) {
        return Condition::Observing;
    }
    if (breaker.state != BreakerState::Closed) {
        return breaker.state == BreakerState::Open ? Condition::Open : Condition::HalfOpen;
    }
    if (policy.breaker) {
        return Condition::Closed;
    }
    return policy.protects() ? Condition::Guarded : Condition::Unprotected;
}

std::tuple<Condition, bool, Duration> newsworthiness(const BreakerStatus& breaker) {
    return {conditionOf(breaker, {}), !breaker.cause.empty(),
            breaker.state == BreakerState::Closed ? -breaker.age : breaker.age};
}

std::pair<std::string, const BreakerStatus*> worstBreaker(const ResourceReport& report) {
    std::pair<std::string, const BreakerStatus*> worst{"", &report.whole.breaker};
    for (const auto& [name, pool] : report.pools) {
        if (!pool.breaker.cause.empty() && newsworthiness(pool.breaker) >= newsworthiness(*worst.second)) {
            worst = {name, &pool.breaker};
        }
    }
    return worst;
}

void AgentRecord::takeStatus(Status status, std::int64_t offset, std::int64_t second, WallTime wallNow) {
    if (status.agent.boot != view_.identity.boot) {
        flows_.clear();
    }
    takeFlows(status);
    routing_ = std::move(status.routing);
    view_.health = Health::Live;
    view_.problem.clear();
    view_.identity = std::move(status.agent);
    view_.tokenName = std::move(status.tokenName);
    view_.role = status.role;
    view_.alarms = std::move(status.alarms);
    view_.time = status.time;
    view_.skew = std::chrono::round<std::chrono::seconds>(status.time - wallNow);
    if (status.setup) {
        view_.setup = std::make_shared<const Setup>(std::move(*status.setup));
    }
    offset_ = offset;
    nextSecond_ = std::chrono::floor<std::chrono::seconds>(status.clock).count() + offset;

    ByName<ResourceRecord> reported;
    for (ResourceReport& report : status.resources) {
        auto known = resources_.extract(report.name);
        ResourceRecord& record = known ? reported.insert(std::move(known)).position->second : reported[report.name];
        record.stateKnown = !status.unknownStates.contains(report.name);
        takeReport(record, std::move(report), offset);
        noteCondition(record, judge(record, nextSecond_), second);
    }
    resources_ = std::move(reported);
}

void AgentRecord::takeProblem(Health health, std::string problem, TimePoint now, std::int64_t second) {
    if (view_.health != health) {
        failingSince_ = now;
    }
    view_.health = health;
    view_.problem = std::move(problem);
    if (health == Health::Failing && !view_.identity.boot.empty()) {
        view_.lastError = view_.problem;
        view_.lastErrorAt = WallTime{std::chrono::seconds{second}};
    }
    flows_.clear();
    for (auto& [name, record] : resources_) {
        noteCondition(record, Condition::NoData, second);
    }
}

bool AgentRecord::isAlternating(const std::string& boot, TimePoint now) {
    if (boots_.empty() || boots_.back() != boot) {
        if (std::erase(boots_, boot) > 0) {
            alternatingUntil_ = now + std::chrono::minutes{1};
        }
        boots_.push_back(boot);
        if (constexpr std::size_t remembered = 64; boots_.size() > remembered) {
            boots_.pop_front();
        }
    }
    return now < alternatingUntil_;
}

AgentView AgentRecord::viewAt(TimePoint now) const {
    AgentView view = view_;
    view.failingFor = view.health == Health::Failing ? now - failingSince_ : Duration::zero();
    return view;
}

void AgentRecord::takeFlows(const Status& status) {
    FlowReading& reading = flows_.emplace_back(status.clock);
    for (const Flow& flow : status.routing.flows) {
        reading.requests[{flow.route, flow.group, flow.pool}] = flow.requests;
    }
    while (flows_.size() > 2 && flows_[1].clock <= status.clock - std::chrono::seconds{10}) {
        flows_.pop_front();
    }
}

void AgentRecord::addRates(const std::string& route, ByName<ByName<double>>& rates) const {
    if (flows_.empty() || flows_.back().clock - flows_.front().clock < std::chrono::milliseconds{500}) {
        return;
    }
    const FlowReading& first = flows_.front();
    const double span = std::chrono::duration<double>{flows_.back().clock - first.clock}.count();
    for (const auto& [key, requests] : flows_.back().requests) {
        const auto& [ofRoute, group, pool] = key;
        const auto before = first.requests.find(key);
        if (ofRoute == route) {
            rates[group][pool] +=
                static_cast<double>(requests -
                                    std::min(requests, before == first.requests.end() ? 0 : before->second)) /
                span;
        }
    }
}

}  // namespace switchyard::fleet
