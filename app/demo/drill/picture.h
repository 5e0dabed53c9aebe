#pragma once

#include "drill.h"

namespace switchyard::drill {

/// Both runs side by side and to one scale, as SVG.
[[nodiscard]] std::string pictureOf(const Drill& drill, const Run& careful, const Run& guarded);

}  // namespace switchyard::drill
