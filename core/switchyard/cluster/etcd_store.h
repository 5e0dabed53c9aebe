#pragma once

#include <switchyard/cluster/follower.h>

namespace switchyard::etcd {

/// The store of a service's overrides and audit trail. It waits for the first read, as the config says, and throws
/// `ConfigError` if that is required and fails. Destroying it stops the client. The worker must outlive it.
[[nodiscard]] std::unique_ptr<Store> openStore(const Surroundings& surroundings, Worker& worker);

}  // namespace switchyard::etcd
