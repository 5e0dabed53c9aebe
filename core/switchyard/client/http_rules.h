#pragma once

#include <switchyard/base/fault_detail.h>
#include <switchyard/net/http_message.h>
#include <switchyard/policy/config.h>

// What HTTP means to the attempt loop, for the guarded client and the gateway alike.
namespace switchyard::detail {

[[nodiscard]] bool isIdempotentMethod(std::string_view method);

/// Of an attempt that has `time` in all. One that can fail over keeps half of it for that.
[[nodiscard]] Duration timeToConnect(const ClientConfig& config, Duration time, bool isRouted);

[[nodiscard]] FaultDetail faultOfError(std::error_code error, bool wasSent);
[[nodiscard]] FaultDetail faultOfResponse(int status, const net::Headers& headers);

}  // namespace switchyard::detail
