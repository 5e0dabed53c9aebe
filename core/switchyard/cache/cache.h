#pragma once

#include <switchyard/guard/guard.h>

namespace switchyard {
namespace detail {

class CacheTable;

struct CachedAny {
    std::shared_ptr<const void> value{};
    bool stale = false;
};

/// All of a cache that does not depend on the type of its values.
class UntypedCache {
public:
    /// One guarded call that loads a key for all who want it.
    class Load {
    public:
        virtual ~Load() = default;
        /// As each attempt starts, and with `never` as it ends.
        virtual void noteDeadline(TimePoint deadline) noexcept = 0;
        /// Whether the value is to be kept, rather than only answered.
        bool keeps = false;
    };

    class Attempt {
    public:
        Attempt(Load& load, TimePoint deadline) noexcept : load_{&load} { load.noteDeadline(deadline); }
        Attempt(const Attempt&) = delete;
        Attempt& operator=(const Attempt&) = delete;
        ~Attempt() { load_->noteDeadline(never); }

    private:
        Load* load_;
    };

    using Loader = std::function<Result<std::shared_ptr<const void>>(Load&)>;

    explicit UntypedCache(const Guard& guard);

    /// Its value is null if there is none, or none fresh enough.
    [[nodiscard]] CachedAny find(std::string_view key, bool staleToo) const;
    [[nodiscard]] Result<CachedAny> load(std::string_view key, const Loader& loader, const CallOptions& options) const;
    /// A null value removes the key.
    void replace(std::string_view key, std::shared_ptr<const void> value) const;

private:
    std::shared_ptr<CacheTable> table_;
};

}  // namespace detail

template <class Value>
struct Cached {
    std::shared_ptr<const Value> value;
    /// Past its `ttl`.
    bool stale = false;

    const Value& operator*() const noexcept { return *value; }
    const Value* operator->() const noexcept { return value.get(); }
};

/// Values in front of a guard, kept as the `cache` of its policy says. The least recently used make room for new ones.
/// Copies share their values. Thread-safe.
template <class Value>
class Cache {
public:
    explicit Cache(Guard guard) : guard_{std::move(guard)}, cache_{guard_} {}

    /// The fresh value, or else what `load(Call&)` returns through the guard. Callers of one key share one load.
    /// It may return a `std::expected` of the value. If it is refused or fails, the stale value if there is one, or
    /// else the failure.
    template <detail::GuardedWork Work>
    [[nodiscard]] Result<Cached<Value>> get(std::string_view key, Work&& load, const CallOptions& options = {}) const {
        if (detail::CachedAny hit = cache_.find(key, false); hit.value) [[likely]] {
            return typed(std::move(hit));
        }
        const auto loader = [&](detail::UntypedCache::Load& flight) {
            const auto attempt = [&](Call& call) {
                const detail::UntypedCache::Attempt running{flight, call.deadline()};
                auto made = detail::invokeWithOptional(load, call);
                flight.keeps = call.verdictOr(ResultTraits<decltype(made)>::outcome(made)) == Outcome::Ok;
                return made;
            };
            return guard_.call(attempt, options).and_then([](auto&& made) {
                return share(std::forward<decltype(made)>(made));
            });
        };
        return cache_.load(key, loader, options).transform(typed);
    }

    /// What there is, fresh or stale, with no load. It counts as no read.
    [[nodiscard]] std::optional<Cached<Value>> peek(std::string_view key) const {
        detail::CachedAny found = cache_.find(key, true);
        return found.value ? std::optional{typed(std::move(found))} : std::nullopt;
    }

    /// After either of these, what a load that is already running returns is not kept.
    void put(std::string_view key, Value value) const {
        cache_.replace(key, std::make_shared<const Value>(std::move(value)));
    }
    void erase(std::string_view key) const { cache_.replace(key, nullptr); }

private:
    template <class Made>
    static Result<std::shared_ptr<const void>> share(Made made) {
        // An inner guard's refusal says nothing of the key, so it leaves the old value standing.
        if constexpr (requires {
                          { made.error() } -> std::same_as<Failure&>;
                      }) {
            if (!made) {
                return std::unexpected{std::move(made.error())};
            }
        }
        if constexpr (std::convertible_to<Made, Value>) {
            return std::make_shared<const Value>(std::move(made));
        } else if (made) {
            return share(std::move(*made));
        } else {
            return std::unexpected{
                Failure{.outcome = Outcome::Ignored, .ran = true, .returnedValue = detail::keep(std::move(made))}};
        }
    }

    static Cached<Value> typed(detail::CachedAny found) {
        return {std::static_pointer_cast<const Value>(std::move(found.value)), found.stale};
    }

    Guard guard_;
    detail::UntypedCache cache_;
};

}  // namespace switchyard
