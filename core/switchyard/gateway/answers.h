#pragma once

#include <switchyard/base/result.h>
#include <switchyard/net/http_message.h>
#include <switchyard/policy/gateway_config.h>

// What the gateway says when it has no upstream's response to pass on. None of it names an upstream.
namespace switchyard::gateway {

inline constexpr std::string_view outcomeHeader = "X-Switchyard-Outcome";

/// For a request that never reached a guard.
[[nodiscard]] net::Response refusalOf(int status, std::string_view detail);

[[nodiscard]] net::Response responseOf(const GatewayFallback& fallback);
[[nodiscard]] bool appliesTo(const GatewayFallback& fallback, std::string_view method);

/// The fallback, unless it is null, and either way with the failure's outcome.
[[nodiscard]] net::Response answerTo(const Failure& failure, const net::Response* fallback);

}  // namespace switchyard::gateway
