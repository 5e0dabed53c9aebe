#pragma once

#include <switchyard/fleet/snapshot.h>

#include <unordered_set>

namespace switchyard::fleet {

/// The latest events of a fleet, each once. Changes are bounded apart, so that no storm crowds them out.
class Journal {
public:
    static constexpr std::size_t capacity = 10'000;

    /// Leaves out those that only announce an entry of the audit trail. Returns whether there were any such.
    bool takeEvents(const AgentView& agent, const std::vector<Event>& events);
    /// Returns how many were new.
    std::size_t takeAudit(const AgentView& agent, const std::vector<ChangeRecord>& records);
    /// Notes that it has stopped answering, is back or has left.
    void takeHealth(const AgentView& agent, WallTime time);
    /// For events that are stored already.
    void restore(const Events& events);

    /// The oldest first.
    [[nodiscard]] std::shared_ptr<const Events> events();
    /// Those taken since the last call.
    [[nodiscard]] Events takeUnsaved() { return std::exchange(unsaved_, {}); }

private:
    void add(const AgentView& agent, FleetEvent event);

    std::shared_ptr<const Events> published_ = std::make_shared<Events>();
    Events arrivals_;
    Events unsaved_;
    /// They point into the events.
    std::unordered_set<std::string_view> ids_;
};

/// A line for its action, or for each override: `degrade reviews: the file → on`.
[[nodiscard]] std::vector<std::string> whatWasDone(const ChangeRecord& record);

/// Each instance's record of one change, by the address that it has now.
[[nodiscard]] ByName<ChangeRecord> recordsOf(const Snapshot& snapshot, const std::string& changeId);

/// Those from one second up to but not including another. They must be in order.
[[nodiscard]] std::span<const EventPtr> eventsBetween(const Events& events, std::int64_t first, std::int64_t end);

}  // namespace switchyard::fleet
