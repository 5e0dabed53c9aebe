#pragma once

#include <switchyard/outbox/outbox.h>

namespace switchyard {

struct Written {
    std::string id;
    /// It is in the outbox, and the database will catch up.
    bool queued = false;
    /// What updating the cache threw, if it did. The write itself stands.
    std::exception_ptr cacheError{};
};

/// Writes that go on while a database is degraded or down. Thread-safe.
///
/// A write goes straight to the outbox's sink, through its guard. If that is refused or fails, it is queued. So is
/// every later write to its key, until the database has caught up: none overtakes a queued one. Then the cache is
/// updated, so that readers see the write. Writes to one key take turns, so the cache gets the database's order.
class WriteBehind {
public:
    using UpdateCache = std::function<void(const Message&)>;

    WriteBehind(Outbox outbox, UpdateCache updateCache);
    WriteBehind(WriteBehind&&) noexcept;
    ~WriteBehind();

    /// After an error the cache has not been touched. A direct write that the sink refuses is such an error.
    [[nodiscard]] OutboxResult<Written> write(std::string key, std::string payload) const;

    /// For its status and dead letters. A message put into it directly takes no turn.
    [[nodiscard]] Outbox& outbox() noexcept { return outbox_; }
    [[nodiscard]] const Outbox& outbox() const noexcept { return outbox_; }

private:
    class KeyTurns;

    Outbox outbox_;
    UpdateCache updateCache_;
    std::unique_ptr<KeyTurns> turns_;
};

}  // namespace switchyard
