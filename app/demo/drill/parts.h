#pragma once

#include "links.h"

namespace switchyard::drill {

/// One process of the drills' shop. Each has a fixed number of workers, and so a capacity.
struct Part {
    std::string name;
    std::filesystem::path folder;
    std::uint16_t port = 0;
    /// For the storefront.
    bool guarded = false;
    Urls urls{};
};

[[nodiscard]] inline std::filesystem::path journalOf(const std::filesystem::path& folder, const std::string& name) {
    return folder / (name + ".journal");
}

/// Prints its port, and serves until it is killed. A backend notes each request, and `POST /fault/NAME` makes it
/// misbehave.
[[noreturn]] void servePart(const Part& part);

}  // namespace switchyard::drill
