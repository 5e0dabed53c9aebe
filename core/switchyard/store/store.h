#pragma once

#include <switchyard/protocol/change.h>

#include <tl/expected.hpp>

#include <functional>

namespace switchyard {

struct StoreState {
    /// Opaque, and new with each commit.
    std::string revision;
    Overrides overrides;
};

/// Writes that are stored all or none, with their audit rows.
struct Commit {
    std::string changeId{};
    /// Tells a resend from another change with the same id.
    std::string digest{};
    /// Of the whole state, since a change is validated against all of it.
    std::string expectedRevision{};
    std::string author{};
    std::string reason{};
    WallTime time{};

    struct Write {
        OverrideKey key;
        /// Empty lifts the override.
        std::optional<std::string> value{};
        std::optional<WallTime> expiresAt{};
    };
    std::vector<Write> writes{};
    /// It changes no override, and is only recorded.
    std::optional<Action> action{};
};

struct PastChange {
    std::string revision;
    std::string digest;
};

struct AuditRow {
    std::string changeId;
    WallTime time;
    std::string author;
    std::string reason;
    OverrideKey key;
    std::optional<std::string> before;
    std::optional<std::string> after;
    /// If set, the key and the values mean nothing.
    std::optional<Action> action{};
};

struct StoreError {
    enum class Kind : std::uint8_t { NotAsExpected, Failed };
    Kind kind = Kind::Failed;
    std::string cause;
};

/// Where overrides and their audit trail last. Every call returns at once and is thread-safe. Callbacks run one at a
/// time, on the worker that the store was given.
class Store {
public:
    template <class Value>
    using Answer = std::function<void(tl::expected<Value, StoreError>)>;

    virtual ~Store() = default;

    /// Gives the present state, then each new one. A commit's state arrives before its answer.
    virtual void watch(std::function<void(const StoreState&)> onState) = 0;
    /// Answers with the new revision, once it is durable.
    virtual void commit(Commit commit, Answer<std::string> answer) = 0;
    virtual void findChange(std::string changeId, Answer<std::optional<PastChange>> answer) = 0;
    /// The newest first.
    virtual void readAudit(std::size_t most, Answer<std::vector<AuditRow>> answer) = 0;
};

}  // namespace switchyard
