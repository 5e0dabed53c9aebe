#include <switchyard/policy/rules.h>

#include <algorithm>

namespace switchyard {

bool isWithin(std::string_view name, std::string_view ancestor) {
    return name.starts_with(ancestor) && (name.size() == ancestor.size() || name[ancestor.size()] == '/');
}

bool Rules::degrades(std::string_view resource) const {
    const ResourcePolicy& policy = policies.policyOf(resource);
    const auto covers = [resource](const std::string& name) { return isWithin(resource, name); };
    return policy.degradable && (degradedTiers.contains(policy.tier) || std::ranges::any_of(degradedNames, covers));
}

std::optional<BreakerState> Rules::forcedState(std::string_view resource) const {
    const auto found = forcedBreakers.find(resource);
    return found == forcedBreakers.end() ? std::nullopt : std::optional{found->second};
}

}  // namespace switchyard
