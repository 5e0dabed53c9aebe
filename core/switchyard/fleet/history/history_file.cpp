#include <switchyard/fleet/history/history_file.h>

#include <switchyard/fleet/analysis/event_export.h>
#include <switchyard/fleet/analysis/journal.h>
#include <switchyard/sqlite/query.h>

#include <SQLiteCpp/Transaction.h>
#include <QTemporaryDir>
#include <QtEndian>

namespace switchyard::fleet {
namespace {

// Times are Unix seconds, but milliseconds for events. A watch is a stretch in which a console was recording: only
// there do frames tell the state. A routine frame differs from the one before in its gauges alone.
constexpr std::array historyMigrations{R"sql(
CREATE TABLE blocks (step INTEGER NOT NULL, start INTEGER NOT NULL, subject TEXT NOT NULL, finish INTEGER NOT NULL,
                     data BLOB NOT NULL, PRIMARY KEY (step, start, subject));
CREATE TABLE frames (second INTEGER NOT NULL, subject TEXT NOT NULL, routine INTEGER NOT NULL, data BLOB NOT NULL,
                     PRIMARY KEY (second, subject));
CREATE INDEX routine_frames ON frames (second) WHERE routine;
CREATE TABLE transitions (second INTEGER NOT NULL, service TEXT NOT NULL, resource TEXT NOT NULL, url TEXT NOT NULL,
                          condition TEXT NOT NULL, PRIMARY KEY (second, service, resource, url)) WITHOUT ROWID;
CREATE TABLE events (id TEXT PRIMARY KEY, time INTEGER NOT NULL, is_change INTEGER NOT NULL, data TEXT NOT NULL);
CREATE INDEX events_by_time ON events (is_change, time);
CREATE TABLE watches (start INTEGER PRIMARY KEY, finish INTEGER NOT NULL);
CREATE TABLE incident (environment TEXT NOT NULL, start INTEGER NOT NULL, finish INTEGER NOT NULL,
                       moment INTEGER NOT NULL);
)sql"};

constexpr DatabaseFormat historyFormat{0x53594849, historyMigrations};

/// Keeps arithmetic on the seconds of a strange file from overflowing.
std::int64_t secondIn(const SQLite::Column& column) {
    return std::clamp<std::int64_t>(column.getInt64(), 0, 9'000'000'000);
}

}  // namespace

std::string compressed(std::string_view bytes) {
    return qCompress(QByteArrayView{bytes}.toByteArray(), 3).toStdString();
}

std::string uncompressed(const SQLite::Column& column) {
    constexpr quint32 largest = 256U << 20U;
    const auto* data = static_cast<const uchar*>(column.getBlob());
    const bool plausible = column.getBytes() > 4 && qFromBigEndian<quint32>(data) <= largest;
    std::string bytes = plausible ? qUncompress(data, column.getBytes()).toStdString() : "";
    if (bytes.empty()) {
        throw DamagedDatabase{"part of it is damaged"};
    }
    return bytes;
}

HistoryFile::HistoryFile(const std::filesystem::path& file) : database_{openDatabase(file, historyFormat)} {
    // A power cut may then take the last few seconds, but never the file.
    database_.exec("PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 8388608; PRAGMA trusted_schema = OFF");
}

void HistoryFile::putBlock(const Block& block) {
    sql::query(database_, "INSERT OR REPLACE INTO blocks VALUES (?, ?, ?, ?, ?)", std::int64_t{block.step}, block.start,
               block.subject, block.end(), sql::Blob{compressed(block.pack())})
        .exec();
}

void HistoryFile::forEachBlock(int step, Stretch stretch, const std::function<void(const Block&)>& take) {
    SQLite::Statement rows = sql::query(database_,
                                        "SELECT subject, start, data FROM blocks WHERE step = ? AND start > ? AND "
                                        "start < ? AND finish > ? ORDER BY start",
                                        std::int64_t{step}, stretch.first - Block::minute, stretch.end, stretch.first);
    while (rows.executeStep()) {
        Block block{rows.getColumn(0).getString(), secondIn(rows.getColumn(1)), step};
        block.unpack(uncompressed(rows.getColumn(2)));
        take(block);
    }
}

Stretch HistoryFile::extent(int step) {
    SQLite::Statement row =
        sql::query(database_,
                   "SELECT (SELECT min(start) FROM blocks WHERE step = ?1), max(finish) FROM blocks "
                   "WHERE step = ?1 AND start = (SELECT max(start) FROM blocks WHERE step = ?1)",
                   std::int64_t{step});
    row.executeStep();
    return {secondIn(row.getColumn(0)), secondIn(row.getColumn(1))};
}

Stretch HistoryFile::extent() {
    const Stretch fine = extent(1);
    const Stretch coarse = extent(Block::minute);
    if (fine.length() <= 0 || coarse.length() <= 0) {
        return fine.length() > 0 ? fine : coarse;
    }
    return {coarse.first + Block::minute > fine.first ? fine.first : coarse.first, std::max(fine.end, coarse.end)};
}

std::int64_t HistoryFile::lastWatched() {
    return secondIn(database_.execAndGet("SELECT max(finish) - 1 FROM watches"));
}

void HistoryFile::putEvents(const Events& events) {
    SQLite::Statement insert{database_, "INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?)"};
    for (const EventPtr& event : events) {
        sql::with(insert, event->id, event->time, std::int64_t{event->change ? 1 : 0}, toText(toJson(*event))).exec();
    }
}

Events HistoryFile::eventsBefore(std::int64_t second) {
    Events events;
    for (const std::int64_t isChange : {0, 1}) {
        SQLite::Statement rows = sql::query(
            database_,
            "SELECT data FROM events WHERE is_change = ? AND time < ? ORDER BY time DESC, rowid DESC LIMIT ?", isChange,
            second * 1000, std::int64_t{Journal::capacity});
        while (rows.executeStep()) {
            events.push_back(
                std::make_shared<const FleetEvent>(fleetEventFrom(parseJson(rows.getColumn(0).getText()))));
        }
    }
    std::ranges::reverse(events);
    std::ranges::stable_sort(events, {}, &FleetEvent::time);
    return events;
}

void HistoryFile::saveIncident(const std::filesystem::path& file, Stretch stretch, const Incident& incident) {
    const QTemporaryDir folder{QString::fromStdString(file.string()) + ".XXXXXX"};
    if (!folder.isValid()) {
        throw ConfigError{folder.errorString().toStdString()};
    }
    const std::string draft = folder.filePath("incident").toStdString();
    {
        SQLite::Database copy = openDatabase(draft, historyFormat);
        copy.exec("PRAGMA journal_mode = DELETE");
        sql::query(copy, "ATTACH ? AS source", database_.getFilename()).exec();
        SQLite::Transaction transaction{copy};
        // Each subject has a frame at least once a minute, so the state at the start is in the two minutes before.
        for (const char* statement :
             {"INSERT INTO blocks SELECT * FROM source.blocks WHERE finish > ? AND start < ?",
              "INSERT INTO frames SELECT * FROM source.frames WHERE second >= ? - 120 AND second <= ?",
              "INSERT INTO transitions SELECT * FROM source.transitions WHERE second >= ? AND second <= ?",
              "INSERT INTO events SELECT * FROM source.events WHERE time >= ? * 1000 AND time < ? * 1000 + 1000",
              "INSERT INTO watches SELECT * FROM source.watches WHERE finish > ? AND start <= ?"}) {
            sql::query(copy, statement, stretch.first, stretch.end).exec();
        }
        sql::query(copy, "INSERT INTO incident VALUES (?, ?, ?, ?)", incident.environment, incident.shown.first,
                   incident.shown.end, incident.moment)
            .exec();
        transaction.commit();
    }
    std::filesystem::rename(draft, file);
}

std::optional<Incident> HistoryFile::incident() {
    SQLite::Statement row{database_, "SELECT environment, start, finish, moment FROM incident"};
    if (!row.executeStep()) {
        return std::nullopt;
    }
    return Incident{row.getColumn(0).getString(),
                    {secondIn(row.getColumn(1)), secondIn(row.getColumn(2))},
                    secondIn(row.getColumn(3))};
}

}  // namespace switchyard::fleet
