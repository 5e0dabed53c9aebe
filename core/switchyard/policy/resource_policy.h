#pragma once

#include <switchyard/policy/breaker_policy.h>
#include <switchyard/policy/bulkhead_policy.h>
#include <switchyard/policy/limit_policy.h>

#include <vector>

namespace switchyard {

/// Only calls marked idempotent are retried.
struct RetryPolicy {
    /// Includes the first.
    int attempts = 3;
    /// Retries as a share of the calls of the last ten seconds.
    Percent budget{20};
    Duration backoff = std::chrono::milliseconds{50};
    Duration maxBackoff = std::chrono::seconds{2};
    /// A dependency that asks for a longer pause is not tried again.
    Duration maxRetryAfter = std::chrono::seconds{10};

    bool operator==(const RetryPolicy&) const = default;
};

/// Degrades a resource while another, which matters more, is in trouble.
struct StepAsidePolicy {
    std::vector<std::string> resources{};
    /// How long they must be free of trouble before it comes back. It doubles each time that was too soon.
    Duration calm = std::chrono::seconds{10};

    bool operator==(const StepAsidePolicy&) const = default;
};

struct CachePolicy {
    Duration ttl = std::chrono::seconds{10};
    /// Each value's `ttl` is shortened by up to this share, at random.
    Percent jitter{10};
    /// How long after its `ttl` a value may still be served, when no new one can be had.
    Duration staleFor = std::chrono::hours{1};
    int maxEntries = 10'000;

    bool operator==(const CachePolicy&) const = default;
};

struct OutboxPolicy {
    /// Both bounds include dead letters. The bytes are those of keys and payloads.
    int maxMessages = 100'000;
    std::int64_t maxBytes = std::int64_t{256} << 20;
    /// Before a message becomes a dead letter.
    int attempts = 5;
    Duration backoff = std::chrono::milliseconds{200};
    Duration maxBackoff = std::chrono::seconds{30};
    /// How many keys are delivered at once.
    int senders = 4;

    bool operator==(const OutboxPolicy&) const = default;
};

struct RingPolicy {
    /// In one-second slots.
    int size = 5;
    /// Whether to log a line each second with this second's count and the three before.
    bool log = false;

    bool operator==(const RingPolicy&) const = default;
};

/// How one resource is protected. A pattern is on where its member is present.
struct ResourcePolicy {
    /// The service behind the resource.
    std::string calls{};
    Tier tier = Tier::Normal;
    bool degradable = true;
    /// What users see while it is degraded. The operator reads this before confirming.
    std::string whenDegraded{};
    /// Counts what the policy would have refused, and lets it run. What an operator switched by hand still holds.
    bool observeOnly = false;
    /// For each attempt.
    std::optional<Duration> timeout{};
    std::optional<LimitPolicy> limit{};
    std::optional<BulkheadPolicy> bulkhead{};
    std::optional<BreakerPolicy> breaker{};
    std::optional<RetryPolicy> retry{};
    std::optional<StepAsidePolicy> stepAside{};
    /// For a `Cache` or an `Outbox` made on the resource's guard.
    CachePolicy cache{};
    OutboxPolicy outbox{};
    RingPolicy ring{};

    [[nodiscard]] bool hasFleetLimit() const { return limit && limit->scope == LimitScope::Fleet; }
    [[nodiscard]] bool protects() const { return timeout || limit || bulkhead || breaker || stepAside; }
    bool operator==(const ResourcePolicy&) const = default;
};

}  // namespace switchyard
