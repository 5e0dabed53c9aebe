#pragma once

#include <switchyard/cluster/follower.h>

// A service's audit trail in etcd. These block.
namespace switchyard::etcd {

/// From the value of its id's key. Empty if that is, or if the record has been dropped since.
[[nodiscard]] Expected<std::optional<ChangeRecord>> readRecord(const Surroundings& at, const std::string& key);

/// The newest first, from the number before `end` down.
[[nodiscard]] Expected<std::vector<ChangeRecord>> readRecords(const Surroundings& at, std::int64_t end,
                                                              std::size_t most);

/// The operations that drop a few of the oldest changes past the retention, which is noted in `next`.
[[nodiscard]] Expected<json::array> dropOld(const Surroundings& at, ServiceState& next, WallTime now,
                                            const AuditRetention& retention);

}  // namespace switchyard::etcd
