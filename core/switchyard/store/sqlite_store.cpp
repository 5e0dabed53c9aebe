#include <switchyard/store/sqlite_store.h>

#include <switchyard/policy/config.h>
#include <switchyard/sqlite/database.h>
#include <switchyard/sqlite/query.h>

#include <SQLiteCpp/Statement.h>
#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>

namespace switchyard {
namespace {

using sql::optionalTextIn;
using sql::timeIn;

constexpr std::array storeMigrations{R"sql(
    CREATE TABLE changes (
        revision INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        digest TEXT NOT NULL,
        time INTEGER NOT NULL,
        author TEXT NOT NULL,
        reason TEXT NOT NULL);
    CREATE TABLE overrides (
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        value TEXT NOT NULL,
        expires_at INTEGER,
        revision INTEGER NOT NULL REFERENCES changes,
        PRIMARY KEY (kind, target));
    CREATE TABLE audit (
        revision INTEGER NOT NULL REFERENCES changes,
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        value_before TEXT,
        value_after TEXT,
        expires_at INTEGER);
)sql",
                                     R"sql(
    CREATE TABLE actions (
        revision INTEGER NOT NULL REFERENCES changes,
        kind TEXT NOT NULL,
        target TEXT NOT NULL,
        message TEXT NOT NULL);
)sql"};

constexpr DatabaseFormat storeFormat{.applicationId = 0x53575953, .migrations = storeMigrations};

OverrideKey keyIn(SQLite::Statement& row) {
    const auto kind = parseEnum<OverrideKind>(row.getColumn("kind").getString());
    if (!kind) {
        throw SQLite::Exception{"an override is of an unknown kind"};
    }
    return {*kind, row.getColumn("target").getString()};
}

std::optional<Action> actionIn(SQLite::Statement& row) {
    const auto kind = parseEnum<ActionKind>(row.getColumn("kind").getString());
    return kind
               ? std::optional{Action{*kind, row.getColumn("target").getString(), row.getColumn("message").getString()}}
               : std::nullopt;
}

class SqliteStore final : public Store {
public:
    SqliteStore(const std::filesystem::path& file, Worker& worker)
        : database_{openDatabase(file, storeFormat)}, worker_{&worker}, state_{readState()} {}

    void watch(std::function<void(const StoreState&)> onState) override {
        worker_->post([this, onState = std::move(onState)] { watchers_.emplace_back(onState)(state_); });
    }

    void commit(Commit commit, Answer<std::string> answer) override {
        run(std::move(answer), [this, commit = std::move(commit)]() -> tl::expected<std::string, StoreError> {
            if (commit.expectedRevision != state_.revision || lookUp(commit.changeId)) {
                return tl::unexpected{StoreError{StoreError::Kind::NotAsExpected, "another change came first"}};
            }
            state_ = write(commit);
            for (const auto& watcher : watchers_) {
                watcher(state_);
            }
            return state_.revision;
        });
    }

    void findChange(std::string changeId, Answer<std::optional<PastChange>> answer) override {
        run(std::move(answer), [this, changeId = std::move(changeId)] { return lookUp(changeId); });
    }

    void readAudit(std::size_t most, Answer<std::vector<AuditRow>> answer) override {
        run(std::move(answer), [this, most] {
            std::vector<AuditRow> rows;
            auto row = query(
                "SELECT * FROM (SELECT rowid AS position, revision, kind, target, value_before, value_after, NULL AS "
                "message FROM audit "
                "UNION ALL SELECT rowid, revision, kind, target, NULL, NULL, message FROM actions) "
                "JOIN changes USING (revision) ORDER BY revision DESC, position DESC LIMIT ?",
                static_cast<std::int64_t>(most));
            while (row.executeStep()) {
                const std::optional<Action> action = actionIn(row);
                rows.push_back({row.getColumn("id").getString(), timeIn(row.getColumn("time")),
                                row.getColumn("author").getString(), row.getColumn("reason").getString(),
                                action ? OverrideKey{} : keyIn(row), optionalTextIn(row.getColumn("value_before")),
                                optionalTextIn(row.getColumn("value_after")), action});
            }
            return rows;
        });
    }

private:
    template <class Value, class Operation>
    void run(Answer<Value> answer, Operation operation) {
        worker_->post([answer = std::move(answer), operation = std::move(operation)] {
            answer([&]() -> tl::expected<Value, StoreError> {
                try {
                    return operation();
                } catch (const std::exception& error) {
                    return tl::unexpected{StoreError{StoreError::Kind::Failed, error.what()}};
                }
            }());
        });
    }

    template <class... Values>
    SQLite::Statement query(const char* text, const Values&... values) {
        return sql::query(database_, text, values...);
    }

    std::optional<PastChange> lookUp(const std::string& changeId) {
        auto row = query("SELECT revision, digest FROM changes WHERE id = ?", changeId);
        return row.executeStep() ? std::optional{PastChange{row.getColumn(0).getString(), row.getColumn(1).getString()}}
                                 : std::nullopt;
    }

    StoreState readState() {
        StoreState state{database_.execAndGet("SELECT coalesce(max(revision), 0) FROM changes").getString(), {}};
        auto row = query("SELECT * FROM overrides JOIN changes USING (revision)");
        while (row.executeStep()) {
            const SQLite::Column expiry = row.getColumn("expires_at");
            state.overrides[keyIn(row)] = {.value = row.getColumn("value").getString(),
                                           .author = row.getColumn("author").getString(),
                                           .reason = row.getColumn("reason").getString(),
                                           .changeId = row.getColumn("id").getString(),
                                           .revision = row.getColumn("revision").getString(),
                                           .createdAt = timeIn(row.getColumn("time")),
                                           .expiresAt = expiry.isNull() ? std::nullopt : std::optional{timeIn(expiry)}};
        }
        return state;
    }

    StoreState write(const Commit& commit) {
        SQLite::Transaction transaction{database_};
        query("INSERT INTO changes (id, digest, time, author, reason) VALUES (?, ?, ?, ?, ?)", commit.changeId,
              commit.digest, commit.time, commit.author, commit.reason)
            .exec();
        const std::int64_t revision = database_.getLastInsertRowid();
        for (const Commit::Write& edit : commit.writes) {
            const std::string kind{nameOf(edit.key.kind)};
            const std::string& target = edit.key.target;
            query(
                "INSERT INTO audit VALUES (?1, ?2, ?3, (SELECT value FROM overrides WHERE kind = ?2 AND target = ?3), "
                "?4, ?5)",
                revision, kind, target, edit.value, edit.expiresAt)
                .exec();
            if (edit.value) {
                query("REPLACE INTO overrides VALUES (?, ?, ?, ?, ?)", kind, target, edit.value, edit.expiresAt,
                      revision)
                    .exec();
            } else {
                query("DELETE FROM overrides WHERE kind = ? AND target = ?", kind, target).exec();
            }
        }
        if (const std::optional<Action>& action = commit.action) {
            query("INSERT INTO actions VALUES (?, ?, ?, ?)", revision, std::string{nameOf(action->kind)},
                  action->target, action->message)
                .exec();
        }
        StoreState state = readState();
        transaction.commit();
        return state;
    }

    SQLite::Database database_;
    Worker* worker_;
    StoreState state_;
    std::vector<std::function<void(const StoreState&)>> watchers_;
};

}  // namespace

std::unique_ptr<Store> openSqliteStore(const std::filesystem::path& file, Worker& worker) {
    try {
        return std::make_unique<SqliteStore>(file, worker);
    } catch (const SQLite::Exception& error) {
        throw ConfigError{fmt::format("cannot read {}: {}", file.string(), error.what())};
    }
}

}  // namespace switchyard
