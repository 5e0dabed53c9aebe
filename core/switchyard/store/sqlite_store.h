#pragma once

#include <switchyard/base/worker.h>
#include <switchyard/store/store.h>

#include <filesystem>

namespace switchyard {

/// Throws `ConfigError` if the file cannot be used. The worker must be stopped before the store is destroyed.
[[nodiscard]] std::unique_ptr<Store> openSqliteStore(const std::filesystem::path& file, Worker& worker);

}  // namespace switchyard
