#pragma once

#include <switchyard/protocol/change.h>

#include <memory>

namespace switchyard::fleet {

/// Something that happened on one instance: an agent's event, an entry of its audit trail, or its coming and going.
struct FleetEvent {
    static constexpr std::string_view changeKind = "change";
    static constexpr std::string_view agentKind = "agent";

    /// The same each time that it is read.
    std::string id{};
    /// By the console's clock.
    WallTime time{};
    std::string url{};
    std::string service{};
    /// Empty for a change to the whole service.
    std::string instance{};
    /// The name of an `EventKind`, or one of the two above.
    std::string kind{};
    /// A resource, or the target of an override.
    std::string subject{};
    std::string pool{};
    std::string state{};
    std::string message{};
    /// For an entry of the audit trail.
    std::shared_ptr<const ChangeRecord> change{};

    [[nodiscard]] bool isOf(std::string_view name) const { return instance.empty() || instance == name; }
    [[nodiscard]] std::int64_t second() const {
        return std::chrono::floor<std::chrono::seconds>(time).time_since_epoch().count();
    }
};

using EventPtr = std::shared_ptr<const FleetEvent>;
using Events = std::vector<EventPtr>;

}  // namespace switchyard::fleet
