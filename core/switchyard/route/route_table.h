#pragma once

#include <switchyard/policy/route_policy.h>
#include <switchyard/route/attributes.h>

#include <atomic>
#include <memory>

namespace switchyard {

/// Where a sticky key falls, from 0 to 999: the top 32 bits of XXH3-64 of the key, seeded with XXH3-64 of the route's
/// name, scaled. It is the same on every instance and never changes.
[[nodiscard]] int stickyPosition(std::string_view route, std::string_view key) noexcept;

/// A valid route policy, laid out for deciding. Immutable apart from its counters, and thread-safe.
class RouteTable {
public:
    using Counter = std::atomic<std::uint64_t>;

    struct Pool {
        std::string_view name;
        std::span<const std::string> endpoints;
        const Pool* backup = nullptr;
        std::unique_ptr<Counter> turn = std::make_unique<Counter>();
    };

    /// A pool's stretch of a group's positions.
    struct Share {
        const Pool* pool = nullptr;
        int end = 0;
        std::shared_ptr<Counter> requests;
    };

    struct Group {
        std::string_view name;
        ByName<std::vector<std::string>> sortedMatch;
        std::vector<Share> shares;

        [[nodiscard]] const Share& shareAt(int position) const;
    };

    /// Takes over the counters of the table it replaces.
    explicit RouteTable(const RoutePolicy& policy, const RouteTable* previous = nullptr);
    RouteTable(const RouteTable&) = delete;
    RouteTable& operator=(const RouteTable&) = delete;

    [[nodiscard]] const RoutePolicy& policy() const noexcept { return policy_; }
    [[nodiscard]] const std::vector<Group>& groups() const noexcept { return groups_; }
    [[nodiscard]] const Group& groupFor(Attributes attributes) const;

private:
    [[nodiscard]] std::shared_ptr<Counter> counterOf(std::string_view group, std::string_view pool) const;

    RoutePolicy policy_;
    std::map<std::string_view, Pool> pools_;
    std::vector<Group> groups_;
};

}  // namespace switchyard
