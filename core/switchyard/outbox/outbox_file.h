#pragma once

#include <switchyard/outbox/disk_reserve.h>
#include <switchyard/outbox/outbox.h>
#include <switchyard/sqlite/database.h>
#include <switchyard/store/file_lock.h>

#include <SQLiteCpp/Statement.h>

namespace switchyard::detail {

/// What is known of a stored message without its payload.
struct Envelope {
    std::int64_t seq = 0;
    std::string id{};
    std::string key{};
    std::int64_t bytes = 0;
    WallTime acceptedAt{};
    std::int64_t attempts = 0;
    /// Set for a dead letter.
    std::optional<std::string> error{};
};

struct OutboxWrite {
    enum class Kind : std::uint8_t { Insert, Update, Remove };

    Kind kind = Kind::Insert;
    /// An update takes the attempts and the error from it.
    Envelope envelope;
    std::string payload{};
};

/// What a member of `OutboxFile` threw, as users get it.
[[nodiscard]] OutboxError errorOf(const std::exception& thrown);

/// An outbox's SQLite file, locked for as long as this lives. One thread may commit while others read.
/// Its members throw `DamagedDatabase`, or another exception if the disk fails.
class OutboxFile {
public:
    /// Also throws `ConfigError`.
    explicit OutboxFile(const std::filesystem::path& file);

    /// In order of acceptance.
    void readAll(const std::function<void(Envelope)>& take);
    /// Empty if the message is not as it was written.
    [[nodiscard]] std::optional<Message> read(std::int64_t seq);
    /// All or none. On a full disk, it still takes writes that insert nothing.
    void commit(std::span<const OutboxWrite* const> writes);

private:
    void write(std::span<const OutboxWrite* const> writes);

    std::unique_ptr<FileLock> lock_;
    DiskReserve reserve_;
    SQLite::Database database_;
    SQLite::Statement insert_;
    SQLite::Statement update_;
    SQLite::Statement remove_;
    /// A connection of its own, so that deliveries go on while a commit waits for the disk.
    std::mutex readerMutex_;
    SQLite::Database reader_;
    SQLite::Statement select_;
};

}  // namespace switchyard::detail
