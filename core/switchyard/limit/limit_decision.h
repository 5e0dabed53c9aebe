#pragma once

#include <switchyard/base/time.h>

#include <cstdint>

namespace switchyard {

struct LimitDecision {
    enum class Kind : std::uint8_t {
        Admitted,
        /// The permits are set aside, and may be used after `wait`.
        Reserved,
        /// There may be room after `wait`. Zero means never, under the present policy.
        Refused,
        /// Only where leases are used: settle them all and ask again.
        RecallLeases,
    };

    /// As a time until there is room: there never will be.
    static constexpr Duration endless = Duration::max();

    [[nodiscard]] static LimitDecision refusedFor(Duration untilRoom) noexcept {
        return {.kind = Kind::Refused, .wait = untilRoom == endless ? Duration::zero() : untilRoom};
    }

    Kind kind = Kind::Admitted;
    /// This is the overrun with which `blockFor` begins.
    bool startsBlock = false;
    Duration wait{};

    explicit operator bool() const noexcept { return kind == Kind::Admitted; }
};

}  // namespace switchyard
