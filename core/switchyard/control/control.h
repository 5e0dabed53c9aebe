#pragma once

#include <switchyard/base/worker.h>
#include <switchyard/control/change_queue.h>
#include <switchyard/protocol/status.h>

namespace switchyard {

/// What is in force, for readers.
struct PublishedSetup {
    /// Counts up within one run.
    std::uint64_t version = 0;
    Setup setup;
    Policies policies;
};

/// The only writer. Every change, an expiry and a reload too, is validated, committed and applied here, on a thread of
/// its own. Thread-safe.
class Control {
public:
    using OpenStore = std::function<std::unique_ptr<Store>(Worker&)>;
    using OnResult = ChangeQueue::OnResult;

    /// What the config file says.
    struct Basis {
        Policies policies;
        AuditRetention retention{};
    };

    struct Stores {
        OpenStore ofInstance;
        /// Empty without etcd.
        OpenStore ofService{};
        std::string clusterId{};
    };

    /// Returns once the stored overrides are in force. The registry and router must outlive it.
    Control(const std::string& instance, Basis file, Registry& registry, Router& router, const Stores& stores);
    Control(const Control&) = delete;
    Control& operator=(const Control&) = delete;
    /// Waits for a write to disk that has begun, and drops the changes still queued.
    ~Control();

    /// Success means in force, and stored unless the receipt says otherwise. A change with no id is given one.
    /// `onResult` runs on the control thread.
    void submit(Change change, std::string author, OnResult onResult);
    /// Lays the overrides over new, valid policies, and returns once that is in force.
    void reload(Basis file);

    /// Takes back each override that is judged worse and that asks for it, if it is still in force when its turn comes.
    /// One of the service's is taken back for all only on a verdict that speaks for the fleet.
    void withdraw(std::vector<VerdictReport> verdicts);

    /// Without a scope, of the one that changes have.
    void readAudit(std::optional<Scope> scope, AuditPage page, Store::Answer<std::vector<ChangeRecord>> answer);
    [[nodiscard]] std::shared_ptr<const PublishedSetup> published() const;

private:
    [[nodiscard]] std::unique_ptr<ChangeQueue> makeQueue(Scope scope, const std::string& instance,
                                                         const OpenStore& open);
    void awaitFirstState(ChangeQueue& queue);
    [[nodiscard]] Scope usualScope() const { return shared_ ? Scope::Service : Scope::Instance; }
    [[nodiscard]] std::optional<Problem> check(Scope scope, const Change& change) const;
    void noteWhatStopsIt(Receipt& receipt) const;

    void followTime();
    void putInForce(Layers layers);
    [[nodiscard]] std::optional<ClusterStatus> clusterStatus() const;
    [[nodiscard]] std::string whyLifted(const OverrideKey& key, const Override& entry) const;
    void withdrawOne(const VerdictReport& verdict, Scope scope);
    [[nodiscard]] std::set<std::string> healthyEndpoints(const std::string& route, const std::string& pool) const;

    Registry* registry_;
    Router* router_;
    std::string clusterId_;

    // Used on the control thread only.
    Basis file_;
    Rules inForce_;
    int statesAwaited_;
    /// The targets whose withdrawal is queued.
    std::set<std::string> withdrawing_;
    bool expiryIsPlanned_ = false;

    mutable std::mutex publishedMutex_;
    std::shared_ptr<const PublishedSetup> published_ = std::make_shared<PublishedSetup>();

    Worker worker_{"yard-control"};
    std::unique_ptr<ChangeQueue> own_;
    /// Null without etcd.
    std::unique_ptr<ChangeQueue> shared_;
};

}  // namespace switchyard
