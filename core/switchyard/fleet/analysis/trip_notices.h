#pragma once

#include <switchyard/fleet/snapshot.h>

namespace switchyard::fleet {

struct Notice {
    std::string title;
    std::string body;
    /// The first breaker that it is about.
    ResourceKey resource;
};

/// Turns breakers that open into few notices: the first at once, and then at most one in each `quietSeconds`.
class TripNotices {
public:
    static constexpr std::int64_t quietSeconds = 30;
    /// A breaker that opens again this soon after it was last open is no news.
    static constexpr std::int64_t repeatSeconds = 300;

    /// Takes each live snapshot. What was open when it was first seen, or is held open by an operator, is no news.
    [[nodiscard]] std::optional<Notice> follow(const Snapshot& snapshot);

private:
    /// When each resource was last seen open, or zero if never.
    std::map<ResourceKey, std::int64_t> lastOpen_;
    std::vector<ResourceKey> untold_;
    std::int64_t toldAt_ = 0;
};

}  // namespace switchyard::fleet
