#include <switchyard/fleet/analysis/explain.h>

#include <switchyard/fleet/analysis/agent_record.h>

#include <fmt/format.h>

namespace switchyard::fleet {
namespace {

using namespace std::chrono_literals;

std::string fateOfCalls(const ResourceView& resource) {
    if (const auto& outbox = resource.patterns.outbox) {
        return fmt::format("Messages wait in the outbox: {} now.", outbox->messages);
    }
    if (resource.patterns.cache) {
        return "The cache answers where it has a value, stale or not.";
    }
    static constexpr std::array<std::string_view, 4> fates{"Calls are refused.", "Serving the fallback.",
                                                           "Calls fail at once.",
                                                           "Some calls have a fallback; the rest fail at once."};
    return std::string{fates.at(static_cast<std::size_t>(resource.fallback))};
}

std::string explainBreaker(const ResourceView& resource, const InstanceView& instance) {
    const BreakerStatus& breaker = instance.breaker;
    std::string text =
        fmt::format("{} {} ago: {}.", instance.pool.empty() ? "Opened" : "Pool " + instance.pool + " opened",
                    roughly(breaker.age), breaker.tripCause);
    if (instance.pool.empty()) {
        text += fmt::format(" {}", fateOfCalls(resource));
    }
    if (breaker.untilProbe) {
        text +=
            fmt::format(" Next probe in {}.", roughly(std::chrono::ceil<std::chrono::seconds>(*breaker.untilProbe)));
    }
    if (breaker.recovery == Recovery::Manual && !breaker.forced) {
        text += " It stays open until it is reset.";
    }
    return breaker.state == BreakerState::HalfOpen ? text + " Probing now." : text;
}

std::string effectOfDegrading(const ResourceView& resource) {
    return resource.policy->whenDegraded.empty() ? fateOfCalls(resource) : resource.policy->whenDegraded;
}

std::string explainOutbox(const OutboxStatus& outbox) {
    if (!outbox.problem.empty()) {
        return fmt::format("Its outbox refuses messages: {}.", outbox.problem);
    }
    if (outbox.dead > 0) {
        return fmt::format("Dead letters in its outbox: {}. Each holds up its key until it is replayed or discarded.",
                           outbox.dead);
    }
    return fmt::format("Messages wait in its outbox: {} now, the oldest for {}.", outbox.messages,
                       roughly(outbox.oldest));
}

std::string explainDegraded(const ResourceView& resource, const InstanceView& instance, const Snapshot& snapshot) {
    const AgentView& agent = *std::ranges::find(snapshot.agents, instance.url, &AgentView::url);
    std::string text = "Degraded";
    if (const auto keys = degradingOverrides(resource, agent); !keys.empty()) {
        const OverrideKey& key = keys.front();
        const Override& cause = agent.setup->overrides.at(key);
        if (key.kind == OverrideKind::Tier || key.target != resource.key.name) {
            text += fmt::format(" with {}{}", key.kind == OverrideKind::Tier ? "the tier " : "", key.target);
        }
        text += " " + describeOrigin(cause, agent);
    }
    if (resource.degradedOn < resource.answering) {
        text += fmt::format(", on only {} of {} instances", resource.degradedOn, resource.answering);
    }
    return fmt::format("{}. {}", text, effectOfDegrading(resource));
}

std::string explainLimiting(const Counts& recent) {
    std::vector<std::string> parts;
    for (const auto& [outcome, cause] :
         {std::pair{Outcome::RateLimited, "rate limit"}, {Outcome::BulkheadFull, "bulkhead"}}) {
        if (recent[outcome] > 0) {
            parts.push_back(fmt::format("the {} refused {} of {} calls", cause, recent[outcome], recent.attempts()));
        }
    }
    return parts.empty() ? "It has just begun to refuse calls."
                         : fmt::format("In the last {} s, {}.", recentSeconds, fmt::join(parts, " and "));
}

std::string_view describeProtection(const ResourcePolicy& policy) {
    if (policy.observeOnly) {
        return "Its policy only observes.";
    }
    return policy.breaker ? "The breaker is closed." : "It has no breaker.";
}

std::string explainClosed(const InstanceView& instance) {
    const BreakerStatus& breaker = instance.breaker;
    return breaker.cause.empty()
               ? "The breaker is closed, and has not opened since the start."
               : fmt::format("{} {} ago: {}.", instance.pool.empty() ? "Closed" : "Pool " + instance.pool + " closed",
                             roughly(breaker.age), breaker.cause);
}

}  // namespace

std::string roughly(Duration duration) {
    if (duration < 2min) {
        return fmt::format("{} s", duration / 1s);
    }
    return duration < 2h ? fmt::format("{} min", duration / 1min) : fmt::format("{} h", duration / 1h);
}

std::string describeOrigin(const Override& entry, const AgentView& agent) {
    const std::string text =
        fmt::format("by {}: “{}”{}", entry.author, entry.reason, entry.memoryOnly ? ", in memory only" : "");
    return entry.expiresAt
               ? fmt::format("{}, for {} more", text, roughly(std::max<Duration>(*entry.expiresAt - agent.time, 0s)))
               : text;
}

std::vector<OverrideKey> degradingOverrides(const ResourceView& resource, const AgentView& agent) {
    std::vector<OverrideKey> keys;
    for (const auto& [key, entry] : agent.setup->overrides) {
        if ((key.kind == OverrideKind::Degrade && isWithin(resource.key.name, key.target)) ||
            (key.kind == OverrideKind::Tier && key.target == nameOf(resource.policy->tier))) {
            keys.push_back(key);
        }
    }
    return keys;
}

std::string explain(const ResourceView& resource, const Snapshot& snapshot) {
    if (!resource.hasData()) {
        return fmt::format("No data. {}.", resource.problem);
    }
    const InstanceView& instance = *std::ranges::max_element(resource.instances, {}, [&](const InstanceView& each) {
        return std::pair{each.condition == resource.condition, newsworthiness(each.breaker)};
    });
    const Counts& recent = resource.activity.recent.counts;
    switch (resource.condition) {
    case Condition::Open:
    case Condition::HalfOpen:
        return explainBreaker(resource, instance);
    case Condition::Degraded:
        return explainDegraded(resource, instance, snapshot);
    case Condition::Failing:
        return fmt::format("In the last {} s, {} calls failed and {} timed out. {}", recentSeconds,
                           recent[Outcome::Failed], recent[Outcome::TimedOut], describeProtection(*resource.policy));
    case Condition::Stuck:
    case Condition::Queuing:
        return explainOutbox(resource.patterns.outbox.value_or(OutboxStatus{}));
    case Condition::Aside:
        return fmt::format("Stepped aside for {} on {} of {} instances. {} It comes back by itself.",
                           resource.patterns.asideFor, resource.patterns.asideOn, resource.answering,
                           effectOfDegrading(resource));
    case Condition::Limiting:
        if (const Duration left = resource.patterns.limit.blockedFor; left > 0s) {
            return fmt::format("Blocked for {} more, because calls overran its limit. {}",
                               roughly(std::chrono::ceil<std::chrono::seconds>(left)), fateOfCalls(resource));
        }
        return explainLimiting(recent);
    case Condition::Observing:
        return fmt::format("Its policy only observes. In the last {} s it would have refused {} of {} calls.",
                           recentSeconds, recent.wouldReject, recent.attempts());
    case Condition::Closed:
        return explainClosed(instance);
    case Condition::Guarded:
        return "Within its limits. It has no breaker.";
    default:
        return "It has no policy: calls are counted and can be degraded, but nothing protects them.";
    }
}

}  // namespace switchyard::fleet
