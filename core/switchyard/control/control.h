#pragma once

#include <switchyard/protocol/change.h>
#include <switchyard/protocol/status.h>
#include <switchyard/store/store.h>

#include <switchyard/base/worker.h>

#include <deque>

namespace switchyard {

/// What is in force, for readers.
struct PublishedSetup {
    /// Counts up within one run.
    std::uint64_t version = 0;
    Setup setup;
};

/// The only writer. Every change, an expiry too, is validated, committed and applied here, one at a time, on a thread
/// of its own. Thread-safe.
class Control {
public:
    using OpenStore = std::function<std::unique_ptr<Store>(Worker&)>;
    using OnResult = std::function<void(ChangeResult)>;

    /// Returns once the stored overrides are in force. The registry and router must outlive it.
    Control(std::string instance, Policies file, Registry& registry, Router& router, const OpenStore& openStore);
    Control(const Control&) = delete;
    Control& operator=(const Control&) = delete;
    /// Waits for a write that has begun, and drops the changes still queued.
    ~Control();

    /// Success means on disk and in force. A change with no id is given one. `onResult` runs on the control thread.
    void submit(Change change, std::string author, OnResult onResult);
    [[nodiscard]] std::shared_ptr<const PublishedSetup> published() const;

private:
    struct Job {
        Change change;
        std::string author;
        std::string digest;
        OnResult onResult;
    };

    void begin();
    void checkAndCommit();
    void afterCommit(const std::string& revision);
    void finish(ChangeResult result);

    void takeState(const StoreState& state);
    void putInForce();
    void announce(const Overrides& before, const InactiveOverrides& inactiveBefore);
    void scheduleExpiry(const OverrideKey& key, const std::string& revision, Duration delay);
    void expire(const OverrideKey& key, const std::string& revision);

    std::string instance_;
    Policies file_;
    Registry* registry_;
    Router* router_;

    // Used on the control thread only.
    std::deque<Job> jobs_;
    StoreState state_;
    /// Their time is up, so they are out of force even if the store cannot be written.
    std::set<std::pair<OverrideKey, std::string>> lapsed_;
    Rules inForce_;

    mutable std::mutex publishedMutex_;
    std::shared_ptr<const PublishedSetup> published_ = std::make_shared<PublishedSetup>();

    std::atomic<bool> stopping_{false};
    Worker worker_{"yard-control"};
    std::unique_ptr<Store> store_;
    std::unique_ptr<Scheduler> timers_;
};

}  // namespace switchyard
