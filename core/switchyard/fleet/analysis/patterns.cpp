#include <switchyard/fleet/analysis/patterns.h>

#include <switchyard/base/text.h>
#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/analysis/pattern_settings.h>
#include <switchyard/fleet/words.h>

#include <QLocale>

#include <format>

namespace switchyard::fleet {
namespace {

/// `12,345`
template <std::integral Number>
std::string grouped(Number number) {
    return QLocale{QLocale::English}.toString(static_cast<qulonglong>(number)).toStdString();
}

template <class Number>
double shareOf(Number part, Number whole) {
    return whole > 0 ? std::min(static_cast<double>(part) / static_cast<double>(whole), 1.0) : 0;
}

template <class Number>
std::string outOf(Number part, Number whole) {
    return Words::say("{} of {}", grouped(part), grouped(whole));
}

template <class Number>
void addCount(PatternView& view, std::string name, Number count) {
    if (count > 0) {
        view.rows.push_back({std::move(name), grouped(count)});
    }
}

void addRecent(PatternView& view, const ResourceView& resource, Outcome outcome) {
    const std::uint64_t refused = resource.activity.recent.counts[outcome];
    addCount(view, Words::say("Refused in the last {} s", resource.activity.recent.seconds), refused);
    view.condition = refused > 0 ? Condition::Limiting : view.condition;
}

PatternView observingOf(const ResourceView& resource) {
    const Counts& recent = resource.activity.recent.counts;
    PatternView view{Words::say("Observe only"),
                     Words::say("would refuse {} calls", outOf(recent.wouldReject, recent.attempts())),
                     Words::say("In the last {} s. Its policy refuses nothing; the counts below are since the start.",
                                resource.activity.recent.seconds),
                     Condition::Observing, shareOf(recent.wouldReject, recent.attempts())};
    for (const auto& [outcome, name] : {std::pair{Outcome::Degraded, Words::say("By stepping aside")},
                                        {Outcome::ShortCircuited, Words::say("By the breaker")},
                                        {Outcome::RateLimited, Words::say("By the rate limit")},
                                        {Outcome::BulkheadFull, Words::say("By the bulkhead")}}) {
        addCount(view, name, resource.patterns.wouldReject.at(static_cast<std::size_t>(outcome)));
    }
    return view;
}

PatternView stepAsideOf(const ResourceView& resource, const StepAsidePolicy& policy) {
    const int aside = resource.patterns.asideOn;
    return {Words::say("Step aside"),
            aside > 0 ? Words::say("aside on {} of {}", aside, resource.answering) : Words::say("serving"),
            Words::say("While {} is in trouble, and for {} or more after.",
                       joinedBy(policy.resources, Words::say(" or ")), formatDuration(policy.calm)),
            aside > 0 ? Condition::Aside : Condition::Guarded};
}

PatternView breakerOf(const ResourceView& resource, const BreakerPolicy& policy) {
    const Evidence& evidence = resource.patterns.evidence;
    PatternView view{Words::say("Breaker"), Words::say("{} failed", outOf(evidence.faults, evidence.calls)),
                     settingsOf(policy, resource.patterns.recovery), Condition::Guarded,
                     shareOf(evidence.faults, evidence.calls)};
    const auto open = std::ranges::count_if(resource.instances, [](const InstanceView& instance) {
        return instance.condition != Condition::NoData && instance.breaker.state != BreakerState::Closed;
    });
    if (open > 0) {
        view.state = Words::say("not closed on {} of {}", open, resource.answering);
        view.condition = Condition::Open;
        view.fill.reset();
    }
    addCount(view, Words::say("Timed out in its window"), evidence.timeouts);
    addCount(view, Words::say("Slow in its window"), evidence.slow);
    addCount(view, Words::say("Opened again in a row, each time for longer"), resource.patterns.repeats);
    return view;
}

PatternView fleetLimitOf(const ResourceView& resource, const LimitPolicy& policy) {
    const Sample& recent = resource.activity.recent;
    const double admitted = recent.perSecond(recent.counts.attempts() - recent.counts[Outcome::RateLimited]);
    const double allowed =
        static_cast<double>(policy.rate.permits) / std::chrono::duration<double>{policy.rate.per}.count();
    const PatternTotals& totals = resource.patterns;
    PatternView view{Words::say("Shared limit"),
                     totals.withoutLease > 0 ? Words::say("on fixed shares") : Words::say("leased from Redis"),
                     settingsOf(policy), Condition::Guarded, shareOf(admitted, allowed)};
    addRecent(view, resource, Outcome::RateLimited);
    addCount(view, Words::say("Instances that share it"), totals.sharedBy);
    if (totals.withoutLease > 0) {
        view.rows.push_back({Words::say("Without Redis"), outOf(totals.withoutLease, resource.answering)});
    }
    return view;
}

PatternView limitOf(const ResourceView& resource, const LimitPolicy& policy) {
    const std::array titles{Words::say("Sliding window"), Words::say("Fixed window"), Words::say("Token bucket"),
                            Words::say("Leaky bucket")};
    const LimiterStatus& limit = resource.patterns.limit;
    PatternView view{titles.at(static_cast<std::size_t>(policy.algorithm)),
                     policy.algorithm == LimitAlgorithm::LeakyBucket
                         ? Words::say("{} queued", outOf(limit.spent, limit.capacity))
                         : Words::say("{} spent", outOf(limit.spent, limit.capacity)),
                     settingsOf(policy), Condition::Guarded, shareOf(limit.spent, limit.capacity)};
    addRecent(view, resource, Outcome::RateLimited);
    if (limit.blockedFor > Duration::zero()) {
        view.state = Words::say("blocked for {}", roughly(std::chrono::ceil<std::chrono::seconds>(limit.blockedFor)));
        view.condition = Condition::Limiting;
    }
    if (limit.cold.tenths > 0) {
        view.rows.push_back({Words::say("Warming up"), Words::say("{:.0f}% of its rate", 100 - limit.cold.value())});
    }
    if (!policy.per.empty()) {
        const KeysStatus& keys = resource.patterns.keys;
        const std::int64_t room = std::int64_t{policy.maxKeys} * resource.answering;
        view.state = Words::say("{} keys", outOf(keys.tracked, room));
        view.fill = shareOf(keys.tracked, room);
        addCount(view, Words::say("Blocks since the start"), keys.blocks);
        addCount(view, Words::say("Calls that found the table full"), keys.overflowed);
        const std::vector<KeyUsage> heaviest = mergeHeaviest(keys.heaviest);
        view.settings += heaviest.empty() ? "" : Words::say(" Keys below are the heaviest of the last 5 to 10 s.");
        for (const KeyUsage& key : std::span{heaviest}.first(std::min<std::size_t>(heaviest.size(), 5))) {
            view.rows.push_back({key.key.empty() ? Words::say("With no key") : std::format("“{}”", key.key),
                                 (key.calls == 1 ? Words::say("1 call") : Words::say("{} calls", grouped(key.calls))) +
                                     (key.refused > 0 ? Words::say(", {} refused", grouped(key.refused)) : "")});
        }
    }
    return view;
}

PatternView bulkheadOf(const ResourceView& resource, const BulkheadPolicy& policy, const BulkheadStatus& status) {
    const std::array titles{Words::say("Semaphore"), Words::say("Automatic limit"), Words::say("Thread pool")};
    PatternView view{titles.at(static_cast<std::size_t>(status.kind)),
                     Words::say("{} in use", outOf(status.inside, status.limit)), settingsOf(policy),
                     Condition::Guarded, shareOf(status.inside, status.limit)};
    if (status.queue > 0) {
        view.rows.push_back({Words::say("Waiting"), outOf(status.waiting, status.queue)});
    }
    addCount(view, Words::say("Threads started"), status.threads);
    if (status.unloaded > Duration::zero()) {
        view.rows.push_back(
            {Words::say("Latency without load"),
             std::format("{:.1f} ms", std::chrono::duration<double, std::milli>{status.unloaded}.count())});
    }
    addRecent(view, resource, Outcome::BulkheadFull);
    return view;
}

PatternView retryOf(const RetryPolicy& policy, const RetryStatus& status) {
    return {Words::say("Retry budget"), Words::say("{} used", outOf(status.retries, status.budget)),
            Words::say("Up to {} attempts, and retries for {}% of the last 10 s of idempotent calls.", policy.attempts,
                       policy.budget.value()),
            status.retries > 0 && status.retries >= status.budget ? Condition::Limiting : Condition::Guarded,
            shareOf(status.retries, status.budget)};
}

PatternView fallbackOf(const ResourceView& resource) {
    const Counts& recent = resource.activity.recent.counts;
    PatternView view{
        Words::say("Fallback"),
        Words::say("answered {} in the last {} s", grouped(recent.fallbacks), resource.activity.recent.seconds),
        resource.fallback == FallbackUse::Always ? Words::say("Every call has one.")
                                                 : Words::say("Only some calls have one."),
        recent.fallbacks > 0 ? Condition::Degraded : Condition::Guarded};
    addCount(view, Words::say("Since the start"), resource.totals.fallbacks);
    return view;
}

PatternView cacheOf(const ResourceView& resource, const CacheStatus& status) {
    const CachePolicy& policy = resource.policy->cache;
    const auto room = static_cast<std::uint64_t>(policy.maxEntries) * static_cast<std::uint64_t>(resource.answering);
    PatternView view{Words::say("Cache"), Words::say("{} entries", outOf(status.entries, room)),
                     Words::say("Fresh for {}, then stale for {}. Reads since the start:", formatDuration(policy.ttl),
                                formatDuration(policy.staleFor)),
                     Condition::Guarded, shareOf(status.entries, room)};
    addCount(view, Words::say("Hits"), status.hits);
    addCount(view, Words::say("Loaded"), status.loads);
    addCount(view, Words::say("Shared another's load"), status.shared);
    addCount(view, Words::say("Served stale"), status.stale);
    addCount(view, Words::say("Had no value"), status.failed);
    return view;
}

PatternView outboxOf(const ResourceView& resource, const OutboxStatus& status) {
    const OutboxPolicy& policy = resource.policy->outbox;
    const std::int64_t room = std::int64_t{policy.maxMessages} * resource.answering;
    PatternView view{
        Words::say("Outbox"), Words::say("{} messages", outOf(status.messages, room)),
        status.problem.empty()
            ? Words::say("A dead letter after {} attempts; {} senders.", policy.attempts, policy.senders)
            : Words::say("It refuses messages: {}.", status.problem),
        conditionOf(status).value_or(Condition::Guarded),
        std::max(shareOf(status.messages, room), shareOf(status.bytes, policy.maxBytes * resource.answering))};
    if (status.failing) {
        view.settings += Words::say(" The message for “{}” last got: {}.", status.failing->key, status.failing->error);
    }
    if (status.messages > 0) {
        view.rows.push_back({Words::say("Oldest"), roughly(status.oldest)});
    }
    addCount(view, Words::say("Accepted since the start"), status.accepted);
    addCount(view, Words::say("Delivered"), status.delivered);
    addCount(view, Words::say("Refused"), status.refused);
    addCount(view, Words::say("Dead letters"), status.dead);
    return view;
}

}  // namespace

std::optional<Condition> conditionOf(const OutboxStatus& outbox) {
    if (outbox.dead > 0 || !outbox.problem.empty()) {
        return Condition::Stuck;
    }
    return outbox.oldest >= std::chrono::seconds{3} ? std::optional{Condition::Queuing} : std::nullopt;
}

std::vector<PatternView> describePatterns(const ResourceView& resource) {
    const ResourcePolicy& policy = *resource.policy;
    const PatternTotals& live = resource.patterns;
    std::vector<PatternView> views;
    if (!resource.hasData()) {
        return views;
    }
    if (live.outbox) {
        views.push_back(outboxOf(resource, *live.outbox));
    }
    if (live.cache) {
        views.push_back(cacheOf(resource, *live.cache));
    }
    if (policy.observeOnly) {
        views.push_back(observingOf(resource));
    }
    if (policy.stepAside) {
        views.push_back(stepAsideOf(resource, *policy.stepAside));
    }
    if (policy.breaker) {
        views.push_back(breakerOf(resource, *policy.breaker));
    }
    if (policy.limit) {
        views.push_back((policy.hasFleetLimit() ? fleetLimitOf : limitOf)(resource, *policy.limit));
    }
    if (policy.bulkhead && live.bulkhead) {
        views.push_back(bulkheadOf(resource, *policy.bulkhead, *live.bulkhead));
    }
    if (policy.retry) {
        views.push_back(retryOf(*policy.retry, live.retry));
    }
    if (resource.fallback == FallbackUse::Always || resource.fallback == FallbackUse::Sometimes) {
        views.push_back(fallbackOf(resource));
    }
    return views;
}

}  // namespace switchyard::fleet
