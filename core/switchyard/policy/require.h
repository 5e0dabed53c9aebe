#pragma once

#include <switchyard/policy/validate.h>

// The checks from which the validator is made. Each throws `InvalidValue`, and builds no text unless it does.

namespace switchyard::checks {

/// A key under a path. It refers to both.
struct Place {
    // NOLINTNEXTLINE(google-explicit-constructor): a path is a place
    Place(const KeyPath& parent, std::string_view child = {}) : path{&parent}, key{child} {}
    [[noreturn]] void refuse(std::string problem) const;

    const KeyPath* path;
    std::string_view key;
};

[[nodiscard]] KeyPath operator/(KeyPath path, std::string_view key);

void require(bool holds, Place at, std::string_view problem);
void requireBetween(std::int64_t value, std::int64_t lowest, std::int64_t highest, Place at);
void requireBetween(Duration value, Duration lowest, Duration highest, Place at);
void requireShare(Percent share, Percent lowest, Place at);
void requireName(std::string_view name, Place at);
void requireFlatName(std::string_view name, Place at);
/// Empty, or the name of an environment variable. Later errors name it, so a secret written here must get no further.
void requireVariable(const std::string& name, Place at);

[[nodiscard]] bool isIdentifier(std::string_view name);

}  // namespace switchyard::checks
