#include <switchyard/config/pattern_writer.h>

#include <switchyard/base/text.h>

#include <format>

namespace switchyard {
namespace {

template <class Value>
json::value spell(const Value& value) {
    return json::value(value);
}
json::value spell(Percent share) { return json::string{std::format("{}%", share.value())}; }
json::value spell(Duration duration) { return json::string{formatDuration(duration)}; }
json::value spell(const std::string& text) { return json::string{text}; }
json::value spell(Recovery recovery) { return json::string{nameOf(recovery)}; }

json::value spell(const HardFaults& faults) {
    json::array list;
    for (const Cause cause : faults.causes) {
        list.emplace_back(nameOf(cause));
    }
    list.insert(list.end(), faults.statuses.begin(), faults.statuses.end());
    return list;
}

template <class Value>
json::value spell(const std::optional<Value>& value) {
    return value ? spell(*value) : json::value("off");
}

template <class Policy>
class Keys {
public:
    explicit Keys(const Policy& policy, json::object first = {}) : object{std::move(first)}, policy_{&policy} {}

    template <class Value>
    Keys& always(std::string_view key, Value Policy::* member) {
        object[key] = spell(policy_->*member);
        return *this;
    }

    template <class Value>
    Keys& ifSet(std::string_view key, Value Policy::* member) {
        static const Policy usual;
        return policy_->*member == usual.*member ? *this : always(key, member);
    }

    json::object object;

private:
    const Policy* policy_;
};

}  // namespace

json::object toJson(const LimitPolicy& limit) {
    json::object object = Keys{limit, {{"algorithm", nameOf(limit.algorithm)}, {"rate", describe(limit.rate)}}}
                              .ifSet("burst", &LimitPolicy::burst)
                              .ifSet("max_wait", &LimitPolicy::maxWait)
                              .ifSet("warm_up", &LimitPolicy::warmUp)
                              .ifSet("queue", &LimitPolicy::queue)
                              .ifSet("slices", &LimitPolicy::slices)
                              .ifSet("smooth", &LimitPolicy::smooth)
                              .ifSet("per", &LimitPolicy::per)
                              .ifSet("max_keys", &LimitPolicy::maxKeys)
                              .ifSet("block_for", &LimitPolicy::blockFor)
                              .object;
    if (limit.scope != LimitScope::Instance) {
        object["scope"] = nameOf(limit.scope);
    }
    return object;
}

json::object toJson(const BulkheadPolicy& bulkhead) {
    Keys keys{bulkhead};
    if (bulkhead.kind == BulkheadKind::Auto) {
        keys.object["concurrency"] = "auto";
    } else if (bulkhead.shared.empty()) {
        keys.always(bulkhead.kind == BulkheadKind::Threads ? "threads" : "concurrency", &BulkheadPolicy::concurrency);
    }
    return keys.ifSet("shared", &BulkheadPolicy::shared)
        .ifSet("max_wait", &BulkheadPolicy::maxWait)
        .ifSet("queue", &BulkheadPolicy::queue)
        .ifSet("min_concurrency", &BulkheadPolicy::minConcurrency)
        .ifSet("max_concurrency", &BulkheadPolicy::maxConcurrency)
        .object;
}

json::object toJson(const BreakerPolicy& breaker) {
    Keys keys{breaker};
    keys.object["window"] =
        breaker.windowCalls ? std::format("{} calls", *breaker.windowCalls) : formatDuration(breaker.window);
    return keys.always("min_calls", &BreakerPolicy::minCalls)
        .always("failure_rate", &BreakerPolicy::failureRate)
        .always("consecutive_failures", &BreakerPolicy::consecutiveFailures)
        .ifSet("failure_count", &BreakerPolicy::failureCount)
        .ifSet("timeout_count", &BreakerPolicy::timeoutCount)
        .ifSet("slow_call", &BreakerPolicy::slowCall)
        .ifSet("slow_call_rate", &BreakerPolicy::slowCallRate)
        .ifSet("hard_faults", &BreakerPolicy::hardFaults)
        .always("open_for", &BreakerPolicy::openFor)
        .always("max_open_for", &BreakerPolicy::maxOpenFor)
        .always("jitter", &BreakerPolicy::jitter)
        .always("recover", &BreakerPolicy::recover)
        .always("probes", &BreakerPolicy::probes)
        .always("probe_timeout", &BreakerPolicy::probeTimeout)
        .object;
}

json::object toJson(const RetryPolicy& retry) {
    return Keys{retry}
        .always("attempts", &RetryPolicy::attempts)
        .always("budget", &RetryPolicy::budget)
        .always("backoff", &RetryPolicy::backoff)
        .always("max_backoff", &RetryPolicy::maxBackoff)
        .always("max_retry_after", &RetryPolicy::maxRetryAfter)
        .object;
}

json::object toJson(const StepAsidePolicy& stepAside) {
    return {{"for", json::array(stepAside.resources.begin(), stepAside.resources.end())},
            {"calm", spell(stepAside.calm)}};
}

json::object toJson(const CachePolicy& cache) {
    return Keys{cache}
        .always("ttl", &CachePolicy::ttl)
        .always("jitter", &CachePolicy::jitter)
        .always("stale_for", &CachePolicy::staleFor)
        .always("max_entries", &CachePolicy::maxEntries)
        .object;
}

json::object toJson(const OutboxPolicy& outbox) {
    return Keys{outbox}
        .always("max_messages", &OutboxPolicy::maxMessages)
        .always("max_bytes", &OutboxPolicy::maxBytes)
        .always("attempts", &OutboxPolicy::attempts)
        .always("backoff", &OutboxPolicy::backoff)
        .always("max_backoff", &OutboxPolicy::maxBackoff)
        .always("senders", &OutboxPolicy::senders)
        .object;
}

}  // namespace switchyard
