#include <switchyard/sqlite/database.h>

#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

#include <fcntl.h>
#include <unistd.h>

#include <format>

namespace switchyard {

bool isDamage(const SQLite::Exception& error) {
    return error.getErrorCode() == SQLITE_CORRUPT || error.getErrorCode() == SQLITE_NOTADB ||
           error.getErrorCode() == SQLITE_ERROR;
}

void throwIfDamaged(const std::filesystem::path& file, const SQLite::Exception& error) {
    if (isDamage(error)) {
        throw DamagedDatabase{std::format("{} is damaged: {}", file.string(), error.what())};
    }
}

SQLite::Database openDatabase(const std::filesystem::path& file, const DatabaseFormat& format) {
    try {
        // SQLite would make it readable by all, and gives its log the same mode.
        if (const int made = ::open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600); made >= 0) {
            ::close(made);
        }
        constexpr int busyTimeoutMillis = 2000;
        SQLite::Database database{file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busyTimeoutMillis};
        const bool empty = database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0;
        if (!empty && database.execAndGet("PRAGMA application_id").getInt() != format.applicationId) {
            throw ForeignDatabase{std::format("{} belongs to another program", file.string())};
        }
        const std::size_t version = database.execAndGet("PRAGMA user_version").getUInt();
        if (constexpr std::size_t conceivable = 200; version > conceivable) {
            throw SQLite::Exception{"its format version makes no sense", SQLITE_CORRUPT};
        }
        if (version > format.migrations.size()) {
            throw ConfigError{std::format("{} has format version {}, from a later release; this one reads up to {}",
                                          file.string(), version, format.migrations.size())};
        }
        database.exec(
            std::format("PRAGMA journal_mode = {}; PRAGMA synchronous = FULL", format.writeAhead ? "WAL" : "TRUNCATE"));
        if (version < format.migrations.size()) {
            SQLite::Transaction transaction{database};
            for (const char* migration : format.migrations.subspan(version)) {
                database.exec(migration);
            }
            database.exec(std::format("PRAGMA application_id = {}; PRAGMA user_version = {}", format.applicationId,
                                      format.migrations.size()));
            transaction.commit();
        }
        return database;
    } catch (const SQLite::Exception& error) {
        throwIfDamaged(file, error);
        throw ConfigError{std::format("cannot open {}: {}", file.string(), error.what())};
    }
}

}  // namespace switchyard
