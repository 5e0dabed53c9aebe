#pragma once

#include <switchyard/fleet/history/block.h>
#include <switchyard/fleet/snapshot.h>
#include <switchyard/sqlite/database.h>

namespace switchyard::fleet {

/// What an incident's file says of itself.
struct Incident {
    std::string environment{};
    /// As its author had the window.
    Stretch shown{};
    std::int64_t moment = 0;
};

/// A console's history or a saved incident, which have one format. Its methods throw `SQLite::Exception`, or
/// `ConfigError` for what is damaged. Not thread-safe.
class HistoryFile {
public:
    /// Creates it if there is none.
    explicit HistoryFile(const std::filesystem::path& file);

    [[nodiscard]] SQLite::Database& database() { return database_; }

    void putBlock(const Block& block);
    /// Those of that step which overlap the stretch, in order of time.
    void forEachBlock(int step, Stretch stretch, const std::function<void(const Block&)>& take);
    /// Where the blocks of that step begin and end. Empty with none.
    [[nodiscard]] Stretch extent(int step);
    [[nodiscard]] Stretch extent();

    /// The last second at which a console was recording.
    [[nodiscard]] std::int64_t lastWatched();

    void putEvents(const Events& events);
    /// As many as a journal holds, the oldest first.
    [[nodiscard]] Events eventsBefore(std::int64_t second);

    /// Writes all that it has of that stretch to another file, which is replaced only once that is whole.
    void saveIncident(const std::filesystem::path& file, Stretch stretch, const Incident& incident);
    /// Empty for a console's own history.
    [[nodiscard]] std::optional<Incident> incident();

private:
    SQLite::Database database_;
};

/// Blocks and frames are stored compressed.
[[nodiscard]] std::string compressed(std::string_view bytes);
[[nodiscard]] std::string uncompressed(const SQLite::Column& column);

}  // namespace switchyard::fleet
