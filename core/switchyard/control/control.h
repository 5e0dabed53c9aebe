#pragma once

#include <switchyard/base/worker.h>
#include <switchyard/control/expiries.h>
#include <switchyard/protocol/status.h>
#include <switchyard/store/store.h>

#include <deque>

namespace switchyard {

/// What is in force, for readers.
struct PublishedSetup {
    /// Counts up within one run.
    std::uint64_t version = 0;
    Setup setup;
    Policies policies;
};

/// The only writer. Every change, an expiry and a reload too, is validated, committed and applied here, one at a time,
/// on a thread of its own. Thread-safe.
class Control {
public:
    using OpenStore = std::function<std::unique_ptr<Store>(Worker&)>;
    using OnResult = std::function<void(ChangeResult)>;

    /// What the config file says.
    struct Basis {
        Policies policies;
        AuditRetention retention{};
    };

    /// Returns once the stored overrides are in force. The registry and router must outlive it.
    Control(std::string instance, Basis file, Registry& registry, Router& router, const OpenStore& openStore);
    Control(const Control&) = delete;
    Control& operator=(const Control&) = delete;
    /// Waits for a write that has begun, and drops the changes still queued.
    ~Control();

    /// Success means in force, and on disk unless the receipt says otherwise. A change with no id is given one.
    /// `onResult` runs on the control thread.
    void submit(Change change, std::string author, OnResult onResult);
    /// Lays the overrides over new, valid policies, and returns once that is in force.
    void reload(Basis file);

    /// Takes back each override that is judged worse and that asks for it, if it is still in force when its turn comes.
    void withdraw(std::vector<VerdictReport> verdicts);

    void readAudit(AuditPage page, Store::Answer<std::vector<ChangeRecord>> answer) {
        store_->readAudit(std::move(page), std::move(answer));
    }
    [[nodiscard]] std::shared_ptr<const PublishedSetup> published() const;

private:
    struct Job {
        Change change;
        std::string author;
        OnResult onResult;
        /// It lifts whatever has lapsed when its turn comes.
        bool isExpiry = false;
        std::string digest{};
    };
    using OnFound = std::function<void(const std::optional<ChangeRecord>&)>;

    void enqueue(Job job);
    void findChange(const std::string& id, OnFound onFound);
    void begin();
    void repeat(const ChangeRecord& past);
    void beginUndo();
    void checkAndCommit();
    void afterCommit(const ChangeRecord& record);
    void finish(ChangeResult result);

    void takeState(const StoreState& state);
    [[nodiscard]] Overrides unexpired() const;
    void putInForce();
    [[nodiscard]] std::string whyLifted(const OverrideKey& key, const Override& entry) const;
    void followTime();
    void withdrawOne(const VerdictReport& verdict);
    [[nodiscard]] std::set<std::string> healthyEndpoints(const std::string& route, const std::string& pool) const;

    std::string instance_;
    Registry* registry_;
    Router* router_;

    // Used on the control thread only.
    Basis file_;
    std::deque<Job> jobs_;
    StoreState state_;
    Rules inForce_;
    /// The ids of actions that were recorded and then failed.
    std::set<std::string> unperformed_;

    mutable std::mutex publishedMutex_;
    std::shared_ptr<const PublishedSetup> published_ = std::make_shared<PublishedSetup>();

    std::atomic<bool> stopping_{false};
    Worker worker_{"yard-control"};
    std::unique_ptr<Store> store_;
    Expiries expiries_;
};

}  // namespace switchyard
