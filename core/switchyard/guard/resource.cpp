#include <switchyard/guard/resource.h>

#include <fmt/format.h>

namespace switchyard::detail {

Resource::Resource(std::string name, std::shared_ptr<Runtime> runtime)
    : limiter_{runtime->clock->startOf(0)},
      mainGate_{*this, *runtime,
                [this](BreakerState state, const std::string& cause) {
                    const std::scoped_lock lock{stablePoolLock_};
                    raiseTransition(stablePool_, state, cause);
                }},
      name_{std::move(name)},
      runtime_{std::move(runtime)} {}

std::shared_ptr<Resource> Resource::make(std::string name, std::shared_ptr<Runtime> runtime, const Rules& rules) {
    std::shared_ptr<Resource> resource{new Resource{std::move(name), std::move(runtime)},
                                       [](Resource* unowned) { unowned->orphan(); }};
    resource->configure(rules);
    return resource;
}

void Resource::orphan() noexcept {
    for (Gate* gate : gates_) {
        for (Lane& lane : gate->lanes()) {
            const std::scoped_lock lock{lane.lock};
            lane.orphaned = true;
            orphanedAttempts_ += lane.inFlight.size();
        }
    }
    releaseOrphan();
}

void Resource::releaseOrphan() noexcept {
    if (--orphanedAttempts_ == 0) {
        delete this;
    }
}

void Resource::raiseTransition(const std::string& pool, BreakerState state, const std::string& cause) {
    needSweep();
    static constexpr std::array<std::string_view, 3> verbs{"closed", "opened", "is half-open"};
    runtime_->events.append(
        {.kind = EventKind::Breaker,
         .subject = name_,
         .pool = pool,
         .state = std::string{nameOf(state)},
         .message = fmt::format("breaker {}: {}", verbs.at(static_cast<std::size_t>(state)), cause)});
}

void Resource::bindRoute(const std::string& route, const RoutePolicy& policy) {
    const std::scoped_lock lock{mutex_};
    if (!route_.empty() && route_ != route) {
        throw ConfigError{
            fmt::format(R"(resource "{}" already follows route "{}", so it cannot follow "{}")", name_, route_, route)};
    }
    if (route_.empty()) {
        route_ = route;
        const std::scoped_lock stableLock{stablePoolLock_};
        stablePool_ = policy.stable;
    }
    const std::size_t gatesBefore = gates_.size();
    for (const auto& entry : policy.pools) {
        const std::string& pool = entry.first;
        if (pool != stablePool_ && !poolGates_.contains(pool)) {
            auto gate = std::make_unique<Gate>(
                *this, *runtime_,
                [this, pool](BreakerState state, const std::string& cause) { raiseTransition(pool, state, cause); });
            gates_.push_back(poolGates_.emplace(pool, std::move(gate)).first->second.get());
        }
    }
    if (gates_.size() != gatesBefore) {
        publishPolicy();
    }
}

Gate& Resource::gateFor(std::string_view pool) {
    const std::scoped_lock lock{mutex_};
    const auto found = poolGates_.find(pool);
    return found == poolGates_.end() ? mainGate_ : *found->second;
}

void Resource::recallPermits() {
    const std::scoped_lock gatesLock{mutex_};
    for (Gate* gate : gates_) {
        for (Lane& lane : gate->lanes()) {
            const std::scoped_lock lock{lane.lock};
            limiter_.settle(lane.permits);
        }
    }
}

void Resource::configure(const Rules& rules) {
    const ResourcePolicy& policy = rules.policies.policyOf(name_);
    const std::optional<BreakerState> forced = rules.forcedState(name_);
    const std::scoped_lock lock{mutex_};
    degraded_.store(rules.degrades(name_));
    if (!policy_ || *policy_ != policy || forced_ != forced) {
        policy_ = std::make_shared<const ResourcePolicy>(policy);
        forced_ = forced;
        publishPolicy();
        needSweep();
    }
}

// With every lane held, each attempt is admitted wholly under the old policy or wholly under the new.
void Resource::publishPolicy() {
    for (Gate* gate : gates_) {
        gate->resizeRing(policy_->ring.size);
    }

    std::vector<std::unique_lock<SpinLock>> held;
    for (Gate* gate : gates_) {
        for (Lane& lane : gate->lanes()) {
            held.emplace_back(lane.lock);
            limiter_.settle(lane.permits);
        }
    }
    const TimePoint now = clock().now();
    limiter_.configure(policy_->limit, now);
    for (Gate* gate : gates_) {
        gate->adopt(policy_, forced_, now);
    }
}

void Resource::sweep(TimePoint now) {
    const std::int64_t second = clock().secondOf(now);
    listedForSweep_.exchange(false);
    std::unique_lock lock{mutex_};
    for (Gate* gate : gates_) {
        if (gate->sweep(now) || policy_->ring.log) {
            needSweep();
        }
    }
    if (policy_->ring.log && std::exchange(loggedSecond_, second) != second) {
        lock.unlock();
        runtime_->events.log(LogLevel::Info,
                             fmt::format("{}: {}", name_, report(now, second).whole.meter.ring.describe()));
    }
}

ResourceReport Resource::report(TimePoint now, std::int64_t firstSecond) {
    std::unique_lock lock{mutex_};
    ResourceReport report{.name = name_,
                          .policy = policy_,
                          .degraded = degraded(),
                          .fallback = static_cast<FallbackUse>(fallbackUse_.load()),
                          .whole = {},
                          .route = route_,
                          .pools = {}};
    const std::string stablePool = stablePool_;
    std::vector<std::pair<std::string, Gate*>> others;
    others.reserve(poolGates_.size());
    for (const auto& [pool, gate] : poolGates_) {
        others.emplace_back(pool, gate.get());
    }
    lock.unlock();

    report.whole = mainGate_.report(now, firstSecond);
    if (!report.route.empty()) {
        report.pools[stablePool] = report.whole;
    }
    for (const auto& [pool, gate] : others) {
        const GateReport& part = report.pools[pool] = gate->report(now, firstSecond);
        report.whole.inFlight += part.inFlight;
        report.whole.meter += part.meter;
    }
    return report;
}

}  // namespace switchyard::detail
