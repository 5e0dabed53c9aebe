#include <switchyard/policy/route_policy.h>

#include <algorithm>
#include <format>

namespace switchyard {

const GroupPolicy* RoutePolicy::findGroup(std::string_view name) const {
    const auto found = std::ranges::find(groups, name, &GroupPolicy::name);
    return found == groups.end() ? nullptr : &*found;
}

RoutePolicy RoutePolicy::withDefaultGroup() const {
    RoutePolicy complete = *this;
    if (groups.empty() || !groups.back().match.empty()) {
        complete.groups.push_back({.name = "default", .weights = {{stable, Percent{100}}}});
    }
    return complete;
}

Weights RoutePolicy::withoutCandidate(Weights weights) const {
    const Percent share = weightOf(weights, candidate);
    weights[stable].tenths += share.tenths;
    weights.erase(candidate);
    return weights;
}

std::string describe(const ByName<Match>& match) {
    std::string text;
    for (const auto& [attribute, condition] : match) {
        text += std::format("{}{} = {}", text.empty() ? "" : "; ", attribute, describe(condition));
    }
    return text;
}

Percent weightOf(const Weights& weights, std::string_view pool) {
    const auto found = weights.find(pool);
    return found == weights.end() ? Percent{} : found->second;
}

Weights withoutZeros(Weights weights) {
    std::erase_if(weights, [](const auto& entry) { return entry.second.tenths == 0; });
    return weights;
}

std::string describe(const Weights& weights) {
    std::string text;
    for (const auto& [pool, share] : withoutZeros(weights)) {
        text += std::format("{}{} {}%", text.empty() ? "" : ", ", pool, share.value());
    }
    return text;
}

}  // namespace switchyard
