#pragma once

#include <switchyard/protocol/change.h>
#include <switchyard/protocol/status.h>

// The one codec of the REST API. Decoders throw `InvalidValue`. Those for requests refuse what they do not know;
// those for replies skip it, since a fleet runs mixed versions.
namespace switchyard {

[[nodiscard]] std::string encodeStatus(const Status& status);
[[nodiscard]] Status decodeStatus(std::string_view text);

/// Lists every second from `firstSecond` up to the current one, the empty ones too.
[[nodiscard]] std::string encodeResource(const ResourceReport& resource, std::int64_t firstSecond,
                                         std::int64_t wallOffset);
[[nodiscard]] std::string encodeRoutes(const ByName<RoutePolicy>& routes, const RouteReport& report);
[[nodiscard]] std::string encodeOverrides(const Setup& setup);
[[nodiscard]] std::string encodeEvents(const std::vector<Event>& events);

[[nodiscard]] std::vector<Event> decodeEvents(std::string_view text);
[[nodiscard]] std::string encodeAudit(const std::vector<ChangeRecord>& records);
[[nodiscard]] std::vector<ChangeRecord> decodeAudit(std::string_view text);
/// With the config file's keys. Each policy is whole, with the defaults already in it.
[[nodiscard]] std::string encodePolicies(const std::string& service, const Policies& policies);
/// Strict, unlike other replies: a config that is exported must lose nothing.
[[nodiscard]] Policies decodePolicies(std::string_view text);

[[nodiscard]] std::string encodeChange(const Change& change);
[[nodiscard]] Change decodeChange(std::string_view text);
/// The body of `POST /v1/actions`, which `encodeChange` writes for a change with an action.
[[nodiscard]] Change decodeAction(std::string_view text);
/// The body of a PUT or a DELETE on one override. They give a change with no id.
[[nodiscard]] Change decodeSet(OverrideKey key, std::string_view text);
[[nodiscard]] Change decodeLift(OverrideKey key, std::string_view text);

[[nodiscard]] std::string encodeReceipt(const Receipt& receipt);
[[nodiscard]] Receipt decodeReceipt(std::string_view text);
[[nodiscard]] std::string encodeProblem(const Problem& problem, std::string_view title);
[[nodiscard]] Problem decodeProblem(std::string_view text);

/// What to add to a second's number to get its Unix time.
[[nodiscard]] std::int64_t wallOffsetOf(WallTime time, Duration clock);

}  // namespace switchyard
