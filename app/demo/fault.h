#pragma once

#include <switchyard/base/enum_names.h>

#include <cstdint>

namespace switchyard::demo {

enum class Fault : std::uint8_t { None, Slow, Fail, Hang, Reject };

constexpr auto namesOf(Fault /*tag*/) {
    return std::to_array<std::string_view>({"none", "slow", "fail", "hang", "reject"});
}

}  // namespace switchyard::demo
