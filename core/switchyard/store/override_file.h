#pragma once

#include <switchyard/store/store.h>

#include <SQLiteCpp/Database.h>

namespace switchyard {

/// Numbers count up, but one can come round again after a change was lost with a restart, so the digest is part of it.
[[nodiscard]] std::string revisionOf(std::int64_t number, std::string_view digest);
/// Zero if it is none.
[[nodiscard]] std::int64_t numberOfRevision(std::string_view revision);

/// The SQLite file of one instance's overrides and audit trail. It blocks, throws
/// what SQLite throws, and is not thread-safe.
class OverrideFile {
public:
    /// Checks the whole file. Throws `DamagedDatabase`, or `ConfigError` if it cannot be used for another reason.
    explicit OverrideFile(const std::filesystem::path& file);

    /// As it was when it was opened.
    [[nodiscard]] StoreState takeFirstState() { return std::move(first_); }

    /// One transaction, which also drops the oldest changes past the retention.
    void write(const ChangeRecord& record, const AuditRetention& retention);
    [[nodiscard]] std::optional<ChangeRecord> find(const std::string& changeId);
    [[nodiscard]] std::vector<ChangeRecord> readBefore(std::int64_t revision, std::size_t most);

private:
    [[nodiscard]] StoreState readState();
    [[nodiscard]] ChangeRecord recordIn(SQLite::Statement& change);
    void dropOld(std::int64_t newest, WallTime now, const AuditRetention& retention);

    SQLite::Database database_;
    StoreState first_;
};

}  // namespace switchyard
