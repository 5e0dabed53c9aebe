#include <switchyard/fleet/analysis/patterns.h>

#include <switchyard/base/text.h>
#include <switchyard/fleet/analysis/explain.h>
#include <switchyard/fleet/analysis/pattern_settings.h>

#include <fmt/format.h>

namespace switchyard::fleet {
namespace {

/// `12,345`
template <std::integral Number>
std::string grouped(Number number) {
    return fmt::format("{}", fmt::group_digits(static_cast<std::uint64_t>(number)));
}

template <class Number>
double shareOf(Number part, Number whole) {
    return whole > 0 ? std::min(static_cast<double>(part) / static_cast<double>(whole), 1.0) : 0;
}

template <class Number>
std::string outOf(Number part, Number whole, std::string_view what) {
    return fmt::format("{} of {} {}", grouped(part), grouped(whole), what);
}

template <class Number>
void addCount(PatternView& view, std::string name, Number count) {
    if (count > 0) {
        view.rows.push_back({std::move(name), grouped(count)});
    }
}

void addRecent(PatternView& view, const ResourceView& resource, Outcome outcome) {
    const std::uint64_t refused = resource.activity.recent.counts[outcome];
    addCount(view, fmt::format("Refused in the last {} s", recentSeconds), refused);
    view.condition = refused > 0 ? Condition::Limiting : view.condition;
}

PatternView observingOf(const ResourceView& resource) {
    const Counts& recent = resource.activity.recent.counts;
    PatternView view{"Observe only", "would refuse " + outOf(recent.wouldReject, recent.attempts(), "calls"),
                     fmt::format("In the last {} s. Its policy refuses nothing; the counts below are since the start.",
                                 recentSeconds),
                     Condition::Observing, shareOf(recent.wouldReject, recent.attempts())};
    for (const auto& [outcome, name] : {std::pair{Outcome::Degraded, "By stepping aside"},
                                        {Outcome::ShortCircuited, "By the breaker"},
                                        {Outcome::RateLimited, "By the rate limit"},
                                        {Outcome::BulkheadFull, "By the bulkhead"}}) {
        addCount(view, name, resource.patterns.wouldReject.at(static_cast<std::size_t>(outcome)));
    }
    return view;
}

PatternView stepAsideOf(const ResourceView& resource, const StepAsidePolicy& policy) {
    const int aside = resource.patterns.asideOn;
    return {"Step aside", aside > 0 ? fmt::format("aside on {} of {}", aside, resource.answering) : "serving",
            fmt::format("While {} is in trouble, and for {} or more after.", fmt::join(policy.resources, " or "),
                        formatDuration(policy.calm)),
            aside > 0 ? Condition::Aside : Condition::Guarded};
}

PatternView breakerOf(const ResourceView& resource, const BreakerPolicy& policy) {
    const Evidence& evidence = resource.patterns.evidence;
    PatternView view{"Breaker", outOf(evidence.faults, evidence.calls, "failed"),
                     settingsOf(policy, resource.patterns.recovery), Condition::Guarded,
                     shareOf(evidence.faults, evidence.calls)};
    const auto open = std::ranges::count_if(resource.instances, [](const InstanceView& instance) {
        return instance.condition != Condition::NoData && instance.breaker.state != BreakerState::Closed;
    });
    if (open > 0) {
        view.state = fmt::format("not closed on {} of {}", open, resource.answering);
        view.condition = Condition::Open;
        view.fill.reset();
    }
    addCount(view, "Timed out in its window", evidence.timeouts);
    addCount(view, "Slow in its window", evidence.slow);
    addCount(view, "Opened again in a row, each time for longer", resource.patterns.repeats);
    return view;
}

PatternView limitOf(const ResourceView& resource, const LimitPolicy& policy) {
    static constexpr std::array<std::string_view, 4> titles{"Sliding window", "Fixed window", "Token bucket",
                                                            "Leaky bucket"};
    const LimiterStatus& limit = resource.patterns.limit;
    PatternView view{
        std::string{titles.at(static_cast<std::size_t>(policy.algorithm))},
        outOf(limit.spent, limit.capacity, policy.algorithm == LimitAlgorithm::LeakyBucket ? "queued" : "spent"),
        settingsOf(policy), Condition::Guarded, shareOf(limit.spent, limit.capacity)};
    addRecent(view, resource, Outcome::RateLimited);
    if (limit.blockedFor > Duration::zero()) {
        view.state = "blocked for " + roughly(std::chrono::ceil<std::chrono::seconds>(limit.blockedFor));
        view.condition = Condition::Limiting;
    }
    if (limit.cold.tenths > 0) {
        view.rows.push_back({"Warming up", fmt::format("{:.0f}% of its rate", 100 - limit.cold.value())});
    }
    if (!policy.per.empty()) {
        const KeysStatus& keys = resource.patterns.keys;
        const std::int64_t room = std::int64_t{policy.maxKeys} * resource.answering;
        view.state = outOf(keys.tracked, room, "keys");
        view.fill = shareOf(keys.tracked, room);
        addCount(view, "Blocks since the start", keys.blocks);
        addCount(view, "Calls that found the table full", keys.overflowed);
        const std::vector<KeyUsage> heaviest = mergeHeaviest(keys.heaviest);
        view.settings += heaviest.empty() ? "" : " Keys below are the heaviest of the last 5 to 10 s.";
        for (const KeyUsage& key : std::span{heaviest}.first(std::min<std::size_t>(heaviest.size(), 5))) {
            view.rows.push_back({key.key.empty() ? "With no key" : fmt::format("“{}”", key.key),
                                 fmt::format("{} {}{}", grouped(key.calls), key.calls == 1 ? "call" : "calls",
                                             key.refused > 0 ? ", " + grouped(key.refused) + " refused" : "")});
        }
    }
    return view;
}

PatternView bulkheadOf(const ResourceView& resource, const BulkheadPolicy& policy, const BulkheadStatus& status) {
    static constexpr std::array<std::string_view, 3> titles{"Semaphore", "Automatic limit", "Thread pool"};
    PatternView view{std::string{titles.at(static_cast<std::size_t>(status.kind))},
                     outOf(status.inside, status.limit, "in use"), settingsOf(policy), Condition::Guarded,
                     shareOf(status.inside, status.limit)};
    if (status.queue > 0) {
        view.rows.push_back({"Waiting", fmt::format("{} of {}", grouped(status.waiting), grouped(status.queue))});
    }
    addCount(view, "Threads started", status.threads);
    if (status.unloaded > Duration::zero()) {
        view.rows.push_back(
            {"Latency without load",
             fmt::format("{:.1f} ms", std::chrono::duration<double, std::milli>{status.unloaded}.count())});
    }
    addRecent(view, resource, Outcome::BulkheadFull);
    return view;
}

PatternView retryOf(const RetryPolicy& policy, const RetryStatus& status) {
    return {"Retry budget", outOf(status.retries, status.budget, "used"),
            fmt::format("Up to {} attempts, and retries for {}% of the last 10 s of idempotent calls.", policy.attempts,
                        policy.budget.value()),
            status.retries > 0 && status.retries >= status.budget ? Condition::Limiting : Condition::Guarded,
            shareOf(status.retries, status.budget)};
}

PatternView fallbackOf(const ResourceView& resource) {
    const Counts& recent = resource.activity.recent.counts;
    PatternView view{"Fallback", fmt::format("answered {} in the last {} s", grouped(recent.fallbacks), recentSeconds),
                     resource.fallback == FallbackUse::Always ? "Every call has one." : "Only some calls have one.",
                     recent.fallbacks > 0 ? Condition::Degraded : Condition::Guarded};
    addCount(view, "Since the start", resource.totals.fallbacks);
    return view;
}

PatternView cacheOf(const ResourceView& resource, const CacheStatus& status) {
    const CachePolicy& policy = resource.policy->cache;
    const auto room = static_cast<std::uint64_t>(policy.maxEntries) * static_cast<std::uint64_t>(resource.answering);
    PatternView view{"Cache", outOf(status.entries, room, "entries"),
                     fmt::format("Fresh for {}, then stale for {}. Reads since the start:", formatDuration(policy.ttl),
                                 formatDuration(policy.staleFor)),
                     Condition::Guarded, shareOf(status.entries, room)};
    addCount(view, "Hits", status.hits);
    addCount(view, "Loaded", status.loads);
    addCount(view, "Shared another's load", status.shared);
    addCount(view, "Served stale", status.stale);
    addCount(view, "Had no value", status.failed);
    return view;
}

PatternView outboxOf(const ResourceView& resource, const OutboxStatus& status) {
    const OutboxPolicy& policy = resource.policy->outbox;
    const std::int64_t room = std::int64_t{policy.maxMessages} * resource.answering;
    PatternView view{
        "Outbox", outOf(status.messages, room, "messages"),
        status.problem.empty()
            ? fmt::format("A dead letter after {} attempts; {} senders.", policy.attempts, policy.senders)
            : fmt::format("It refuses messages: {}.", status.problem),
        conditionOf(status).value_or(Condition::Guarded),
        std::max(shareOf(status.messages, room), shareOf(status.bytes, policy.maxBytes * resource.answering))};
    if (status.failing) {
        view.settings += fmt::format(" The message for “{}” last got: {}.", status.failing->key, status.failing->error);
    }
    if (status.messages > 0) {
        view.rows.push_back({"Oldest", roughly(status.oldest)});
    }
    addCount(view, "Accepted since the start", status.accepted);
    addCount(view, "Delivered", status.delivered);
    addCount(view, "Refused", status.refused);
    addCount(view, "Dead letters", status.dead);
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
        views.push_back(limitOf(resource, *policy.limit));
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
