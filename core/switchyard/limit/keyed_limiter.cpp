#include <switchyard/limit/keyed_limiter.h>

#include <switchyard/base/text.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <format>
#include <list>
#include <map>
#include <mutex>
#include <unordered_map>

namespace switchyard {
namespace {

/// Status goes to everyone with a viewer's token, so a credential must not be in it.
bool namesACredential(std::string per) {
    std::ranges::transform(per, per.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    std::erase_if(per, [](char letter) { return letter == '-' || letter == '_' || letter == ' '; });
    return std::ranges::any_of(
        std::array{"auth", "token", "secret", "password", "cookie", "session", "apikey", "accesskey", "bearer"},
        [&](const char* word) { return per.contains(word); });
}

}  // namespace

class KeyedLimiter::Table {
public:
    Table(const LimitPolicy& policy, std::uint64_t seed, TimePoint origin)
        : policy_{policy},
          seed_{seed},
          origin_{origin},
          fresh_{std::in_place, policy, origin},
          overflow_{policy, origin} {}

    LimitDecision tryAcquire(std::string_view key, TimePoint now, std::int64_t cost, Duration patience) {
        const std::uint64_t id = idOf(key);
        const std::scoped_lock lock{lock_};
        Entry* entry = findOrAdd(id, now);
        if (entry == nullptr) {
            ++overflowed_;
            return overflow_.tryAcquire(now, cost, patience);
        }
        const LimitDecision decision = current(*entry).tryAcquire(now, cost, patience);
        blocks_ += decision.startsBlock ? 1 : 0;
        heaviest_.count(id, entry->counter, decision.kind == LimitDecision::Kind::Refused, now,
                        [&] { return labelOf(key); });
        return decision;
    }

    void cancel(std::string_view key, TimePoint readyAt) {
        const std::scoped_lock lock{lock_};
        const auto found = index_.find(idOf(key));
        (found == index_.end() ? overflow_ : current(*found->second)).cancel(readyAt);
    }

    void configure(const LimitPolicy& policy, TimePoint now) {
        const Limiter fresh{policy, origin_};
        const std::scoped_lock lock{lock_};
        fresh_.emplace(fresh);
        overflow_.configure(policy, now);
        policy_ = policy;
        changedAt_ = now;
        ++version_;
        unpark(never);
    }

    KeysStatus status(TimePoint now) {
        const std::scoped_lock lock{lock_};
        return {std::ssize(index_), overflowed_, blocks_, heaviest_.read(now)};
    }

private:
    struct Entry {
        std::uint64_t id;
        Limiter limiter;
        std::uint64_t version;
        HeaviestKeys::Counter counter{};
        bool parked = false;
    };
    using Entries = std::list<Entry>;

    [[nodiscard]] std::uint64_t idOf(std::string_view key) const {
        return XXH3_64bits_withSeed(key.data(), key.size(), seed_);
    }

    [[nodiscard]] std::string labelOf(std::string_view key) const {
        if (!key.empty() && namesACredential(policy_.per)) {
            return std::format("#{:08x}", XXH3_64bits(key.data(), key.size()) >> 32U);
        }
        return excerpt(key, 64);
    }

    /// A key takes up a new policy when it is next looked at, so that a change does not hold calls up.
    Limiter& current(Entry& entry) {
        if (entry.version != version_) {
            entry.limiter.configure(policy_, changedAt_);
            entry.version = version_;
        }
        return entry.limiter;
    }

    Entry* findOrAdd(std::uint64_t id, TimePoint now) {
        if (const auto found = index_.find(id); found != index_.end()) {
            if (!found->second->parked) {
                byUse_.splice(byUse_.begin(), byUse_, found->second);
            }
            return &*found->second;
        }
        if (std::ssize(index_) >= policy_.maxKeys && !evictOne(now)) {
            return nullptr;
        }
        if (std::ssize(index_) >= policy_.maxKeys) {
            evictOne(now);
        }
        byUse_.push_front({id, *fresh_, version_});  // NOLINT(bugprone-unchecked-optional-access): never empty
        index_.emplace(id, byUse_.begin());
        return &byUse_.front();
    }

    /// An evicted key starts afresh, so of the few least recently used it takes the one that has spent least.
    bool evictOne(TimePoint now) {
        constexpr int compared = 4;
        unpark(now);
        auto victim = byUse_.end();
        std::int64_t least = std::numeric_limits<std::int64_t>::max();
        auto after = byUse_.end();
        for (int seen = 0; after != byUse_.begin() && seen < compared && least > 0;) {
            const auto entry = std::prev(after);
            if (const Duration wait = current(*entry).untilRoom(now); wait > Duration::zero()) {
                park(entry, wait == LimitDecision::endless ? never : now + wait);
                continue;
            }
            if (const std::int64_t spent = entry->limiter.status(now).spent; spent < least) {
                victim = entry;
                least = spent;
            }
            after = entry;
            ++seen;
        }
        if (victim == byUse_.end()) {
            return false;
        }
        index_.erase(victim->id);
        byUse_.erase(victim);
        return true;
    }

    void park(Entries::iterator entry, TimePoint until) {
        entry->parked = true;
        parked_.splice(parked_.end(), byUse_, entry);
        parkedUntil_.emplace(until, entry);
    }

    void unpark(TimePoint now) {
        for (; !parkedUntil_.empty() && parkedUntil_.begin()->first <= now; parkedUntil_.erase(parkedUntil_.begin())) {
            const Entries::iterator entry = parkedUntil_.begin()->second;
            entry->parked = false;
            byUse_.splice(byUse_.begin(), parked_, entry);
        }
    }

    SpinLock lock_;
    LimitPolicy policy_;
    std::uint64_t seed_;
    TimePoint origin_;
    std::uint64_t version_ = 0;
    TimePoint changedAt_;
    std::optional<Limiter> fresh_;
    Limiter overflow_;
    std::unordered_map<std::uint64_t, Entries::iterator> index_;
    /// The most recently used first.
    Entries byUse_;
    /// Found exhausted, and set aside until they have room again, so that no eviction looks at them twice.
    Entries parked_;
    std::multimap<TimePoint, Entries::iterator> parkedUntil_;
    HeaviestKeys heaviest_;
    std::uint64_t overflowed_ = 0;
    std::uint64_t blocks_ = 0;
};

KeyedLimiter::KeyedLimiter(const LimitPolicy& policy, std::uint64_t seed, TimePoint origin)
    : table_{std::make_unique<Table>(policy, seed, origin)} {}

KeyedLimiter::~KeyedLimiter() = default;

LimitDecision KeyedLimiter::tryAcquire(std::string_view key, TimePoint now, std::int64_t cost, Duration patience) {
    return table_->tryAcquire(key, now, cost, patience);
}

void KeyedLimiter::cancel(std::string_view key, TimePoint readyAt) { table_->cancel(key, readyAt); }

void KeyedLimiter::configure(const LimitPolicy& policy, TimePoint now) { table_->configure(policy, now); }

KeysStatus KeyedLimiter::status(TimePoint now) { return table_->status(now); }

}  // namespace switchyard
