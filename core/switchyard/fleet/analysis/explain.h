#pragma once

#include <switchyard/fleet/snapshot.h>

namespace switchyard::fleet {

/// Rounded down to its largest unit: `19 s`, `4 min`, `2 h`.
[[nodiscard]] std::string roughly(Duration duration);

/// What a degrading override covers: `product`, `the tier optional`.
[[nodiscard]] std::string describeCover(const OverrideKey& key);
/// What an override's value puts in force: `degraded`, `grey 5%, production 95%`.
[[nodiscard]] std::string describeSetting(const OverrideKey& key, const std::string& value);
/// Whether a degrading override, of a name or of a tier, would switch that resource off.
[[nodiscard]] bool degrades(const OverrideKey& key, const ResourceView& resource);
/// `open`, `forced closed`
[[nodiscard]] std::string describeBreaker(const BreakerStatus& breaker);
/// The name of a condition, translated.
[[nodiscard]] std::string wordFor(Condition condition);

/// Why a resource is in its condition and what happens to its calls, in a sentence or two.
[[nodiscard]] std::string explain(const ResourceView& resource, const Snapshot& snapshot);

/// `by oncall: “flash sale”, for 29 min more`
[[nodiscard]] std::string describeOrigin(const Override& entry, const AgentView& agent);

/// The overrides on that instance which degrade the resource: its own, an ancestor's or its tier's.
[[nodiscard]] std::vector<OverrideKey> degradingOverrides(const ResourceView& resource, const AgentView& agent);

}  // namespace switchyard::fleet
