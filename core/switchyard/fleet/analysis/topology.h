#pragma once

#include <switchyard/fleet/snapshot.h>

namespace switchyard::fleet {

/// Who calls whom, by each resource's `calls` or else its route. It points into the snapshot.
struct Topology {
    /// All the resources of one service that lead to another.
    struct Call {
        std::size_t from = 0;
        std::size_t to = 0;
        /// The worst first.
        std::vector<const ResourceView*> resources{};

        [[nodiscard]] const ResourceView& worst() const { return *resources.front(); }
        [[nodiscard]] double rate() const;
        /// A breaker that an operator holds open says nothing of the service behind it.
        [[nodiscard]] bool fails() const;
    };

    struct Node {
        std::string name;
        /// Null for one that is only called, and has no agent here.
        const ServiceView* service = nullptr;

        /// Null if it has none.
        [[nodiscard]] const ResourceView* worst() const;
    };

    explicit Topology(const Snapshot& snapshot);

    /// In order of name.
    std::vector<Node> nodes;
    std::vector<Call> calls;
};

/// Where a failure probably began.
struct Origin {
    std::string service;
    /// The resource that shows it best.
    ResourceKey witness;
    std::int64_t since = 0;
    /// In sentences.
    std::string evidence{};
};

/// The failing services from which no failing call leads on, other than round a cycle. The earliest first.
[[nodiscard]] std::vector<Origin> originsOf(const Topology& topology);

}  // namespace switchyard::fleet
