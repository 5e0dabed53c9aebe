#pragma once

#include <switchyard/fleet/analysis/agent_record.h>

#include <QString>

namespace switchyard::fleet {

/// Fills in the route's flows, endpoints and verdicts, from those of its callers that are answering.
void addRouting(RouteView& route, const std::vector<const AgentRecord*>& callers);

using Request = std::vector<std::pair<std::string, std::string>>;

/// What to ask an agent for the group and the pool of such a request.
[[nodiscard]] QString decisionPath(const std::string& route, const Request& request);
/// Throws `InvalidValue`.
[[nodiscard]] Decision decodeDecision(std::string_view text);
[[nodiscard]] bool hasStickyKey(const RoutePolicy& route, const Request& request);

/// The first group for which an instance finds the candidate pool worse. Empty if there is none.
[[nodiscard]] std::string groupJudgedWorse(const RouteView& route);
/// `worse on 1 of 2 (checkout-1: 5% of 200 calls failed, against 1% of 3800)`. There must be at least one.
[[nodiscard]] std::string describeVerdicts(const std::vector<InstanceVerdict>& verdicts);

}  // namespace switchyard::fleet
