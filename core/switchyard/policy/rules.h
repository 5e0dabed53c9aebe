#pragma once

#include <switchyard/policy/config.h>

#include <set>

namespace switchyard {

/// Everything in force at one moment: policies, and what is switched by hand.
struct Rules {
    Policies policies{};
    /// Each name also covers those nested under it.
    std::set<std::string, std::less<>> degradedNames{};
    std::set<Tier> degradedTiers{};
    ByName<BreakerState> forcedBreakers{};

    [[nodiscard]] bool degrades(std::string_view resource) const;
    [[nodiscard]] std::optional<BreakerState> forcedState(std::string_view resource) const;
};

/// Whether `name` is `ancestor` or nested under it with `/`.
[[nodiscard]] bool isWithin(std::string_view name, std::string_view ancestor);

}  // namespace switchyard
