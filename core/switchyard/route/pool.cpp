#include <switchyard/route/pool.h>

#include <format>

// Who is in a pool, and in what state. Choosing among them is in pool_choice.cpp.

namespace switchyard::detail {

Machine::Machine(std::string endpoint, std::string ip, std::uint32_t seed)
    : url{std::move(endpoint)},
      address{std::move(ip)},
      breaker{std::nullopt,
              [this](BreakerState state, const std::string& cause) {
                  tripCause = state == BreakerState::Open ? cause : tripCause;
                  tripped = state != BreakerState::Closed;
                  probing = false;
              },
              seed} {}

std::shared_ptr<const PoolPolicy> Pool::policy() const {
    const std::scoped_lock lock{lock_};
    return policy_;
}

std::vector<std::shared_ptr<Machine>> Pool::machines() const {
    const std::scoped_lock lock{lock_};
    return machines_;
}

void Pool::configure(const PoolPolicy& policy) {
    const std::scoped_lock lock{lock_};
    if (policy_ && *policy_ == policy && !retired_) {
        return;
    }
    retired_ = false;
    policy_ = std::make_shared<const PoolPolicy>(policy);
    std::erase_if(addresses_, [&](const auto& entry) {
        return !policy.resolveEvery || std::ranges::count(policy.endpoints, entry.first) == 0;
    });
    rebuild();
}

void Pool::retire() {
    const std::scoped_lock lock{lock_};
    for (const auto& machine : machines_) {
        announce(*machine, false, "its pool was removed");
    }
    retired_ = true;
}

void Pool::setAddresses(const std::string& url, std::vector<std::string> addresses) {
    std::ranges::sort(addresses);
    addresses.erase(std::ranges::unique(addresses).begin(), addresses.end());
    const std::scoped_lock lock{lock_};
    if (policy_->resolveEvery && std::exchange(addresses_[url], addresses) != addresses) {
        rebuild();
    }
}

void Pool::rebuild() {
    const TimePoint now = runtime_->clock->now();
    std::map<std::pair<std::string, std::string>, std::shared_ptr<Machine>> old;
    for (const auto& machine : std::exchange(machines_, {})) {
        old[{machine->url, machine->address}] = machine;
    }
    const bool first = old.empty();
    const std::optional<EjectionPolicy>& eject = policy_->eject;
    const auto breaker = eject ? std::optional{eject->breaker} : std::nullopt;
    for (const std::string& url : policy_->endpoints) {
        // The machines behind a name that has been in use are not new.
        const bool fresh = !first && !old.contains({url, ""});
        const auto resolved = addresses_.find(url);
        static const std::vector<std::string> unresolved{""};
        for (const std::string& address : resolved == addresses_.end() ? unresolved : resolved->second) {
            auto known = old.extract({url, address});
            Machine& machine = *machines_.emplace_back(
                known ? known.mapped()
                      : std::make_shared<Machine>(url, address,
                                                  static_cast<std::uint32_t>(runtime_->random.upTo(UINT32_MAX))));
            const bool wasDraining = std::exchange(machine.draining, policy_->draining.contains(url));
            machine.warmFrom = (!known && fresh) || (wasDraining && !machine.draining) ? now : machine.warmFrom;
            machine.passing = machine.passing || !policy_->health;
            machine.breaker.configure(breaker, std::nullopt, now);
        }
    }
    for (const auto& [key, machine] : old) {
        announce(*machine, false, "it has left the pool");
    }
    turn_ = 0;
    settle(now);
}

void Pool::noteCheck(Machine& machine, const std::string& cause) {
    const std::scoped_lock lock{lock_};
    const std::optional<HealthPolicy>& health = policy_->health;
    if (!health) {
        return;
    }
    machine.checkCause = cause.empty() ? machine.checkCause : cause;
    machine.contrary = cause.empty() == machine.passing ? 0 : machine.contrary + 1;
    if (machine.contrary >= (machine.passing ? health->fails : health->passes)) {
        const TimePoint now = runtime_->clock->now();
        machine.contrary = 0;
        machine.passing = !machine.passing;
        if (machine.passing) {
            // It has been away and is back, so what its breaker saw is out of date.
            machine.breaker.reset(now);
            machine.warmFrom = now;
        }
        settle(now);
    }
}

void Pool::settle(TimePoint now) {
    const auto counted = std::ranges::count_if(machines_, [](const auto& machine) { return !machine->draining; });
    const std::optional<EjectionPolicy>& eject = policy_->eject;
    auto room = eject ? counted * eject->atMost.tenths / Percent::whole : 0;
    // Those that are out already keep their place.
    for (const bool wasOut : {true, false}) {
        for (const auto& machine : machines_) {
            if (machine->ejected == wasOut) {
                machine->ejected = machine->tripped && !machine->draining && room > 0;
                room -= machine->ejected ? 1 : 0;
                machine->warmFrom = wasOut && !machine->ejected ? now : machine->warmFrom;
            }
        }
    }
    for (const auto& machine : machines_) {
        if (machine->draining) {
            announce(*machine, false, "it is drained");
        } else if (!machine->passing) {
            announce(*machine, true, "it fails its health checks: " + machine->checkCause);
        } else {
            announce(*machine, machine->ejected, machine->ejected ? "ejected: " + machine->tripCause : "it is back");
        }
    }
    anyInUse_ = std::ranges::any_of(machines_, &Machine::isInUse);
}

void Pool::announce(Machine& machine, bool down, const std::string& message) {
    if (!retired_ && std::exchange(machine.announcedDown, down) != down) {
        runtime_->events.append({.kind = EventKind::Endpoint,
                                 .subject = route_,
                                 .pool = name_,
                                 .state = down ? "down" : "up",
                                 .message = std::format("{}: {}", machine.label(), message),
                                 .topic = machine.label()});
    }
}

std::set<std::string> Pool::healthyEndpoints() const {
    const std::scoped_lock lock{lock_};
    std::set<std::string> urls;
    for (const auto& machine : machines_) {
        // With no calls a breaker cannot close, so what it saw counts only until a probe is due.
        if (machine->passing && (!machine->tripped || !machine->breaker.isOpen(*runtime_->clock))) {
            urls.insert(machine->url);
        }
    }
    return urls;
}

EndpointState Pool::stateOf(const Machine& machine, TimePoint now) const {
    if (machine.draining) {
        return EndpointState::Draining;
    }
    if (!machine.passing) {
        return EndpointState::Unhealthy;
    }
    if (machine.tripped) {
        return machine.ejected ? EndpointState::Ejected : EndpointState::Failing;
    }
    return isWarming(machine, now) ? EndpointState::Warming : EndpointState::Healthy;
}

void Pool::report(std::vector<EndpointReport>& into, TimePoint now) {
    for (const auto& machine : machines()) {
        EndpointReport& report = into.emplace_back(route_, name_, machine->url, machine->address);
        const std::scoped_lock lock{lock_};
        report.state = stateOf(*machine, now);
        if (!machine->passing || machine->tripped) {
            report.cause = machine->passing ? machine->tripCause : machine->checkCause;
        }
        report.inFlight = machine->inFlight;
        report.usage = machine->meter.read(runtime_->clock->secondOf(now));
    }
}

}  // namespace switchyard::detail
