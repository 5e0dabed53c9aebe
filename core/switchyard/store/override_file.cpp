#include <switchyard/store/override_file.h>

#include <switchyard/protocol/json_reading.h>
#include <switchyard/sqlite/database.h>
#include <switchyard/sqlite/query.h>
#include <switchyard/store/override_migrations.h>

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

#include <charconv>
#include <format>

namespace switchyard {
namespace {

using sql::query;

constexpr DatabaseFormat overrideFormat{
    .applicationId = 0x53575953, .migrations = overrideMigrations, .writeAhead = false};

[[noreturn]] void foundDamage(const std::string& what) { throw SQLite::Exception{what, SQLITE_CORRUPT}; }

template <NamedEnum Kind>
Kind kindIn(SQLite::Statement& row) {
    const auto kind = parseEnum<Kind>(row.getColumn("kind").getString());
    if (!kind) {
        foundDamage("a row is of an unknown kind");
    }
    return *kind;
}

OverrideKey keyIn(SQLite::Statement& row) { return {kindIn<OverrideKind>(row), row.getColumn("target").getString()}; }

std::optional<std::string> valueOf(const std::optional<Override>& entry) {
    return entry ? std::optional{entry->value} : std::nullopt;
}

std::optional<std::string> originOf(const std::optional<Override>& entry) {
    if (!entry) {
        return std::nullopt;
    }
    json::object origin{{"author", entry->author},
                        {"reason", entry->reason},
                        {"change_id", entry->changeId},
                        {"revision", entry->revision},
                        {"created_at", entry->createdAt.time_since_epoch().count()},
                        {"playbook", entry->playbook}};
    if (entry->expiresAt) {
        origin["expires_at"] = entry->expiresAt->time_since_epoch().count();
    }
    return toText(origin);
}

Override overrideIn(const SQLite::Column& value, const SQLite::Column& originText) try {
    const json::value origin = parseJson(originText.getString());
    const bool expires = !wire::member(origin, "expires_at").is_null();
    return {.value = toText(parseJson(value.getString())),
            .author = wire::textAt(origin, "author"),
            .reason = wire::textAt(origin, "reason"),
            .changeId = wire::textAt(origin, "change_id"),
            .revision = wire::textAt(origin, "revision"),
            .createdAt = WallTime{wire::millisAt(origin, "created_at")},
            .expiresAt = expires ? std::optional{WallTime{wire::millisAt(origin, "expires_at")}} : std::nullopt,
            .playbook = wire::textAt(origin, "playbook")};
} catch (const InvalidValue& error) {
    foundDamage(std::format("an override is {}", error.what()));
}

std::optional<Override> sideIn(SQLite::Statement& row, const char* value, const char* origin) {
    return row.isColumnNull(value) ? std::nullopt
                                   : std::optional{overrideIn(row.getColumn(value), row.getColumn(origin))};
}

}  // namespace

std::string revisionOf(std::int64_t number, std::string_view digest) {
    return std::format("{}-{}", number, digest.substr(0, 6));
}

std::int64_t numberOfRevision(std::string_view revision) {
    std::int64_t number = 0;
    std::from_chars(revision.begin(), revision.end(), number);
    return number;
}

OverrideFile::OverrideFile(const std::filesystem::path& file) : database_{openDatabase(file, overrideFormat)} {
    try {
        if (const std::string verdict = database_.execAndGet("PRAGMA quick_check(1)"); verdict != "ok") {
            foundDamage(verdict.substr(verdict.rfind('\n') + 1));
        }
        first_ = readState();
    } catch (const SQLite::Exception& error) {
        throwIfDamaged(file, error);
        throw ConfigError{std::format("cannot read {}: {}", file.string(), error.what())};
    }
}

StoreState OverrideFile::readState() {
    StoreState state{database_.execAndGet("SELECT coalesce(max(revision), 0) FROM changes").getString(), {}};
    for (auto row = query(database_, "SELECT kind, target, value, origin FROM overrides"); row.executeStep();) {
        state.overrides[keyIn(row)] = overrideIn(row.getColumn("value"), row.getColumn("origin"));
    }
    return state;
}

void OverrideFile::write(const ChangeRecord& record, const AuditRetention& retention) {
    const std::int64_t revision = numberOfRevision(record.revision);
    if (int moved = 0;
        sqlite3_file_control(database_.getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved) == SQLITE_OK &&
        moved != 0) {
        throw SQLite::Exception{"the store's file has been moved or deleted", SQLITE_IOERR};
    }
    SQLite::Transaction transaction{database_};
    // A change that was made in memory, while the file could not be read, may have an id that is here already.
    query(database_,
          "INSERT INTO changes VALUES (?1, ?2 || iif(?2 IN (SELECT id FROM changes), '#' || ?1, ''), ?3, ?4, ?5, ?6, "
          "?7, ?8)",
          revision, record.id, record.digest, record.time, record.author, record.reason, record.playbook, record.undoes)
        .exec();
    for (const Step& step : record.steps) {
        const std::string kind{nameOf(step.key.kind)};
        query(database_, "INSERT INTO audit VALUES (?, ?, ?, ?, ?, ?, ?)", revision, kind, step.key.target,
              valueOf(step.before), valueOf(step.after), originOf(step.before), originOf(step.after))
            .exec();
        if (step.after) {
            query(database_, "REPLACE INTO overrides VALUES (?, ?, ?, ?, ?)", kind, step.key.target, step.after->value,
                  revision, originOf(step.after))
                .exec();
        } else {
            query(database_, "DELETE FROM overrides WHERE kind = ? AND target = ?", kind, step.key.target).exec();
        }
    }
    if (const std::optional<Action>& action = record.action) {
        query(database_, "INSERT INTO actions VALUES (?, ?, ?, ?)", revision, std::string{nameOf(action->kind)},
              action->target, action->message)
            .exec();
    }
    dropOld(revision, record.time, retention);
    transaction.commit();
}

// A few at a time, so that neither a smaller bound nor a clock that is wrong for a moment empties the trail at once.
void OverrideFile::dropOld(std::int64_t newest, WallTime now, const AuditRetention& retention) {
    std::vector<std::int64_t> old;
    const WallTime oldest = now - std::chrono::floor<std::chrono::milliseconds>(retention.keep);
    for (auto row =
             query(database_,
                   "SELECT revision FROM (SELECT revision, time FROM changes WHERE revision NOT IN "
                   "(SELECT revision FROM overrides) ORDER BY revision LIMIT 10) WHERE revision <= ? OR time < ?",
                   newest - retention.maxChanges, oldest);
         row.executeStep();) {
        old.push_back(row.getColumn(0).getInt64());
    }
    for (const std::int64_t revision : old) {
        for (const char* drop : {"DELETE FROM audit WHERE revision = ?", "DELETE FROM actions WHERE revision = ?",
                                 "DELETE FROM changes WHERE revision = ?"}) {
            query(database_, drop, revision).exec();
        }
    }
}

ChangeRecord OverrideFile::recordIn(SQLite::Statement& change) {
    ChangeRecord record{
        .id = change.getColumn("id").getString(),
        .digest = change.getColumn("digest").getString(),
        .revision = revisionOf(change.getColumn("revision").getInt64(), change.getColumn("digest").getString()),
        .time = sql::timeIn(change.getColumn("time")),
        .author = change.getColumn("author").getString(),
        .reason = change.getColumn("reason").getString(),
        .playbook = change.getColumn("playbook").getString(),
        .undoes = change.getColumn("undoes").getString()};
    const std::int64_t revision = change.getColumn("revision").getInt64();
    for (auto row = query(database_, "SELECT * FROM audit WHERE revision = ? ORDER BY rowid", revision);
         row.executeStep();) {
        record.steps.push_back(
            {keyIn(row), sideIn(row, "value_before", "origin_before"), sideIn(row, "value_after", "origin_after")});
    }
    if (auto row = query(database_, "SELECT * FROM actions WHERE revision = ?", revision); row.executeStep()) {
        record.action = {kindIn<ActionKind>(row), row.getColumn("target").getString(),
                         row.getColumn("message").getString()};
    }
    return record;
}

std::optional<ChangeRecord> OverrideFile::find(const std::string& changeId) {
    auto row = query(database_, "SELECT * FROM changes WHERE id = ?", changeId);
    return row.executeStep() ? std::optional{recordIn(row)} : std::nullopt;
}

std::vector<ChangeRecord> OverrideFile::readBefore(std::int64_t revision, std::size_t most) {
    constexpr std::size_t mostSteps = 5000;
    std::vector<ChangeRecord> records;
    std::size_t steps = 0;
    for (auto row = query(database_, "SELECT * FROM changes WHERE revision < ? ORDER BY revision DESC", revision);
         records.size() < most && steps < mostSteps && row.executeStep();) {
        steps += records.emplace_back(recordIn(row)).steps.size();
    }
    return records;
}

}  // namespace switchyard
