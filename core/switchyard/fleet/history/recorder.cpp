#include <switchyard/fleet/history/recorder.h>

#include <switchyard/fleet/analysis/series.h>
#include <switchyard/fleet/history/frame.h>
#include <switchyard/sqlite/query.h>

#include <SQLiteCpp/Transaction.h>

namespace switchyard::fleet {

Recorder::Recorder(HistoryFile& file, std::int64_t mostBytes)
    : file_{&file}, mostBytes_{mostBytes}, recordedBefore_{file.extent(1).end} {}

void Recorder::take(const Batch& batch) {
    const Snapshot& snapshot = *batch.snapshot;
    SQLite::Transaction transaction{file_->database()};
    // After a longer pause, such as a laptop's sleep, nothing is known of the time between.
    constexpr int longestPause = 10;
    if (snapshot.second > watch_.end + longestPause) {
        watch_ = {snapshot.second, snapshot.second};
        framed_.clear();
        // The clock may have been set back since the last run.
        recordedBefore_ = std::min(recordedBefore_, snapshot.second);
    }
    putTransitions(snapshot, watch_.end - 1);
    watch_.end = snapshot.second + 1;
    sql::query(file_->database(), "INSERT OR REPLACE INTO watches VALUES (?, ?)", watch_.first, watch_.end).exec();
    putFrames(snapshot);
    putBlocks(batch.blocks);
    file_->putEvents(batch.events);
    if (snapshot.second >= tidiedAt_ + Block::seconds) {
        tidy(tidiedAt_ = snapshot.second);
    }
    transaction.commit();
}

void Recorder::putBlocks(const std::vector<Block>& blocks) {
    for (const Block& block : blocks) {
        if (block.start >= recordedBefore_) {
            file_->putBlock(block);
        } else if (block.end() > recordedBefore_) {
            Block rest = block;
            const std::int64_t known = std::exchange(rest.start, recordedBefore_) - recordedBefore_;
            rest.covered.erase(rest.covered.begin(), rest.covered.begin() - known);
            for (auto& [name, tallies] : rest.tallies) {
                tallies.erase(tallies.begin(), tallies.begin() - known);
            }
            file_->putBlock(rest);
        }
    }
}

void Recorder::putFrames(const Snapshot& snapshot) {
    const auto put = [&](const std::string& subject, bool routine) {
        sql::query(file_->database(), "INSERT OR REPLACE INTO frames VALUES (?, ?, ?, ?)", snapshot.second, subject,
                   std::int64_t{routine ? 1 : 0}, sql::Blob{compressed(encodeFrame(snapshot, subject))})
            .exec();
    };
    const ByName<std::size_t> signatures = frameSignatures(snapshot);
    std::erase_if(framed_, [&](const auto& entry) {
        if (!signatures.contains(entry.first)) {
            put(entry.first, false);
        }
        return !signatures.contains(entry.first);
    });
    for (const auto& [subject, signature] : signatures) {
        Framed& last = framed_[subject];
        if (last.signature != signature || snapshot.second >= last.second + Block::seconds) {
            put(subject, last.signature == signature && last.second / Block::minute == snapshot.second / Block::minute);
            last = {signature, snapshot.second};
        }
    }
}

void Recorder::putTransitions(const Snapshot& snapshot, std::int64_t from) {
    SQLite::Statement insert{file_->database(), "INSERT OR REPLACE INTO transitions VALUES (?, ?, ?, ?, ?)"};
    for (const ServiceView& service : snapshot.services) {
        for (const ResourceView& resource : service.resources) {
            for (const InstanceView& instance : resource.instances) {
                for (const auto& [second, condition] : instance.timeline) {
                    if (second >= from) {
                        sql::with(insert, second, service.name, resource.key.name, instance.url,
                                  std::string{nameOf(condition)})
                            .exec();
                    }
                }
            }
        }
    }
}

void Recorder::rollUp(std::int64_t end) {
    std::map<std::pair<std::int64_t, std::string>, Block> minutes;
    file_->forEachBlock(1, {file_->extent(Block::minute).end, end}, [&](const Block& block) {
        const std::int64_t start = alignedDown(block.start, Block::minute);
        Block& minute =
            minutes.try_emplace({start, block.subject}, Block{block.subject, start, Block::minute, {0}}).first->second;
        minute.covered[0] =
            std::min(std::accumulate(block.covered.begin(), block.covered.end(), minute.covered[0]), Block::minute);
        for (const auto& [name, tallies] : block.tallies) {
            Tally& sum = minute.tallies.try_emplace(name, 1).first->second.front();
            std::ranges::for_each(tallies, [&sum](const Tally& tally) { sum += tally; });
        }
    });
    for (const auto& [key, minute] : minutes) {
        file_->putBlock(minute);
    }
}

void Recorder::forgetFine(std::int64_t before) {
    for (const char* statement :
         {"DELETE FROM blocks WHERE step = 1 AND start < ?", "DELETE FROM frames WHERE routine AND second < ?"}) {
        sql::query(file_->database(), statement, alignedDown(before, Block::minute)).exec();
    }
}

void Recorder::forgetAll(std::int64_t before) {
    for (const char* statement :
         {"DELETE FROM blocks WHERE step IN (1, 60) AND start < ?", "DELETE FROM frames WHERE second < ?",
          "DELETE FROM transitions WHERE second < ?", "DELETE FROM watches WHERE finish < ?",
          "DELETE FROM events WHERE is_change IN (0, 1) AND time < ? * 1000"}) {
        sql::query(file_->database(), statement, alignedDown(before, Block::minute)).exec();
    }
}

void Recorder::tidy(std::int64_t now) {
    // A minute is summed once no late reply can add to it.
    const std::int64_t settled = alignedDown(now - Series::reach - (std::int64_t{2} * Block::seconds), Block::minute);
    rollUp(settled);
    forgetFine(now - fineSeconds);
    forgetAll(now - keptSeconds);

    // SQLite reuses the pages that are freed. Room is left for what comes before the next tidying.
    const auto isFull = [this] {
        return file_->database()
                   .execAndGet(
                       "SELECT (page_count - freelist_count) * page_size "
                       "FROM pragma_page_count, pragma_freelist_count, pragma_page_size")
                   .getInt64() > mostBytes_ / 10 * 9;
    };
    // Seconds and minutes give way in proportion.
    for (std::int64_t percent = 99; percent >= 0 && isFull(); --percent) {
        forgetFine(std::min(now - (fineSeconds * percent / 100), settled));
        forgetAll(std::min(now - (keptSeconds * percent / 100), settled));
    }
}

}  // namespace switchyard::fleet
