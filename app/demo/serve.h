#pragma once

#include "shop_code.h"

namespace switchyard::demo {

/// Runs one instance of the shop until it is killed. First prints a line with its own port and its agent's.
/// `POST /fault/NAME` makes it misbehave.
[[noreturn]] void serve(const std::filesystem::path& configFile, std::uint16_t port, const Peers& peers);

}  // namespace switchyard::demo
