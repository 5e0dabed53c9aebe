#pragma once

#include <switchyard/fleet/history/history_file.h>
#include <switchyard/fleet/snapshot.h>

namespace switchyard::fleet {

/// What the live fleet has to add to its history.
struct Batch {
    SnapshotPtr snapshot;
    std::vector<Block> blocks{};
    Events events{};
};

/// Writes batches to a history file, and keeps that within its ages and its size. Throws as the file does.
class Recorder {
public:
    /// How long counts are kept by the second, and how long anything is.
    static constexpr std::int64_t fineSeconds = 3600;
    static constexpr std::int64_t keptSeconds = 86'400;
    static constexpr std::int64_t usualBytes = std::int64_t{256} << 20;

    /// The file must outlive it.
    explicit Recorder(HistoryFile& file, std::int64_t mostBytes = usualBytes);

    void take(const Batch& batch);

private:
    struct Framed {
        std::size_t signature = 0;
        std::int64_t second = 0;
    };

    void putBlocks(const std::vector<Block>& blocks);
    void putFrames(const Snapshot& snapshot);
    void putTransitions(const Snapshot& snapshot, std::int64_t from);
    void rollUp(std::int64_t end);
    void forgetFine(std::int64_t before);
    void forgetAll(std::int64_t before);
    void tidy(std::int64_t now);

    HistoryFile* file_;
    std::int64_t mostBytes_;
    /// An agent's first reply repeats seconds that an earlier run may have recorded more fully.
    std::int64_t recordedBefore_;
    Stretch watch_;
    ByName<Framed> framed_;
    std::int64_t tidiedAt_ = 0;
};

}  // namespace switchyard::fleet
