#pragma once

#include <switchyard/fleet/changes/change_plan.h>
#include <switchyard/fleet/poll/fleet.h>

namespace switchyard::fleet {

/// Applies a plan to each of its instances at once, and keeps a result for each.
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
    /// For what is sent from here on.
    void allowMemoryOnly() { terms_.allowMemoryOnly = true; }
    void force();

    [[nodiscard]] const std::string& id() const { return terms_.id; }
    /// By target. Empty while its answer is awaited.
    [[nodiscard]] const std::vector<std::optional<Delivery>>& results() const { return results_; }
    [[nodiscard]] bool isWaiting() const;
    /// Only if every instance has it.
    [[nodiscard]] bool isDone() const;
    [[nodiscard]] bool canResend() const;
    /// Names each instance that does not have it, with the cause.
    [[nodiscard]] std::string summary() const;

signals:
    void progressed();

private:
    Fleet* fleet_;
    ChangePlan plan_;
    Terms terms_;

    std::vector<std::optional<Delivery>> results_;
};

}  // namespace switchyard::fleet
