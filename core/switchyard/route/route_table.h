#pragma once

#include <switchyard/route/matcher.h>
#include <switchyard/route/pool.h>
#include <switchyard/route/trial.h>

namespace switchyard {

/// Where a sticky key falls, from 0 to 999: the top 32 bits of XXH3-64 of the key, seeded with XXH3-64 of the route's
/// name, scaled. It is the same on every instance and never changes.
[[nodiscard]] int stickyPosition(std::string_view route, std::string_view key) noexcept;

/// A valid route policy, laid out for deciding. Immutable apart from what it counts, and thread-safe.
class RouteTable {
public:
    struct FlowMeter {
        std::atomic<std::uint64_t> requests{0};
        SpinLock lock;
        RecentMeter meter;
    };

    enum class Role : std::uint8_t { Candidate, Stable, Other };

    /// A pool's stretch of a group's positions.
    struct Share {
        std::shared_ptr<detail::Pool> pool;
        Role role = Role::Other;
        int begin = 0;
        int end = 0;
        std::shared_ptr<FlowMeter> flow{};
        const Share* backup = nullptr;
    };

    struct Group {
        const GroupPolicy* policy = nullptr;
        /// One for each pool.
        std::vector<Share> shares{};
        /// Null unless both the candidate and the stable pool have a share.
        std::shared_ptr<detail::Trial> trial{};
    };

    struct Choice {
        const Group* group = nullptr;
        const Share* share = nullptr;
        /// The pool that the request's header named, if the route believes that and the group is not pinned.
        std::string_view askedPool{};
    };

    /// Takes over the pools, counts and unchanged trials of the table it replaces, and puts the pools' policies in
    /// force. `revisions` has those of the overrides that set weights, by `ROUTE/GROUP`.
    RouteTable(std::string name, const RoutePolicy& policy, const ByName<std::string>& revisions,
               std::shared_ptr<detail::Runtime> runtime, const RouteTable* previous);
    RouteTable(const RouteTable&) = delete;
    RouteTable& operator=(const RouteTable&) = delete;

    [[nodiscard]] const std::string& name() const noexcept { return name_; }
    [[nodiscard]] const RoutePolicy& policy() const noexcept { return policy_; }
    [[nodiscard]] const std::vector<Group>& groups() const noexcept { return groups_; }
    [[nodiscard]] const ByName<std::shared_ptr<detail::Pool>>& pools() const noexcept { return pools_; }
    /// Whether making it again from these would change nothing.
    [[nodiscard]] bool isFrom(const RoutePolicy& policy, const ByName<std::string>& revisions) const;

    /// `key` stands in for the sticky attribute where that is missing.
    [[nodiscard]] Choice choose(Attributes attributes, std::string_view key) const;

private:
    [[nodiscard]] const Group* findGroup(std::string_view name) const;
    [[nodiscard]] std::string revisionOf(const GroupPolicy& group, const ByName<std::string>& revisions) const;
    void layShares(Group& group, const Group* before) const;
    [[nodiscard]] bool continuesTrial(const RouteTable& previous, const Group& before, const GroupPolicy& group) const;

    std::string name_;
    RoutePolicy policy_;
    std::shared_ptr<detail::Runtime> runtime_;
    std::shared_ptr<const Matcher> matcher_;
    ByName<std::shared_ptr<detail::Pool>> pools_;
    std::vector<Group> groups_;
    std::unordered_map<std::string_view, std::pair<const Group*, bool>> customers_;
};

}  // namespace switchyard
