#pragma once

#include <switchyard/base/worker.h>
#include <switchyard/store/store.h>

#include <filesystem>

namespace switchyard {

/// A damaged file is set aside beside itself, and an empty store takes its place. Throws `ConfigError` if the file
/// cannot be used for another reason. The worker must be stopped before the store is destroyed.
[[nodiscard]] std::unique_ptr<Store> openSqliteStore(const std::filesystem::path& file, Worker& worker);

/// The folders that hold what was set aside in place of this file.
[[nodiscard]] std::vector<std::filesystem::path> damagedCopiesOf(const std::filesystem::path& file);

}  // namespace switchyard
