#pragma once

#include <switchyard/policy/config.h>
#include <switchyard/protocol/change.h>

#include <expected>
#include <functional>

namespace switchyard {

struct StoreState {
    /// Opaque, and new with each commit.
    std::string revision;
    Overrides overrides;
    /// Commits that are held in memory only, and why.
    std::size_t unsaved = 0;
    std::string trouble{};
    /// For a store that others write too: why it may be behind them, and the changes that it once had and has no more.
    std::string outOfSync{};
    std::vector<std::string> lost{};
};

/// Writes that are stored all or none, with their entry in the audit trail.
struct Commit {
    /// With no steps and no revision yet.
    ChangeRecord record{};
    /// Of the whole state, since a change is validated against all of it.
    std::string expectedRevision{};
    std::vector<Edit> edits{};
    /// If it cannot be stored now, it is held in memory and stored as soon as it can be.
    bool allowMemoryOnly = false;
    AuditRetention retention{};

    /// What it does to these overrides, if it is given that revision.
    [[nodiscard]] ChangeRecord over(const Overrides& overrides, const std::string& revision) const;
};

struct AuditPage {
    std::size_t most = 100;
    /// If set, only what came before this revision.
    std::string before{};
};

struct StoreError {
    enum class Kind : std::uint8_t {
        /// Of the revision that was given.
        NotAsExpected,
        Failed,
        TooLarge,
        /// It cannot be reached, or will not be written to.
        Unavailable,
        /// The commit may have been made, or may be yet.
        Unsettled
    };
    Kind kind = Kind::Failed;
    std::string cause;
};

/// Where overrides and their audit trail last. Every call returns at once and is thread-safe. Callbacks run one at a
/// time, on the worker that the store was given.
class Store {
public:
    template <class Value>
    using Answer = std::function<void(std::expected<Value, StoreError>)>;

    virtual ~Store() = default;

    /// Gives the present state, then each new one. A commit's state arrives before its answer.
    virtual void watch(std::function<void(const StoreState&)> onState) = 0;
    /// Answers once it is durable, or else held in memory as the record says.
    virtual void commit(Commit commit, Answer<ChangeRecord> answer) = 0;
    /// By the time of its answer, watchers have a state with every change that was made before it was asked.
    virtual void findChange(std::string changeId, Answer<std::optional<ChangeRecord>> answer) = 0;
    /// The newest first. A page of large changes may be short; only an empty one is the end.
    virtual void readAudit(AuditPage page, Answer<std::vector<ChangeRecord>> answer) = 0;
};

}  // namespace switchyard
