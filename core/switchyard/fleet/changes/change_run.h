#pragma once

#include <switchyard/fleet/changes/change_plan.h>
#include <switchyard/fleet/poll/fleet.h>

namespace switchyard::fleet {

/// Applies a scoped plan to each of its instances at once, and keeps a result for each. What is for a service is stored
/// through one instance, and the others are then asked whether they have it.
class ChangeRun : public QObject {
    Q_OBJECT

public:
    struct Terms {
        std::string reason;
        std::optional<Duration> ttl{};
        bool force = false;
        /// Each live instance is only asked whether it would take the change.
        bool dryRun = false;
        bool allowMemoryOnly = false;
        /// By default a new one.
        std::string id{};
    };

    /// The fleet must outlive it.
    ChangeRun(Fleet& fleet, ChangePlan plan, Terms terms, QObject* parent = nullptr);

    /// Sends to every instance that has no final result. The id stays the same, so a resend does nothing twice.
    void send();

    /// Whether an instance has refused because it cannot store the change.
    [[nodiscard]] bool canKeepInMemory() const;
    /// Whether an instance has refused because a pool has no healthy endpoint.
    [[nodiscard]] bool canForce() const;
    /// Whether a change for a service has failed for want of etcd.
    [[nodiscard]] bool missedEtcd() const;
    /// For what is sent from here on.
    void allowMemoryOnly() { terms_.allowMemoryOnly = true; }
    void force();

    [[nodiscard]] const std::string& id() const { return terms_.id; }
    /// By target. Empty while its answer is awaited.
    [[nodiscard]] const std::vector<std::optional<Delivery>>& results() const { return results_; }
    [[nodiscard]] bool isWaiting() const;
    /// Only if every instance has it.
    [[nodiscard]] bool isDone() const;
    /// For some service, whether or not its instances have it yet.
    [[nodiscard]] bool isStored() const { return !stored_.empty(); }
    [[nodiscard]] bool isStoredFor(const ChangePlan::Target& target) const {
        return stored_.contains(target.audience());
    }
    [[nodiscard]] bool canResend() const;
    /// Names each instance that does not have it, with the cause.
    [[nodiscard]] std::string summary() const;

signals:
    void progressed();

private:
    struct Commit {
        /// The likeliest to reach etcd first.
        std::vector<std::size_t> members;
        std::size_t tried = 0;
        bool wasUnknown = false;
    };

    [[nodiscard]] Change changeFor(std::size_t index) const;
    void sendTo(std::size_t index, bool wasUnknown);
    void store(Commit commit);
    void confirm(const std::vector<std::size_t>& members);
    void settle(std::size_t index, Delivery delivery);
    void follow(std::size_t leader);
    [[nodiscard]] std::string headline() const;

    Fleet* fleet_;
    ChangePlan plan_;
    Terms terms_;
    /// By target.
    std::vector<std::string> ids_;
    std::set<ChangePlan::Target::Audience> stored_;
    std::vector<std::optional<Delivery>> results_;
};

}  // namespace switchyard::fleet
