#pragma once

#include <switchyard/control/expiries.h>
#include <switchyard/guard/registry.h>
#include <switchyard/store/store.h>

#include <deque>

namespace switchyard {

/// The changes of one scope: each is checked and committed to that scope's store, one at a time. Each scope has its
/// own, so that a store that hangs holds up no other. Used on its store's worker only.
class ChangeQueue {
public:
    using OnResult = std::function<void(ChangeResult)>;

    struct Job {
        Change change;
        std::string author;
        OnResult onResult;
        /// It lifts whatever has lapsed when its turn comes.
        bool isExpiry = false;
        std::string digest{};
    };

    struct Hooks {
        /// Why the change must be refused, if it must.
        std::function<std::optional<Problem>(const Change&)> check;
        /// Runs on any thread when an override's time may be up.
        Task onDue;
    };

    /// The registry must outlive it.
    ChangeQueue(Scope scope, std::string instance, std::unique_ptr<Store> store, Registry& registry, Hooks hooks);

    [[nodiscard]] Store& store() const { return *store_; }
    [[nodiscard]] const StoreState& state() const { return state_; }
    void takeState(const StoreState& state);
    void setRetention(const AuditRetention& retention) { retention_ = retention; }

    void enqueue(Job job);
    /// Thread-safe. It commits nothing more.
    void stop() { stopping_ = true; }

    /// Lapses all that is due, and returns the rest.
    [[nodiscard]] Overrides followTime();
    [[nodiscard]] Overrides unexpired() const;
    [[nodiscard]] bool anyLapsed() const { return expiries_.anyLapsed(); }
    void liftLapsed();
    /// Words such as `expired`. Empty if it knows no cause.
    [[nodiscard]] std::string whyLifted(const OverrideKey& key, const Override& entry) const;

private:
    using OnFound = std::function<void(const std::optional<ChangeRecord>&)>;

    void findChange(const std::string& id, OnFound onFound);
    void begin();
    void repeat(const ChangeRecord& past);
    void beginUndo();
    void checkAndCommit();
    void afterCommit(const ChangeRecord& record);
    void fail(const StoreError& error);
    void finish(ChangeResult result);
    [[nodiscard]] Receipt receiptFor(const ChangeRecord& record) const;

    Scope scope_;
    std::string instance_;
    Registry* registry_;
    Hooks hooks_;
    AuditRetention retention_;
    std::deque<Job> jobs_;
    StoreState state_;
    /// The ids of actions that were recorded and then failed.
    std::set<std::string> unperformed_;
    std::atomic<bool> stopping_{false};
    std::unique_ptr<Store> store_;
    Expiries expiries_;
};

}  // namespace switchyard
