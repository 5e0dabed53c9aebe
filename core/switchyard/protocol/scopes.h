#pragma once

#include <switchyard/protocol/override.h>

#include <ranges>

namespace switchyard {

/// An instance's own overrides, laid over those of its service.
struct Layers {
    /// Those that apply, whichever scope they are of.
    Overrides overrides{};
    /// The service's, where the instance has one of its own for the key.
    Overrides masked{};
    /// The instance's own that only set the service's aside.
    Overrides exemptions{};

    [[nodiscard]] static Layers of(const Overrides& service, const Overrides& instance);

    /// Whether it applies or not. Null if that scope has none.
    [[nodiscard]] const Override* find(const OverrideKey& key, Scope scope) const;
    [[nodiscard]] Overrides allOf(Scope scope) const;
    /// Of both scopes, so a key may come twice.
    [[nodiscard]] auto everyEntry() const {
        return std::array{std::views::all(overrides), std::views::all(masked), std::views::all(exemptions)} |
               std::views::join;
    }

    bool operator==(const Layers&) const = default;
};

}  // namespace switchyard
