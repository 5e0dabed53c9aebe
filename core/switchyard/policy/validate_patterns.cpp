#include <switchyard/base/text.h>
#include <switchyard/policy/require.h>

#include <format>

namespace switchyard {

using namespace std::chrono_literals;
using namespace checks;

namespace {

constexpr std::int64_t mostPermits = 1'000'000'000'000;
constexpr int mostCalls = 1'000'000'000;
constexpr int mostPlaces = 1'000'000;

/// For a key that means nothing without another.
void requireFit(bool fits, Place at, std::string_view need) {
    if (!fits) {
        at.refuse(std::format("{}; if {} is inherited, set it to off", need, at.key));
    }
}

void validateKeys(const LimitPolicy& limit, const KeyPath& at) {
    if (!limit.per.empty()) {
        requireName(limit.per, {at, "per"});
    }
    requireBetween(limit.maxKeys, 1, 1'000'000, {at, "max_keys"});
    if (limit.blockFor != 0s) {
        requireBetween(limit.blockFor, 100ms, 24h * 31, {at, "block_for"});
    }
}

void validateFleetLimit(const LimitPolicy& limit, const KeyPath& at) {
    require(limit.algorithm == LimitAlgorithm::SlidingWindow || limit.algorithm == LimitAlgorithm::TokenBucket,
            {at, "algorithm"}, "with scope: fleet, leave it out, or choose token_bucket to set a burst");
    for (const auto& [isSet, key] : {std::pair{limit.maxWait != 0s, "max_wait"},
                                     {limit.warmUp != 0s, "warm_up"},
                                     {limit.slices != LimitPolicy::usualSlices, "slices"},
                                     {limit.smooth, "smooth"},
                                     {!limit.per.empty(), "per"},
                                     {limit.blockFor != 0s, "block_for"}}) {
        requireFit(!isSet, {at, key}, "needs scope: instance");
    }
}

void validateTriggers(const BreakerPolicy& breaker, const KeyPath& at) {
    for (const auto& [rate, key] :
         {std::pair{breaker.failureRate, "failure_rate"}, {breaker.slowCallRate, "slow_call_rate"}}) {
        requireShare(rate.value_or(Percent{100}), Percent{0.1}, {at, key});
    }
    requireBetween(breaker.consecutiveFailures.value_or(1), 1, mostCalls, {at, "consecutive_failures"});
    for (const auto& [count, key] :
         {std::pair{breaker.failureCount, "failure_count"}, {breaker.timeoutCount, "timeout_count"}}) {
        requireBetween(count.value_or(1), 1, breaker.windowCalls.value_or(mostCalls), {at, key});
    }
    requireBetween(breaker.slowCall.value_or(1s), 1us, 24h, {at, "slow_call"});
    requireFit(breaker.slowCall || !breaker.slowCallRate || breaker.slowCallRate == BreakerPolicy{}.slowCallRate,
               {at, "slow_call_rate"}, "needs slow_call, the time from which a call is slow, as in slow_call: 500ms");
    require(!breaker.hardFaults.causes.contains(Cause::Unknown), {at, "hard_faults"},
            "expected refused, dns or a status such as 503");
    for (const int status : breaker.hardFaults.statuses) {
        requireBetween(status, 1, 999, {at, "hard_faults"});
    }
}

const ResourcePolicy& requireListed(const std::string& name, const Policies& policies, Place at) {
    const auto found = policies.resources.find(name);
    if (found == policies.resources.end()) {
        at.refuse(
            std::format("the config lists no resource \"{}\"; {}", name, suggest(name, keysOf(policies.resources))));
    }
    return found->second;
}

}  // namespace

void validate(const LimitPolicy& limit, const KeyPath& at) {
    requireBetween(limit.rate.permits, 0, mostPermits, {at, "rate"});
    requireBetween(limit.rate.per, 1ms, 24h * 31, {at, "rate"});
    requireBetween(limit.burst.value_or(1), 1, mostPermits, {at, "burst"});
    requireBetween(limit.maxWait, 0s, 1h, {at, "max_wait"});
    requireBetween(limit.warmUp, 0s, 24h, {at, "warm_up"});
    requireBetween(limit.queue.value_or(0), 0, mostPermits, {at, "queue"});
    requireBetween(limit.slices, 1, 1000, {at, "slices"});
    validateKeys(limit, at);
    if (limit.scope == LimitScope::Fleet) {
        validateFleetLimit(limit, at);
    }

    const bool token = limit.algorithm == LimitAlgorithm::TokenBucket;
    const bool leaky = limit.algorithm == LimitAlgorithm::LeakyBucket;
    const bool sliding = limit.algorithm == LimitAlgorithm::SlidingWindow;
    requireFit(token || !limit.burst, {at, "burst"}, "needs algorithm: token_bucket");
    requireFit(token || limit.warmUp == 0s, {at, "warm_up"}, "needs algorithm: token_bucket");
    requireFit(token || leaky || limit.maxWait == 0s, {at, "max_wait"},
               "needs algorithm: token_bucket or leaky_bucket");
    requireFit(leaky || !limit.queue, {at, "queue"}, "needs algorithm: leaky_bucket");
    requireFit(sliding || limit.slices == LimitPolicy::usualSlices, {at, "slices"}, "needs algorithm: sliding_window");
    requireFit(sliding || !limit.smooth, {at, "smooth"}, "needs algorithm: sliding_window");
}

void validate(const BreakerPolicy& breaker, const KeyPath& at) {
    requireBetween(breaker.window, 10ms, 24h, {at, "window"});
    requireBetween(breaker.windowCalls.value_or(1), 1, 100'000, {at, "window"});
    requireBetween(breaker.minCalls, 1, mostCalls, {at, "min_calls"});
    validateTriggers(breaker, at);
    requireBetween(breaker.openFor, 1ms, 24h, {at, "open_for"});
    requireBetween(breaker.maxOpenFor, 1ms, 24h, {at, "max_open_for"});
    requireShare(breaker.jitter, Percent{0}, {at, "jitter"});
    requireBetween(breaker.probes, 1, 10'000, {at, "probes"});
    requireBetween(breaker.probeTimeout, 1ms, 24h, {at, "probe_timeout"});
}

void validate(const BulkheadPolicy& bulkhead, const KeyPath& at) {
    if (!bulkhead.shared.empty()) {
        validateResourceName(bulkhead.shared, at / "shared");
        require(
            bulkhead == BulkheadPolicy{.shared = bulkhead.shared}, {at, "shared"},
            "takes every setting from that resource, so it cannot have others beside it; set inherited ones to off");
    }
    const bool threads = bulkhead.kind == BulkheadKind::Threads;
    const bool automatic = bulkhead.kind == BulkheadKind::Auto;
    const BulkheadPolicy usual;
    requireBetween(bulkhead.concurrency, 1, threads ? maxThreads : mostPlaces,
                   {at, threads ? "threads" : "concurrency"});
    requireBetween(bulkhead.maxWait, 0s, 1h, {at, "max_wait"});
    requireBetween(bulkhead.queue, 0, mostPlaces, {at, "queue"});
    requireBetween(bulkhead.minConcurrency, 1, mostPlaces, {at, "min_concurrency"});
    requireBetween(bulkhead.maxConcurrency, bulkhead.minConcurrency, mostPlaces, {at, "max_concurrency"});
    require(!automatic || bulkhead.maxWait == 0s, {at, "max_wait"},
            "an automatic limit sheds calls, and lets none wait");
    requireFit(threads || bulkhead.maxWait > 0s || bulkhead.queue == usual.queue || bulkhead.queue == 0, {at, "queue"},
               "needs threads, or max_wait");
    requireFit(automatic || bulkhead.minConcurrency == usual.minConcurrency, {at, "min_concurrency"},
               "needs concurrency: auto");
    requireFit(automatic || bulkhead.maxConcurrency == usual.maxConcurrency, {at, "max_concurrency"},
               "needs concurrency: auto");
}

void validate(const RetryPolicy& retry, const KeyPath& at) {
    requireBetween(retry.attempts, 1, 100'000, {at, "attempts"});
    requireShare(retry.budget, Percent{0}, {at, "budget"});
    requireBetween(retry.backoff, 0s, 1h, {at, "backoff"});
    requireBetween(retry.maxBackoff, retry.backoff, 1h, {at, "max_backoff"});
    requireBetween(retry.maxRetryAfter, 0s, 1h, {at, "max_retry_after"});
}

void validate(const CachePolicy& cache, const KeyPath& at) {
    requireBetween(cache.ttl, 0s, 24h * 366, {at, "ttl"});
    requireShare(cache.jitter, Percent{0}, {at, "jitter"});
    requireBetween(cache.staleFor, 0s, 24h * 366, {at, "stale_for"});
    requireBetween(cache.maxEntries, 1, 100'000'000, {at, "max_entries"});
}

void validate(const OutboxPolicy& outbox, const KeyPath& at) {
    requireBetween(outbox.maxMessages, 1, 10'000'000, {at, "max_messages"});
    requireBetween(outbox.maxBytes, 1, std::int64_t{1} << 40, {at, "max_bytes"});
    requireBetween(outbox.attempts, 1, 100'000, {at, "attempts"});
    requireBetween(outbox.backoff, 1ms, 1h, {at, "backoff"});
    requireBetween(outbox.maxBackoff, outbox.backoff, 24h, {at, "max_backoff"});
    requireBetween(outbox.senders, 1, 256, {at, "senders"});
}

void validate(const RingPolicy& ring, const KeyPath& at) { requireBetween(ring.size, 4, 60, {at, "slots"}); }

void validate(const ResourcePolicy& policy, const KeyPath& at) {
    if (!policy.calls.empty()) {
        requireName(policy.calls, {at, "calls"});
    }
    require(policy.whenDegraded.size() <= 2000 && isUtf8(policy.whenDegraded), {at, "when_degraded"},
            "must be at most 2000 bytes of UTF-8");
    requireBetween(policy.timeout.value_or(1s), 1us, 24h, {at, "timeout"});
    if (policy.limit) {
        validate(*policy.limit, at / "limit");
    }
    if (policy.bulkhead) {
        validate(*policy.bulkhead, at / "bulkhead");
    }
    if (policy.breaker) {
        validate(*policy.breaker, at / "breaker");
    }
    if (policy.retry) {
        validate(*policy.retry, at / "retry");
    }
    if (policy.stepAside) {
        require(policy.degradable, {at, "step_aside"}, "stepping aside degrades it, but it has degradable: false");
        require(!policy.stepAside->resources.empty(), at / "step_aside" / "for", "needs the name of a resource");
        requireBetween(policy.stepAside->calm, 1s, 1h, at / "step_aside" / "calm");
    }
    validate(policy.cache, at / "cache");
    validate(policy.outbox, at / "outbox");
    validate(policy.ring, at / "ring");
}

void validateLinks(std::string_view name, const ResourcePolicy& policy, const Policies& policies, const KeyPath& at) {
    if (policy.bulkhead && !policy.bulkhead->shared.empty()) {
        const KeyPath here = at / "bulkhead" / "shared";
        const std::string& owner = policy.bulkhead->shared;
        const std::optional<BulkheadPolicy>& owned = requireListed(owner, policies, here).bulkhead;
        require(owner != name && owned && owned->shared.empty(), here,
                std::format("\"{}\" has no bulkhead of its own to share", owner));
    }
    if (policy.stepAside) {
        const KeyPath here = at / "step_aside" / "for";
        for (const std::string& other : policy.stepAside->resources) {
            requireListed(other, policies, here);
            require(other != name, here, "a resource cannot step aside for itself; give it step_aside: off");
        }
    }
}

}  // namespace switchyard
