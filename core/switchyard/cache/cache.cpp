#include <switchyard/cache/cache.h>

#include <switchyard/cache/recent_values.h>
#include <switchyard/guard/resource.h>

namespace switchyard::detail {

class CacheTable final : public Attachment {
public:
    explicit CacheTable(Guard guard) : guard_{std::move(guard)}, clock_{&guard_.resource().clock()} {}

    void policyChanged() override {
        RecentValues::Removed removed;
        const std::scoped_lock lock{lock_};
        policy_ = guard_.resource().policy()->cache;
        values_.shrinkTo(static_cast<std::size_t>(policy_.maxEntries), removed);
    }

    void addTo(ResourceReport& report) override {
        const std::scoped_lock lock{lock_};
        counts_.entries = values_.size();
        report.cache = CacheStatus{counts_} += report.cache.value_or(CacheStatus{});
    }

    CachedAny find(std::string_view key, bool staleToo) {
        const TimePoint now = clock_->now();
        const std::scoped_lock lock{lock_};
        CachedAny found = lookUp(key, now, staleToo);
        counts_.hits += found.value && !staleToo ? 1U : 0U;
        return found;
    }

    Result<CachedAny> load(std::string_view key, const UntypedCache::Loader& loader, const CallOptions& options) {
        const TimePoint deadline = Admission{options, Patience::None}.deadline;
        while (true) {
            const TimePoint now = clock_->now();
            std::unique_lock lock{lock_};
            if (CachedAny fresh = lookUp(key, now, false); fresh.value) {
                ++counts_.hits;
                return fresh;
            }
            Flights& running = flights_[std::string{key}];
            // A load that is past its deadline may never end, so it holds its key no longer.
            if (running.empty() || now >= running.back()->until.load()) {
                const auto flight = running.emplace_back(std::make_shared<Flight>(*clock_));
                lock.unlock();
                return lead(key, flight, loader);
            }
            const std::shared_ptr<Flight> flight = running.back();
            lock.unlock();
            if (!follow(*flight, deadline)) {
                return answer(key, std::unexpected{Failure{Outcome::TimedOut}}, &CacheStatus::shared);
            }
            // A refusal may have been for the leader's own key or deadline, and costs nothing to try again.
            if (flight->result || flight->result.error().ran) {
                return answer(key, flight->result, &CacheStatus::shared);
            }
        }
    }

    void replace(std::string_view key, std::shared_ptr<const void> value) {
        RecentValues::Removed removed;
        const std::scoped_lock lock{lock_};
        if (const auto running = flights_.find(key); running != flights_.end()) {
            flights_.erase(running);
        }
        store(key, std::move(value), removed);
    }

private:
    using Loaded = Result<std::shared_ptr<const void>>;

    struct Flight final : UntypedCache::Load {
        explicit Flight(const Clock& time) : clock{&time} { noteDeadline(never); }

        void noteDeadline(TimePoint deadline) noexcept override {
            constexpr std::chrono::seconds patience{30};
            until = deadline == never ? clock->now() + patience : deadline;
        }

        const Clock* clock;
        std::atomic<TimePoint> until;
        Signal landed;
        Loaded result = std::unexpected{Failure{}};
    };

    /// Of one key, oldest first. A load that is taken out stores nothing.
    using Flights = std::vector<std::shared_ptr<Flight>>;

    CachedAny lookUp(std::string_view key, TimePoint now, bool staleToo) {
        const RecentValues::Entry* entry = values_.use(key);
        if (entry == nullptr) {
            return {};
        }
        const double life =
            static_cast<double>(policy_.ttl.count()) * (1 - (entry->luck * policy_.jitter.tenths / Percent::whole));
        const TimePoint staleAt = entry->storedAt + Duration{static_cast<Duration::rep>(life)};
        return now < staleAt + (staleToo ? policy_.staleFor : Duration::zero())
                   ? CachedAny{entry->value, now >= staleAt}
                   : CachedAny{};
    }

    void store(std::string_view key, std::shared_ptr<const void> value, RecentValues::Removed& removed) {
        values_.remove(key, removed);
        if (value) {
            constexpr int steps = 1'000'000;
            const double luck = static_cast<double>(guard_.resource().runtime().random.upTo(steps)) / steps;
            values_.add({std::string{key}, std::move(value), clock_->now(), luck});
            values_.shrinkTo(static_cast<std::size_t>(policy_.maxEntries), removed);
        }
    }

    Result<CachedAny> lead(std::string_view key, const std::shared_ptr<Flight>& flight,
                           const UntypedCache::Loader& loader) {
        try {
            flight->result = loader(*flight);
        } catch (...) {
            land(key, flight);
            throw;
        }
        land(key, flight);
        return answer(key, flight->result, &CacheStatus::loads);
    }

    void land(std::string_view key, const std::shared_ptr<Flight>& flight) {
        RecentValues::Removed removed;
        std::unique_lock lock{lock_};
        if (const auto running = flights_.find(key); running != flights_.end()) {
            Flights& flights = running->second;
            const auto own = std::ranges::find(flights, flight);
            // If the dependency has answered, neither what it said before nor what it says to an older load is served.
            if (own != flights.end() && (flight->result || flight->result.error().outcome == Outcome::Ignored)) {
                store(key, flight->result && flight->keeps ? *flight->result : nullptr, removed);
                flights.erase(flights.begin(), own);
            }
            if (std::erase(flights, flight); flights.empty()) {
                flights_.erase(running);
            }
        }
        lock.unlock();
        flight->landed.raise();
    }

    /// Returns whether it landed in time.
    bool follow(Flight& flight, TimePoint deadline) const {
        const auto until = [&] { return std::min(deadline, flight.until.load()); };
        // Each attempt of the load moves its deadline, also to an earlier time.
        constexpr std::chrono::milliseconds look{50};
        while (!clock_->waitFor(flight.landed, std::min(until(), clock_->now() + look))) {
            if (clock_->now() >= until()) {
                return false;
            }
        }
        return true;
    }

    Result<CachedAny> answer(std::string_view key, const Loaded& loaded, std::uint64_t CacheStatus::* countOfValue) {
        const TimePoint now = clock_->now();
        const std::scoped_lock lock{lock_};
        if (loaded) {
            ++(counts_.*countOfValue);
            return CachedAny{*loaded};
        }
        if (CachedAny old = lookUp(key, now, true); old.value) {
            ++(old.stale ? counts_.stale : counts_.hits);
            return old;
        }
        ++counts_.failed;
        return std::unexpected{loaded.error()};
    }

    Guard guard_;
    Clock* clock_;
    SpinLock lock_;
    CachePolicy policy_;
    RecentValues values_;
    ByName<Flights> flights_;
    CacheStatus counts_;
};

UntypedCache::UntypedCache(const Guard& guard) : table_{std::make_shared<CacheTable>(guard)} {
    guard.resource().attach(table_);
    table_->policyChanged();
}

CachedAny UntypedCache::find(std::string_view key, bool staleToo) const { return table_->find(key, staleToo); }

Result<CachedAny> UntypedCache::load(std::string_view key, const Loader& loader, const CallOptions& options) const {
    return table_->load(key, loader, options);
}

void UntypedCache::replace(std::string_view key, std::shared_ptr<const void> value) const {
    table_->replace(key, std::move(value));
}

}  // namespace switchyard::detail
