#pragma once

#include <switchyard/policy/route_policy.h>
#include <switchyard/policy/validate.h>

namespace switchyard {

enum class OverrideKind : std::uint8_t { Degrade, Tier, Breaker, Policy, Route, Group, Customer, Drain };

constexpr auto namesOf(OverrideKind /*tag*/) {
    return std::to_array<std::string_view>(
        {"degrade", "tier", "breaker", "policy", "route", "group", "customer", "drain"});
}

[[nodiscard]] constexpr bool isOfRoute(OverrideKind kind) { return kind >= OverrideKind::Route; }

/// There is at most one override for each key.
struct OverrideKey {
    OverrideKind kind = OverrideKind::Degrade;
    /// A resource, a tier, `ROUTE/GROUP`, `ROUTE/STICKY-KEY` or `ROUTE/ENDPOINT`.
    std::string target;

    [[nodiscard]] static OverrideKey ofGroup(const std::string& route, const std::string& group) {
        return {OverrideKind::Route, route + "/" + group};
    }
    [[nodiscard]] std::string describe() const { return std::string{nameOf(kind)} + " " + target; }
    auto operator<=>(const OverrideKey&) const = default;
};

/// An instance's own overrides lie over those of its service, which need etcd.
enum class Scope : std::uint8_t { Instance, Service };

constexpr auto namesOf(Scope /*tag*/) { return std::to_array<std::string_view>({"instance", "service"}); }

/// As the value of an instance's override of any kind: the config file applies here, whatever the service has.
inline constexpr std::string_view exemptValue = R"({"exempt":true})";

/// A lasting thing that an operator did. It lies over the config file.
struct Override {
    /// A JSON object: empty, or with the keys of its kind.
    std::string value = "{}";
    /// The token's name.
    std::string author{};
    std::string reason{};
    std::string changeId{};
    /// Opaque, and new with each change to the key.
    std::string revision{};
    WallTime createdAt{};
    std::optional<WallTime> expiresAt{};
    /// The playbook that owns it.
    std::string playbook{};
    /// It could not be stored, so a restart loses it.
    bool memoryOnly = false;
    Scope scope = Scope::Instance;

    bool operator==(const Override&) const = default;
};

using Overrides = std::map<OverrideKey, Override>;

/// An override names a route, a group or an endpoint that is not there.
class UnknownTarget : public InvalidValue {
public:
    using InvalidValue::InvalidValue;
};

/// Why each override that no longer fits the config file is not in force.
using InactiveOverrides = std::map<OverrideKey, std::string>;

}  // namespace switchyard
