#include <switchyard/outbox/outbox_file.h>

#include <switchyard/base/text.h>
#include <switchyard/sqlite/query.h>

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <format>

namespace switchyard::detail {
namespace {

// The payload comes last, so that reading the other columns does not walk through it.
constexpr std::array outboxMigrations{R"sql(
    CREATE TABLE messages (
        seq INTEGER PRIMARY KEY,
        id TEXT NOT NULL,
        key BLOB NOT NULL,
        accepted_at INTEGER NOT NULL,
        attempts INTEGER NOT NULL DEFAULT 0,
        dead_because TEXT,
        checksum INTEGER NOT NULL,
        payload BLOB NOT NULL);
)sql"};

constexpr DatabaseFormat outboxFormat{.applicationId = 0x5357594f, .migrations = outboxMigrations};

/// SQLite checks the structure of a file, but not the bytes of a value.
std::int64_t checksumOf(std::string_view id, std::string_view key, std::string_view payload) {
    XXH64_hash_t hash = 0;
    for (const std::string_view part : {id, key, payload}) {
        hash = XXH3_64bits_withSeed(part.data(), part.size(), hash);
    }
    return static_cast<std::int64_t>(hash);
}

std::unique_ptr<FileLock> lockOutbox(const std::filesystem::path& file) try {
    std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
    // Beside the real file, so that another path to it meets the same lock.
    auto lock = std::make_unique<FileLock>(std::filesystem::weakly_canonical(file) += ".lock");
    if (!lock->held()) {
        throw ConfigError{std::format("{} is in use by another outbox", file.string())};
    }
    return lock;
} catch (const std::system_error& error) {
    throw ConfigError{std::format("cannot use {}: {}", file.string(), error.code().message())};
}

template <class Action>
auto noticingDamage(const SQLite::Database& database, const Action& action) try {
    return action();
} catch (const SQLite::Exception& error) {
    throwIfDamaged(database.getFilename(), error);
    throw;
}

}  // namespace

OutboxError errorOf(const std::exception& thrown) {
    if (dynamic_cast<const DamagedDatabase*>(&thrown) != nullptr) {
        return {OutboxError::Kind::Damaged, excerpt(thrown.what(), 1000)};
    }
    return {OutboxError::Kind::NotStored, "its file cannot be used: " + excerpt(thrown.what(), 1000)};
}

OutboxFile::OutboxFile(const std::filesystem::path& file) try
    : lock_{lockOutbox(file)},
      reserve_{std::filesystem::absolute(file) += ".reserve"},
      database_{openDatabase(file, outboxFormat)},
      insert_{database_,
              "INSERT INTO messages (seq, id, key, accepted_at, checksum, payload) VALUES (?, ?, ?, ?, ?, ?)"},
      update_{database_, "UPDATE messages SET attempts = ?, dead_because = ? WHERE seq = ?"},
      remove_{database_, "DELETE FROM messages WHERE seq = ?"},
      reader_{openDatabase(file, outboxFormat)},
      select_{reader_, "SELECT id, key, payload, checksum FROM messages WHERE seq = ?"} {
    if (const std::string verdict = database_.execAndGet("PRAGMA quick_check(1)").getString(); verdict != "ok") {
        throw DamagedDatabase{std::format("{} is damaged: {}", file.string(), verdict)};
    }
} catch (const SQLite::Exception& error) {
    throwIfDamaged(file, error);
    throw ConfigError{std::format("cannot read {}: {}", file.string(), error.what())};
}

void OutboxFile::readAll(const std::function<void(Envelope)>& take) {
    noticingDamage(database_, [&] {
        auto row = sql::query(database_,
                              "SELECT seq, id, key, length(key) + length(payload), accepted_at, attempts, dead_because "
                              "FROM messages ORDER BY seq");
        while (row.executeStep()) {
            take({row.getColumn(0).getInt64(), row.getColumn(1).getString(), row.getColumn(2).getString(),
                  row.getColumn(3).getInt64(), sql::timeIn(row.getColumn(4)), row.getColumn(5).getInt64(),
                  sql::optionalTextIn(row.getColumn(6))});
        }
    });
}

std::optional<Message> OutboxFile::read(std::int64_t seq) {
    const std::scoped_lock lock{readerMutex_};
    return noticingDamage(reader_, [&]() -> std::optional<Message> {
        if (!sql::with(select_, seq).executeStep()) {
            return std::nullopt;
        }
        Message message{select_.getColumn(0).getString(), select_.getColumn(1).getString(),
                        select_.getColumn(2).getString()};
        const bool whole = select_.getColumn(3).getInt64() == checksumOf(message.id, message.key, message.payload);
        // An open read would keep the log from being folded into the file.
        select_.reset();
        return whole ? std::optional{std::move(message)} : std::nullopt;
    });
}

void OutboxFile::commit(std::span<const OutboxWrite* const> writes) {
    int moved = 0;
    sqlite3_file_control(database_.getHandle(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    if (moved != 0) {
        throw DamagedDatabase{std::format("{} has been deleted or replaced", database_.getFilename())};
    }
    const bool inserts = std::ranges::count(writes, OutboxWrite::Kind::Insert, &OutboxWrite::kind) > 0;
    if (inserts) {
        reserve_.hold();
    }
    try {
        write(writes);
    } catch (const SQLite::Exception& error) {
        if (error.getErrorCode() != SQLITE_FULL && error.getErrorCode() != SQLITE_IOERR) {
            throw;
        }
        // Once the log is folded into the file, it is written again from its start and needs no more room.
        reserve_.release();
        database_.tryExec("PRAGMA wal_checkpoint(RESTART)");
        if (inserts) {
            throw;
        }
        write(writes);
    }
}

void OutboxFile::write(std::span<const OutboxWrite* const> writes) {
    noticingDamage(database_, [&] {
        SQLite::Transaction transaction{database_};
        for (const OutboxWrite* write : writes) {
            const Envelope& about = write->envelope;
            if (write->kind == OutboxWrite::Kind::Insert) {
                sql::with(insert_, about.seq, about.id, sql::Blob{about.key}, about.acceptedAt,
                          checksumOf(about.id, about.key, write->payload), sql::Blob{write->payload})
                    .exec();
            } else if (write->kind == OutboxWrite::Kind::Update) {
                sql::with(update_, about.attempts, about.error, about.seq).exec();
            } else {
                sql::with(remove_, about.seq).exec();
            }
        }
        transaction.commit();
    });
}

}  // namespace switchyard::detail
