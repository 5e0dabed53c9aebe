#pragma once

#include <switchyard/base/time.h>

#include <cstdint>
#include <string>

namespace switchyard {

/// A share in steps of 0.1%: `Percent{12.5}`.
struct Percent {
    static constexpr int whole = 1000;

    constexpr Percent() = default;
    constexpr explicit Percent(double percent) : tenths{static_cast<int>((percent * 100 + 5) / 10)} {}
    [[nodiscard]] static constexpr Percent fromTenths(int tenths) { return Percent{tenths / 10.0}; }
    [[nodiscard]] constexpr double value() const { return tenths / 10.0; }
    bool operator==(const Percent&) const = default;

    int tenths = 0;
};

struct Rate {
    std::int64_t permits = 0;
    Duration per = std::chrono::seconds{1};

    bool operator==(const Rate&) const = default;
};

/// As config spells it: `200/s`, `50/10s`.
[[nodiscard]] std::string describe(Rate rate);

}  // namespace switchyard
