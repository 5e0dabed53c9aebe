#include <switchyard/fleet/analysis/explain.h>

#include <switchyard/fleet/analysis/agent_record.h>

#include <switchyard/fleet/words.h>

#include <switchyard/base/text.h>
#include <switchyard/protocol/resolve.h>

namespace switchyard::fleet {
namespace {

using namespace std::chrono_literals;

std::string fateOfCalls(const ResourceView& resource) {
    if (const auto& outbox = resource.patterns.outbox) {
        return Words::say("Messages wait in the outbox: {} now.", outbox->messages) +
               (outbox->dead > 0 ? Words::say(" Of those, dead letters: {}.", outbox->dead) : "");
    }
    if (resource.patterns.cache) {
        return Words::say("The cache answers where it has a value, stale or not.");
    }
    const std::array fates{Words::say("Calls are refused."), Words::say("Serving the fallback."),
                           Words::say("Calls fail at once."),
                           Words::say("Some calls have a fallback; the rest fail at once.")};
    return fates.at(static_cast<std::size_t>(resource.fallback));
}

std::string explainBreaker(const ResourceView& resource, const InstanceView& instance) {
    const BreakerStatus& breaker = instance.breaker;
    std::string text = instance.pool.empty() ? Words::say("Opened {} ago: {}.", roughly(breaker.age), breaker.tripCause)
                                             : Words::say("Pool {} opened {} ago: {}.", instance.pool,
                                                          roughly(breaker.age), breaker.tripCause);
    if (instance.pool.empty()) {
        text += std::format(" {}", fateOfCalls(resource));
    }
    if (breaker.untilProbe) {
        text += Words::say(" Next probe in {}.", roughly(std::chrono::ceil<std::chrono::seconds>(*breaker.untilProbe)));
    }
    if (breaker.recovery == Recovery::Manual && !breaker.forced) {
        text += Words::say(" It stays open until it is reset.");
    }
    return breaker.state == BreakerState::HalfOpen ? text + Words::say(" Probing now.") : text;
}

std::string effectOfDegrading(const ResourceView& resource) {
    return resource.policy->whenDegraded.empty() ? fateOfCalls(resource) : resource.policy->whenDegraded;
}

std::string explainOutbox(const OutboxStatus& outbox) {
    if (!outbox.problem.empty()) {
        return Words::say("Its outbox refuses messages: {}.", outbox.problem);
    }
    if (outbox.dead > 0) {
        return Words::say("Dead letters in its outbox: {}. Each holds up its key until it is replayed or discarded.",
                          outbox.dead);
    }
    return Words::say("Messages wait in its outbox: {} now, the oldest for {}.", outbox.messages,
                      roughly(outbox.oldest));
}

std::string explainDegraded(const ResourceView& resource, const InstanceView& instance, const Snapshot& snapshot) {
    const AgentView& agent = *std::ranges::find(snapshot.agents, instance.url, &AgentView::url);
    std::string text = wordFor(Condition::Degraded);
    if (const auto keys = degradingOverrides(resource, agent); !keys.empty()) {
        const OverrideKey& key = keys.front();
        const std::string origin = describeOrigin(agent.setup->overrides.at(key), agent);
        text = key.kind == OverrideKind::Tier || key.target != resource.key.name
                   ? Words::say("Degraded with {} {}", describeCover(key), origin)
                   : Words::say("Degraded {}", origin);
    }
    if (resource.degradedOn < resource.answering) {
        text += Words::say(", on only {} of {} instances", resource.degradedOn, resource.answering);
    }
    return Words::say("{}. {}", text, effectOfDegrading(resource));
}

std::string explainLimiting(const Sample& sample) {
    const Counts& recent = sample.counts;
    std::vector<std::string> parts;
    for (const auto& [outcome, cause] :
         {std::pair{Outcome::RateLimited, Words::say("rate limit")}, {Outcome::BulkheadFull, Words::say("bulkhead")}}) {
        if (recent[outcome] > 0) {
            parts.push_back(Words::say("the {} refused {} of {} calls", cause, recent[outcome], recent.attempts()));
        }
    }
    return parts.empty() ? Words::say("It has just begun to refuse calls.")
                         : Words::say("In the last {} s, {}.", sample.seconds, joinedBy(parts, Words::say(" and ")));
}

std::string describeProtection(const ResourcePolicy& policy) {
    if (policy.observeOnly) {
        return Words::say("Its policy only observes.");
    }
    return policy.breaker ? Words::say("The breaker is closed.") : Words::say("It has no breaker.");
}

std::string explainClosed(const InstanceView& instance) {
    const BreakerStatus& breaker = instance.breaker;
    if (breaker.cause.empty()) {
        return Words::say("The breaker is closed, and has not opened since the start.");
    }
    return instance.pool.empty()
               ? Words::say("Closed {} ago: {}.", roughly(breaker.age), breaker.cause)
               : Words::say("Pool {} closed {} ago: {}.", instance.pool, roughly(breaker.age), breaker.cause);
}

}  // namespace

std::string roughly(Duration duration) {
    if (duration < 2min) {
        return Words::say("{} s", duration / 1s);
    }
    return duration < 2h ? Words::say("{} min", duration / 1min) : Words::say("{} h", duration / 1h);
}

std::string describeSetting(const OverrideKey& key, const std::string& value) {
    if (value == exemptValue) {
        return Words::say("exempt from the service's");
    }
    if (key.kind == OverrideKind::Degrade || key.kind == OverrideKind::Tier) {
        return Words::say("degraded");
    }
    return key.kind == OverrideKind::Drain ? Words::say("draining") : valueInWords(value);
}

bool degrades(const OverrideKey& key, const ResourceView& resource) {
    return resource.policy->degradable &&
           ((key.kind == OverrideKind::Tier && key.target == nameOf(resource.policy->tier)) ||
            (key.kind == OverrideKind::Degrade && isWithin(resource.key.name, key.target)));
}

std::string describeCover(const OverrideKey& key) {
    return key.kind == OverrideKind::Tier ? Words::say("the tier {}", key.target) : key.target;
}

std::string describeBreaker(const BreakerStatus& breaker) {
    const std::array states{Words::say("closed"), Words::say("open"), Words::say("half-open")};
    const std::string& state = states.at(static_cast<std::size_t>(breaker.state));
    return breaker.forced ? Words::say("forced {}", state) : state;
}

std::string wordFor(Condition condition) {
    static constexpr std::array words{
        QT_TRANSLATE_NOOP("Condition", "No data"),   QT_TRANSLATE_NOOP("Condition", "Unprotected"),
        QT_TRANSLATE_NOOP("Condition", "Observing"), QT_TRANSLATE_NOOP("Condition", "Guarded"),
        QT_TRANSLATE_NOOP("Condition", "Closed"),    QT_TRANSLATE_NOOP("Condition", "Limiting"),
        QT_TRANSLATE_NOOP("Condition", "Queuing"),   QT_TRANSLATE_NOOP("Condition", "Aside"),
        QT_TRANSLATE_NOOP("Condition", "Degraded"),  QT_TRANSLATE_NOOP("Condition", "Failing"),
        QT_TRANSLATE_NOOP("Condition", "Stuck"),     QT_TRANSLATE_NOOP("Condition", "Half-open"),
        QT_TRANSLATE_NOOP("Condition", "Open")};
    return QCoreApplication::translate("Condition", words.at(static_cast<std::size_t>(condition))).toStdString();
}

std::string describeOrigin(const Override& entry, const AgentView& agent) {
    const std::string text =
        Words::say("by {}: “{}”{}", entry.author, entry.reason, entry.memoryOnly ? Words::say(", in memory only") : "");
    return entry.expiresAt
               ? Words::say("{}, for {} more", text, roughly(std::max<Duration>(*entry.expiresAt - agent.time, 0s)))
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
        return Words::say("No data. {}.", resource.problem);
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
        return Words::say("In the last {} s, {} calls failed and {} timed out. {}", resource.activity.recent.seconds,
                          recent[Outcome::Failed], recent[Outcome::TimedOut], describeProtection(*resource.policy));
    case Condition::Stuck:
    case Condition::Queuing:
        return explainOutbox(resource.patterns.outbox.value_or(OutboxStatus{}));
    case Condition::Aside:
        return Words::say("Stepped aside for {} on {} of {} instances. {} It comes back by itself.",
                          resource.patterns.asideFor, resource.patterns.asideOn, resource.answering,
                          effectOfDegrading(resource));
    case Condition::Limiting:
        if (const Duration left = resource.patterns.limit.blockedFor; left > 0s) {
            return Words::say("Blocked for {} more, because calls overran its limit. {}",
                              roughly(std::chrono::ceil<std::chrono::seconds>(left)), fateOfCalls(resource));
        }
        return explainLimiting(resource.activity.recent);
    case Condition::Observing:
        return Words::say("Its policy only observes. In the last {} s it would have refused {} of {} calls.",
                          resource.activity.recent.seconds, recent.wouldReject, recent.attempts());
    case Condition::Closed:
        return explainClosed(instance);
    case Condition::Guarded:
        return Words::say("Within its limits. It has no breaker.");
    default:
        return Words::say("It has no policy: calls are counted and can be degraded, but nothing protects them.");
    }
}

}  // namespace switchyard::fleet
