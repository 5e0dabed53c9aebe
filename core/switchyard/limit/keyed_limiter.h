#pragma once

#include <switchyard/limit/heaviest_keys.h>
#include <switchyard/limit/limiter.h>

#include <memory>

namespace switchyard {

struct KeysStatus {
    std::int64_t tracked = 0;
    /// Since the start: calls of new keys that had to share one allowance.
    std::uint64_t overflowed = 0;
    /// Since the start: how often a key was shut out by `blockFor`.
    std::uint64_t blocks = 0;
    std::vector<KeyUsage> heaviest{};
};

/// A `Limiter` for each client key, in a table of at most `maxKeys`. A new key takes the place of one that was not used
/// lately, but never of one that is exhausted or blocked. With the table full of those, new keys share one allowance.
/// Only a hash of each key is kept. Thread-safe.
class KeyedLimiter {
public:
    /// The seed keeps clients from choosing keys that collide. Throws `ConfigError` for values out of range.
    KeyedLimiter(const LimitPolicy& policy, std::uint64_t seed, TimePoint origin = {});
    ~KeyedLimiter();

    [[nodiscard]] LimitDecision tryAcquire(std::string_view key, TimePoint now, std::int64_t cost = 1,
                                           Duration patience = {});
    void cancel(std::string_view key, TimePoint readyAt);

    /// Each key keeps what it has spent. A table that is now too large shrinks as new keys come.
    void configure(const LimitPolicy& policy, TimePoint now);

    [[nodiscard]] KeysStatus status(TimePoint now);

private:
    class Table;
    std::unique_ptr<Table> table_;
};

}  // namespace switchyard
