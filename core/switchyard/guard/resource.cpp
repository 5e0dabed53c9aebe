#include <switchyard/guard/resource.h>

#include <format>

namespace switchyard::detail {

Resource::Resource(std::string name, std::shared_ptr<Runtime> runtime)
    : mainGate_{*this, *runtime,
                [this](BreakerState state, const std::string& cause) {
                    const std::scoped_lock lock{mainPoolLock_};
                    raiseTransition(mainPool_, state, cause);
                }},
      name_{std::move(name)},
      runtime_{std::move(runtime)},
      limit_{clock().startOf(0), static_cast<std::uint64_t>(runtime_->random.upTo(INT64_MAX))} {}

std::shared_ptr<Resource> Resource::make(std::string name, std::shared_ptr<Runtime> runtime) {
    return {new Resource{std::move(name), std::move(runtime)}, [](Resource* unowned) { unowned->orphan(); }};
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

void Resource::raise(Event event) {
    event.subject = name_;
    if (has(Observing) && (event.kind == EventKind::Breaker || event.kind == EventKind::Degradation)) {
        event.message += " (observe only)";
        event.observeOnly = true;
    }
    runtime_->events.append(std::move(event));
}

void Resource::raiseTransition(const std::string& pool, BreakerState state, const std::string& cause) {
    needSweep();
    static constexpr std::array<std::string_view, 3> verbs{"closed", "opened", "is half-open"};
    raise({.kind = EventKind::Breaker,
           .pool = pool,
           .state = std::string{nameOf(state)},
           .message = std::format("breaker {}: {}", verbs.at(static_cast<std::size_t>(state)), cause)});
}

void Resource::bindRoute(const std::string& route, const RoutePolicy& policy) {
    const std::scoped_lock lock{mutex_};
    if (!route_.empty() && route_ != route) {
        throw ConfigError{
            std::format(R"(resource "{}" already follows route "{}", so it cannot follow "{}")", name_, route_, route)};
    }
    if (route_.empty()) {
        route_ = route;
        const std::scoped_lock nameLock{mainPoolLock_};
        mainPool_ = policy.stable;
    }
    const std::size_t gatesBefore = gates_.size();
    for (const auto& entry : policy.pools) {
        const std::string& pool = entry.first;
        if (pool != mainPool_ && !poolGates_.contains(pool)) {
            auto gate = std::make_unique<Gate>(
                *this, *runtime_,
                [this, pool](BreakerState state, const std::string& cause) { raiseTransition(pool, state, cause); });
            gates_.push_back(poolGates_.emplace(pool, std::move(gate)).first->second.get());
        }
    }
    if (gates_.size() != gatesBefore) {
        publishRules();
    }
    pools_.clear();
    pools_.emplace(mainPool_, &mainGate_);
    for (const auto& [pool, gate] : poolGates_) {
        pools_.emplace(pool, gate.get());
    }
    std::erase_if(pools_, [&](const auto& entry) {
        const bool gone = !policy.pools.contains(entry.first);
        if (gone && entry.second->breaker().status(clock().now()).state != BreakerState::Closed) {
            entry.second->breaker().reset(clock().now(), "its pool was removed");
        }
        return gone;
    });
    stableGate_ = pools_.at(policy.stable);
}

Gate& Resource::gateFor(std::string_view pool) {
    const std::scoped_lock lock{mutex_};
    const auto found = poolGates_.find(pool);
    return found == poolGates_.end() ? mainGate_ : *found->second;
}

void Resource::recallPermits() {
    const std::scoped_lock lock{mutex_};
    settlePermits();
}

void Resource::settlePermits() {
    for (Gate* gate : gates_) {
        for (Lane& lane : gate->lanes()) {
            const std::scoped_lock lock{lane.lock};
            limit_.settle(lane.permits);
        }
    }
}

void Resource::set(Flag flag, bool value) noexcept { flags_ = value ? flags_ | flag : flags_ & ~unsigned{flag}; }

std::shared_ptr<const ResourcePolicy> Resource::policy() {
    const std::scoped_lock lock{mutex_};
    return rules_.policy;
}

void Resource::configure(const Rules& rules, std::shared_ptr<Bulkhead> shared) {
    const ResourcePolicy& policy = rules.policies.policyOf(name_);
    const std::optional<BreakerState> forced = rules.forcedState(name_);
    std::unique_lock lock{mutex_};
    set(ByHand, rules.degrades(name_));
    if (rules_.policy && *rules_.policy == policy && rules_.forced == forced) {
        return;
    }
    const bool wasObserving = has(Observing);
    set(Observing, policy.observeOnly);
    set(NotDegradable, !policy.degradable);
    rules_.policy = std::make_shared<const ResourcePolicy>(policy);
    rules_.forced = forced;
    rules_.sharedBulkhead = std::move(shared);
    publishRules();
    if (wasObserving != policy.observeOnly) {
        restate();
    }
    needSweep();
    const std::vector<Gate*> gates = gates_;
    lock.unlock();
    for (const Gate* gate : gates) {
        std::ignore = gate->ownBulkhead()->places().admitWaiters();
    }
    for (const auto& attachment : attachments()) {
        attachment->policyChanged();
    }
}

std::shared_ptr<Bulkhead> Resource::lendBulkhead() {
    const std::scoped_lock lock{mutex_};
    if (!std::exchange(rules_.lendsBulkhead, true)) {
        publishRules();
    }
    return mainGate_.ownBulkhead();
}

void Resource::attach(std::weak_ptr<Attachment> attachment) {
    const std::scoped_lock lock{mutex_};
    std::erase_if(attachments_, [](const auto& old) { return old.expired(); });
    attachments_.push_back(std::move(attachment));
}

std::vector<std::shared_ptr<Attachment>> Resource::attachments() {
    std::vector<std::shared_ptr<Attachment>> alive;
    const std::scoped_lock lock{mutex_};
    for (const auto& attachment : attachments_) {
        if (auto locked = attachment.lock()) {
            alive.push_back(std::move(locked));
        }
    }
    return alive;
}

// With every lane held, each attempt is admitted wholly under the old policy or wholly under the new.
void Resource::publishRules() {
    for (Gate* gate : gates_) {
        gate->resizeRing(rules_.policy->ring.size);
    }

    std::vector<std::unique_lock<SpinLock>> held;
    for (Gate* gate : gates_) {
        for (Lane& lane : gate->lanes()) {
            held.emplace_back(lane.lock);
            limit_.settle(lane.permits);
        }
    }
    const TimePoint now = clock().now();
    limit_.configure(rules_.policy->limit, now, runtime_->fleetLimits, name_);
    for (Gate* gate : gates_) {
        gate->adopt(rules_, now);
    }
}

void Resource::sweep(TimePoint now) {
    const std::int64_t second = clock().secondOf(now);
    listedForSweep_.exchange(false);
    std::unique_lock lock{mutex_};
    for (Gate* gate : gates_) {
        if (gate->sweep(now) || rules_.policy->ring.log) {
            needSweep();
        }
    }
    followBlock(now);
    followProbe();
    if (pools_.empty()) {
        startProbe(mainGate_, {}, now);
    }
    for (const auto& [pool, gate] : pools_) {
        startProbe(*gate, pool, now);
    }
    if (rules_.policy->ring.log && std::exchange(loggedSecond_, second) != second) {
        lock.unlock();
        runtime_->events.log(LogLevel::Info,
                             std::format("{}: {}", name_, report(now, second).whole.meter.ring.describe()));
    }
}

Counts Resource::totals(TimePoint now) {
    const std::scoped_lock lock{mutex_};
    Counts sum;
    for (Gate* gate : gates_) {
        sum += gate->totals(now);
    }
    return sum;
}

ResourceReport Resource::report(TimePoint now, std::int64_t firstSecond) {
    std::unique_lock lock{mutex_};
    settlePermits();
    ResourceReport report{.name = name_,
                          .policy = rules_.policy,
                          .degraded = degradedByHand(),
                          .asideFor = asideFor_,
                          .fallback = static_cast<FallbackUse>(fallbackUse_.load()),
                          .limit = limit_.report(now),
                          .route = route_};
    const Pools pools = pools_;
    const std::vector<Gate*> gates = gates_;
    Gate* stable = stableGate_;
    lock.unlock();

    report.whole = stable->report(now, firstSecond);
    const auto notePool = [&](const Gate* gate, const GateReport& part) {
        if (const auto pool = std::ranges::find(pools, gate, &Pools::value_type::second); pool != pools.end()) {
            report.pools[pool->first] = part;
        }
    };
    notePool(stable, report.whole);
    for (Gate* gate : gates) {
        if (gate != stable) {
            const GateReport part = gate->report(now, firstSecond);
            notePool(gate, part);
            report.whole.inFlight += part.inFlight;
            report.whole.meter += part.meter;
            std::ranges::transform(report.whole.wouldReject, part.wouldReject, report.whole.wouldReject.begin(),
                                   std::plus{});
        }
    }
    for (const auto& attachment : attachments()) {
        attachment->addTo(report);
    }
    return report;
}

}  // namespace switchyard::detail
