#pragma once

#include <switchyard/base/enum_names.h>
#include <switchyard/base/time.h>

#include <cstdint>
#include <string>

namespace switchyard {

enum class AlarmKind : std::uint8_t {
    ConfigRejected,
    PolicyLost,
    RestartNeeded,
    OverrideInactive,
    StoreDamaged,
    NotStored,
    BadCredentials,
    AlertsUndelivered,
    BadGatewayCertificate,
    OutOfSync,
    ChangesLost,
    LimitsNotShared
};

constexpr auto namesOf(AlarmKind /*tag*/) {
    return std::to_array<std::string_view>({"config_rejected", "policy_lost", "restart_needed", "override_inactive",
                                            "store_damaged", "not_stored", "bad_credentials", "alerts_undelivered",
                                            "bad_gateway_certificate", "out_of_sync", "changes_lost",
                                            "limits_not_shared"});
}

/// Trouble of Switchyard's own, which lasts until it is mended.
struct Alarm {
    /// Text, since a client may meet kinds that it does not know.
    std::string name;
    WallTime since{};
    std::string message{};
};

}  // namespace switchyard
