#pragma once

#include <switchyard/config/node.h>

#include <set>

// What a new version of the config file means for a running service. Pure functions.
namespace switchyard {

struct Rebased {
    Config config;
    /// Keys that the file changed in vain, since the program sets them.
    std::vector<std::string> setInCode{};
    /// Keys that keep their value until the next start.
    std::vector<std::string> needRestart{};
};

/// `given` is what the program made of `loaded`. Whatever it changed stays so, and the rest follows `next`.
[[nodiscard]] Rebased rebase(const Config& given, const Config& loaded, const Config& inForce, Config next);

/// Whether `next` lacks a key or an item that `before` had, as a file that is cut off would. A token may go.
[[nodiscard]] bool lacksPartOf(const Node& before, const Node& next);

/// Something that protects calls or the agent, and that a cut-off file would drop.
struct Protection {
    /// Empty for the defaults and for what belongs to no resource.
    std::string resource;
    /// Such as `resources.inventory.breaker`.
    std::string key;

    auto operator<=>(const Protection&) const = default;
};

using Protections = std::set<Protection>;

[[nodiscard]] Protections protectionsOf(const Config& config);
/// Those of them that the config does not give.
[[nodiscard]] Protections missingFrom(const Config& config, Protections wanted);

}  // namespace switchyard
