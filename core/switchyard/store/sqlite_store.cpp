#include <switchyard/store/sqlite_store.h>

#include <switchyard/sqlite/database.h>
#include <switchyard/store/override_file.h>

#include <sqlite3.h>

#include <deque>
#include <format>
#include <fstream>
#include <ranges>

namespace switchyard {
namespace {

class SqliteStore final : public Store {
public:
    SqliteStore(const std::filesystem::path& file, Worker& worker)
        : file_{file}, worker_{&worker}, state_{file_.takeFirstState()} {}
    SqliteStore(const SqliteStore&) = delete;
    SqliteStore& operator=(const SqliteStore&) = delete;
    ~SqliteStore() override { saveUnsaved(); }

    void watch(std::function<void(const StoreState&)> onState) override {
        worker_->post([this, onState = std::move(onState)] { watchers_.emplace_back(onState)(state_); });
    }

    void commit(Commit commit, Answer<ChangeRecord> answer) override {
        run(std::move(answer), [this, commit = std::move(commit)] { return make(commit); });
    }

    void findChange(std::string changeId, Answer<std::optional<ChangeRecord>> answer) override {
        run(std::move(answer), [this, changeId = std::move(changeId)] { return lookUp(changeId); });
    }

    void readAudit(AuditPage page, Answer<std::vector<ChangeRecord>> answer) override {
        run(std::move(answer),
            [this, page = std::move(page)]() -> std::expected<std::vector<ChangeRecord>, StoreError> {
                const std::int64_t before = page.before.empty() ? INT64_MAX : numberOfRevision(page.before);
                if (before <= 0) {
                    return std::unexpected{StoreError{StoreError::Kind::NotAsExpected, "before: that is no revision"}};
                }
                std::vector<ChangeRecord> records;
                for (const ChangeRecord& record : std::views::reverse(unsaved_)) {
                    if (records.size() < page.most && numberOfRevision(record.revision) < before) {
                        records.push_back(record);
                    }
                }
                std::ranges::move(file_.readBefore(before, page.most - records.size()), std::back_inserter(records));
                return records;
            });
    }

private:
    template <class Value, class Operation>
    void run(Answer<Value> answer, Operation operation) {
        worker_->post([answer = std::move(answer), operation = std::move(operation)] {
            answer([&]() -> std::expected<Value, StoreError> {
                try {
                    return operation();
                } catch (const std::exception& error) {
                    return std::unexpected{StoreError{StoreError::Kind::Failed, error.what()}};
                }
            }());
        });
    }

    std::optional<ChangeRecord> lookUp(const std::string& changeId) {
        if (const auto held = std::ranges::find(unsaved_, changeId, &ChangeRecord::id); held != unsaved_.end()) {
            return *held;
        }
        try {
            return file_.find(changeId);
        } catch (const SQLite::Exception& error) {
            if (error.getErrorCode() == SQLITE_BUSY) {
                throw;
            }
            // A file that may never be read again must not stop a change in memory.
            return std::nullopt;
        }
    }

    std::expected<ChangeRecord, StoreError> make(const Commit& commit) {
        if (commit.expectedRevision != state_.revision || lookUp(commit.record.id)) {
            return std::unexpected{StoreError{StoreError::Kind::NotAsExpected, "another change came first"}};
        }
        retention_ = commit.retention;
        if (saveUnsaved()) {
            tellWatchers();
        }
        ChangeRecord record =
            commit.over(state_.overrides, revisionOf(numberOfRevision(state_.revision) + 1, commit.record.digest));
        if (!unsaved_.empty() || !save(record)) {
            constexpr std::size_t mostUnsaved = 1000;
            if (!commit.allowMemoryOnly || unsaved_.size() >= mostUnsaved) {
                return std::unexpected{StoreError{StoreError::Kind::Failed, state_.trouble}};
            }
            record.memoryOnly = true;
            unsaved_.push_back(record);
            keepTrying();
        }
        state_.revision = record.revision;
        for (const Step& step : record.steps) {
            if (step.after) {
                (state_.overrides[step.key] = *step.after).memoryOnly = record.memoryOnly;
            } else {
                state_.overrides.erase(step.key);
            }
        }
        tellWatchers();
        return record;
    }

    bool save(const ChangeRecord& record) {
        try {
            file_.write(record, retention_);
            return true;
        } catch (const SQLite::Exception& error) {
            state_.trouble =
                error.getErrorCode() == SQLITE_BUSY ? "another program has the store open and locked" : error.what();
            return false;
        }
    }

    /// In order. Returns whether it saved any.
    bool saveUnsaved() {
        const std::size_t before = unsaved_.size();
        for (; !unsaved_.empty() && save(unsaved_.front()); unsaved_.pop_front()) {
            for (auto& [key, entry] : state_.overrides) {
                entry.memoryOnly = entry.memoryOnly && entry.revision != unsaved_.front().revision;
            }
        }
        return unsaved_.size() != before;
    }

    void keepTrying() {
        worker_->cancel(retry_);
        retry_ = worker_->runAt(std::chrono::steady_clock::now() + std::chrono::seconds{2}, [this] {
            if (saveUnsaved()) {
                tellWatchers();
            }
            if (!unsaved_.empty()) {
                keepTrying();
            }
        });
    }

    void tellWatchers() {
        state_.unsaved = unsaved_.size();
        for (const auto& watcher : watchers_) {
            watcher(state_);
        }
    }

    OverrideFile file_;
    Worker* worker_;
    StoreState state_;
    AuditRetention retention_;
    std::deque<ChangeRecord> unsaved_;
    TimerId retry_;
    std::vector<std::function<void(const StoreState&)>> watchers_;
};

std::string damagedPrefix(const std::filesystem::path& file) { return file.filename().string() + ".damaged-"; }

// The journal goes first: left beside a new file, it would be taken for that file's.
void setAside(const std::filesystem::path& file, const std::string& cause) try {
    std::filesystem::path folder;
    int number = 0;
    do {
        folder = file.parent_path() / (damagedPrefix(file) + std::to_string(++number));
    } while (!std::filesystem::create_directory(folder));
    for (const char* suffix : {"-wal", "-shm", "-journal", ""}) {
        if (const std::filesystem::path part = file.string() + suffix; std::filesystem::exists(part)) {
            std::filesystem::rename(part, folder / part.filename());
        }
    }
    std::ofstream{folder / "cause.txt"} << cause << '\n';
} catch (const std::filesystem::filesystem_error& error) {
    throw ConfigError{std::format("{}, and it cannot be set aside: {}", cause, error.code().message())};
}

// Made under another name, so that an empty file can only mean damage.
std::unique_ptr<Store> openOrMake(const std::filesystem::path& file, Worker& worker) try {
    if (!std::filesystem::exists(file)) {
        const std::string draft = file.string() + ".new";
        for (const std::string& stale :
             {draft, draft + "-journal", file.string() + "-journal", file.string() + "-wal"}) {
            std::filesystem::remove(stale);
        }
        std::ignore = OverrideFile{draft};
        std::filesystem::remove(draft + "-journal");
        std::filesystem::rename(draft, file);
    } else if (std::filesystem::is_empty(file)) {
        throw DamagedDatabase{file.string() + " is empty"};
    }
    return std::make_unique<SqliteStore>(file, worker);
} catch (const std::filesystem::filesystem_error& error) {
    throw ConfigError{std::format("cannot use {}: {}", file.string(), error.code().message())};
}

}  // namespace

std::unique_ptr<Store> openSqliteStore(const std::filesystem::path& file, Worker& worker) {
    try {
        return openOrMake(file, worker);
    } catch (const DamagedDatabase& damage) {
        setAside(file, damage.what());
    } catch (const ForeignDatabase& stranger) {
        setAside(file, stranger.what());
    }
    return openOrMake(file, worker);
}

std::vector<std::filesystem::path> damagedCopiesOf(const std::filesystem::path& file) {
    std::vector<std::filesystem::path> copies;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator{file.parent_path(), unreadable}) {
        if (entry.path().filename().string().starts_with(damagedPrefix(file))) {
            copies.push_back(entry.path());
        }
    }
    std::ranges::sort(copies);
    return copies;
}

}  // namespace switchyard
