#pragma once

#include <switchyard/policy/route_policy.h>
#include <switchyard/stats/tally.h>

namespace switchyard::fleet {

/// History is kept by subject: a service or a route.
[[nodiscard]] inline std::string serviceSubject(const std::string& name) { return "service/" + name; }
[[nodiscard]] inline std::string routeSubject(const std::string& name) { return "route/" + name; }

/// For seconds since 1970.
[[nodiscard]] constexpr std::int64_t alignedDown(std::int64_t second, std::int64_t step) {
    return second - (second % step);
}

/// The counts of one subject over a stretch of time, merged across its instances: ten seconds, or one minute.
struct Block {
    static constexpr int seconds = 10;
    static constexpr int minute = 60;

    std::string subject;
    std::int64_t start = 0;
    /// The seconds in a slot: 1, or `minute`.
    int step = 1;
    /// For each slot, how many of its seconds were reported.
    std::vector<int> covered{};
    /// By resource or pool, one for each slot.
    ByName<std::vector<Tally>> tallies{};

    [[nodiscard]] std::int64_t end() const { return start + (std::ssize(covered) * step); }

    /// Its slots, in the stored format.
    [[nodiscard]] std::string pack() const;
    /// Throws `InvalidValue`.
    void unpack(std::string_view bytes);
};

}  // namespace switchyard::fleet
