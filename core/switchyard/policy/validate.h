#pragma once

#include <switchyard/policy/config.h>

// The one validator, for values from a file, an override or code. Each function throws the first `InvalidValue`.
namespace switchyard {

/// Config keys from the validated value down; a list's items are numbered from 0.
using KeyPath = std::vector<std::string>;

class InvalidValue : public ConfigError {
public:
    InvalidValue(KeyPath path, std::string problem);

    [[nodiscard]] const KeyPath& path() const { return path_; }
    [[nodiscard]] const std::string& problem() const { return problem_; }

private:
    KeyPath path_;
    std::string problem_;
};

inline constexpr std::size_t maxNameBytes = 200;
inline constexpr std::size_t maxResources = 10'000;
inline constexpr std::size_t maxGroups = 1000;
inline constexpr int maxThreads = 1024;

[[nodiscard]] bool isLoopback(const std::string& host);

void validateResourceName(std::string_view name, const KeyPath& at = {});
void validate(const LimitPolicy& limit, const KeyPath& at = {});
void validate(const BreakerPolicy& breaker, const KeyPath& at = {});
void validate(const BulkheadPolicy& bulkhead, const KeyPath& at = {});
void validate(const RetryPolicy& retry, const KeyPath& at = {});
void validate(const CachePolicy& cache, const KeyPath& at = {});
void validate(const OutboxPolicy& outbox, const KeyPath& at = {});
void validate(const RingPolicy& ring, const KeyPath& at = {});
void validate(const ResourcePolicy& policy, const KeyPath& at = {});
/// Checks what a resource's policy says of other resources.
void validateLinks(std::string_view name, const ResourcePolicy& policy, const Policies& policies, const KeyPath& at);
void validate(const Weights& weights, const RoutePolicy& route, const KeyPath& at = {});
void validate(const GroupPolicy& group, const RoutePolicy& route, const KeyPath& at);
void validatePlacement(const std::string& customer, const Placement& placement, const RoutePolicy& route,
                       const KeyPath& at);
void validate(const RoutePolicy& route, const KeyPath& at);
void validateEndpoint(const std::string& endpoint, const KeyPath& at);
void validate(const ClientConfig& client, const KeyPath& at);
void validate(const ListenAddress& listen, const KeyPath& at);
void validate(const GatewayConfig& gateway, const Policies& policies, const KeyPath& at);
void validate(const Policies& policies);
void validate(const Config& config);
void validateCluster(const Config& config);

inline constexpr std::string_view needsRedis = "a limit for the fleet needs cluster.redis in the config file";

}  // namespace switchyard
