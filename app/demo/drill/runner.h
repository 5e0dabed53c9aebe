#pragma once

#include "drill.h"

namespace switchyard::drill {

/// Runs it without Switchyard and then with, prints the figures, and saves `NAME.svg` in the folder, beside each run's
/// logs. Returns whether the run with Switchyard met its targets.
[[nodiscard]] bool runDrill(const Drill& drill, std::uint64_t seed, const std::filesystem::path& folder);

}  // namespace switchyard::drill
