#include <switchyard/config/pattern_reader.h>

#include <switchyard/base/text.h>

#include <format>

namespace switchyard {
namespace {

void readPatternKeys(const Field& field, const std::vector<Field::Key>& keys) {
    if (field.node().kind != Node::Kind::Map) {
        field.refuse(
            std::format("write {0}: {{...}} with its settings, {0}: {{}} for the defaults, or {0}: off", field.key()));
    }
    field.readKeys(keys);
}

/// `off` undoes an inherited value, and leaves the default.
template <class Target, class Read>
Field::Reader intoOrUsual(Target& target, Read read) {
    return [&target, read](const Field& field) { target = field.isOff() ? target : std::invoke(read, field); };
}

/// The longest pause follows the first, unless a later key sets it.
template <class Policy>
Field::Reader intoBackoff(Policy& policy) {
    return [&policy](const Field& field) {
        policy.backoff = field.duration();
        policy.maxBackoff = std::max(policy.maxBackoff, policy.backoff);
    };
}

/// For a pattern that only code can switch on.
void readSettings(const Field& field, const std::vector<Field::Key>& keys) {
    if (field.isOff()) {
        field.refuse("it is on wherever the code makes one; this key only holds its settings");
    }
    field.readKeys(keys);
}

Percent percentOrOff(const Field& field) { return field.isOff() ? Percent{} : field.percent(); }

Duration durationOrOff(const Field& field) { return field.isOff() ? Duration::zero() : field.duration(); }

std::string readKeyName(const Field& field) {
    if (field.isPeriod()) {
        field.refuse("names the client key, as in per: user; the period goes in the rate, as in rate: 100/min");
    }
    return field.isOff() ? "" : field.text();
}

HardFaults readHardFaults(const Field& field) {
    HardFaults faults;
    for (const Field& item : field.isOff() ? std::vector<Field>{} : field.items()) {
        if (const auto cause = parseEnum<Cause>(item.text())) {
            faults.causes.insert(*cause);
        } else if (!item.text().empty() && item.text().find_first_not_of("0123456789") == std::string::npos) {
            faults.statuses.insert(item.smallInteger());
        } else {
            item.refuse(std::format("expected refused, dns or a status such as 503, not \"{}\"", item.text()));
        }
    }
    return faults;
}

}  // namespace

LimitPolicy readLimit(const Field& field) {
    if (field.node().kind != Node::Kind::Map) {
        field.refuse("write limit: {rate: 100/s}, or limit: off");
    }
    LimitPolicy limit;
    readPatternKeys(field, {{"algorithm", into(limit.algorithm, &Field::choice<LimitAlgorithm>)},
                            {"rate", into(limit.rate, &Field::rate), true},
                            {"burst", intoUnlessOff(limit.burst, &Field::integer)},
                            {"max_wait", into(limit.maxWait, durationOrOff)},
                            {"warm_up", into(limit.warmUp, durationOrOff)},
                            {"queue", intoUnlessOff(limit.queue, &Field::integer)},
                            {"slices", intoOrUsual(limit.slices, &Field::smallInteger)},
                            {"smooth", into(limit.smooth, &Field::boolean)},
                            {"per", into(limit.per, readKeyName)},
                            {"max_keys", intoOrUsual(limit.maxKeys, &Field::smallInteger)},
                            {"block_for", into(limit.blockFor, durationOrOff)},
                            {"scope", [&limit](const Field& value) {
                                 limit.scope = value.isOff() ? LimitScope::Instance : value.choice<LimitScope>();
                             }}});
    return limit;
}

BulkheadPolicy readBulkhead(const Field& field) {
    BulkheadPolicy bulkhead;
    std::string chosen;
    const auto oneSort = [&chosen](const Field::Reader& read) {
        return [&chosen, read](const Field& value) {
            if (value.isOff()) {
                return;
            }
            if (!chosen.empty()) {
                value.refuse(std::format("cannot stand beside {0}; if that is inherited, write {0}: off", chosen));
            }
            chosen = value.key();
            read(value);
        };
    };
    const auto concurrency = [&bulkhead](const Field& value) {
        if (equalIgnoringCase(value.text(), "auto")) {
            bulkhead.kind = BulkheadKind::Auto;
        } else {
            bulkhead.concurrency = value.smallInteger();
        }
    };
    const auto threads = [&bulkhead](const Field& value) {
        bulkhead.kind = BulkheadKind::Threads;
        bulkhead.concurrency = value.smallInteger();
    };
    const auto most = [&bulkhead](const Field& value) {
        intoOrUsual(bulkhead.maxConcurrency, &Field::smallInteger)(value);
        if (bulkhead.kind == BulkheadKind::Auto) {
            bulkhead.minConcurrency = std::clamp(bulkhead.maxConcurrency, 1, bulkhead.minConcurrency);
        }
    };
    readPatternKeys(field, {{"concurrency", oneSort(concurrency)},
                            {"threads", oneSort(threads)},
                            {"shared", oneSort(into(bulkhead.shared, &Field::text))},
                            {"max_wait", into(bulkhead.maxWait, durationOrOff)},
                            {"queue", intoOrUsual(bulkhead.queue, &Field::smallInteger)},
                            {"max_concurrency", most},
                            {"min_concurrency", intoOrUsual(bulkhead.minConcurrency, &Field::smallInteger)}});
    return bulkhead;
}

BreakerPolicy readBreaker(const Field& field) { return readBreakerOver({}, field, {}); }

BreakerPolicy readBreakerOver(BreakerPolicy breaker, const Field& field, std::vector<Field::Key> keys) {
    const auto window = [&breaker](const Field& value) {
        breaker.windowCalls = value.calls();
        breaker.window = breaker.windowCalls ? breaker.window : value.duration();
    };
    keys.insert(keys.end(), {{"window", window},
                             {"min_calls", into(breaker.minCalls, &Field::smallInteger)},
                             {"failure_rate", intoUnlessOff(breaker.failureRate, &Field::percent)},
                             {"consecutive_failures", intoUnlessOff(breaker.consecutiveFailures, &Field::smallInteger)},
                             {"failure_count", intoUnlessOff(breaker.failureCount, &Field::smallInteger)},
                             {"timeout_count", intoUnlessOff(breaker.timeoutCount, &Field::smallInteger)},
                             {"slow_call", intoUnlessOff(breaker.slowCall, &Field::duration)},
                             {"slow_call_rate", intoUnlessOff(breaker.slowCallRate, &Field::percent)},
                             {"hard_faults", into(breaker.hardFaults, readHardFaults)},
                             {"open_for", into(breaker.openFor, &Field::duration)},
                             {"max_open_for", into(breaker.maxOpenFor, &Field::duration)},
                             {"jitter", into(breaker.jitter, percentOrOff)},
                             {"recover", into(breaker.recover, &Field::choice<Recovery>)},
                             {"probes", into(breaker.probes, &Field::smallInteger)},
                             {"probe_timeout", into(breaker.probeTimeout, &Field::duration)}});
    readPatternKeys(field, keys);
    return breaker;
}

RetryPolicy readRetry(const Field& field) {
    RetryPolicy retry;
    readPatternKeys(field, {{"attempts", into(retry.attempts, &Field::smallInteger)},
                            {"budget", into(retry.budget, &Field::percent)},
                            {"backoff", intoBackoff(retry)},
                            {"max_backoff", into(retry.maxBackoff, &Field::duration)},
                            {"max_retry_after", into(retry.maxRetryAfter, &Field::duration)}});
    return retry;
}

StepAsidePolicy readStepAside(const Field& field) {
    if (field.node().kind != Node::Kind::Map) {
        field.refuse("write step_aside: {for: RESOURCE}, or step_aside: off");
    }
    StepAsidePolicy policy;
    field.readKeys(
        {{"for", into(policy.resources, &Field::texts), true}, {"calm", into(policy.calm, &Field::duration)}});
    return policy;
}

CachePolicy readCache(const Field& field) {
    CachePolicy cache;
    readSettings(field, {{"ttl", into(cache.ttl, &Field::duration)},
                         {"jitter", into(cache.jitter, percentOrOff)},
                         {"stale_for", into(cache.staleFor, durationOrOff)},
                         {"max_entries", into(cache.maxEntries, &Field::smallInteger)}});
    return cache;
}

OutboxPolicy readOutbox(const Field& field) {
    OutboxPolicy outbox;
    readSettings(field, {{"max_messages", into(outbox.maxMessages, &Field::smallInteger)},
                         {"max_bytes", into(outbox.maxBytes, &Field::bytes)},
                         {"attempts", into(outbox.attempts, &Field::smallInteger)},
                         {"backoff", intoBackoff(outbox)},
                         {"max_backoff", into(outbox.maxBackoff, &Field::duration)},
                         {"senders", into(outbox.senders, &Field::smallInteger)}});
    return outbox;
}

}  // namespace switchyard
