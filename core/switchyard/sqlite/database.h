#pragma once

#include <switchyard/policy/config.h>

#include <SQLiteCpp/Database.h>

#include <filesystem>
#include <span>

namespace switchyard {

/// One kind of SQLite file. Migration `n` takes it from version `n` to `n + 1`; released ones never change.
struct DatabaseFormat {
    std::int32_t applicationId = 0;
    std::span<const char* const> migrations;
    /// A write-ahead log commits faster. Without one, all is in one file, which opens even on a full disk.
    bool writeAhead = true;
};

class DamagedDatabase : public ConfigError {
public:
    using ConfigError::ConfigError;
};

class ForeignDatabase : public ConfigError {
public:
    using ConfigError::ConfigError;
};

/// For the errors of statements that suit the format, so that a plain error means a missing table or the like.
[[nodiscard]] bool isDamage(const SQLite::Exception& error);
void throwIfDamaged(const std::filesystem::path& file, const SQLite::Exception& error);

/// Opens the file, or creates it for this user alone, and brings it to the newest version in one transaction. Every
/// commit on it reaches the disk. Throws `ConfigError`, leaving the file as it is, if it is damaged, of another kind or
/// from a later release.
[[nodiscard]] SQLite::Database openDatabase(const std::filesystem::path& file, const DatabaseFormat& format);

}  // namespace switchyard
