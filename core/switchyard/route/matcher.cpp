#include <switchyard/route/matcher.h>

#include <switchyard/base/text.h>

#include <algorithm>

namespace switchyard {

Matcher::Matcher(const std::vector<GroupPolicy>& groups) {
    std::ranges::transform(groups, std::back_inserter(matches_), &GroupPolicy::match);
    for (std::size_t group = 0; group < matches_.size(); ++group) {
        std::vector<Condition>& conditions = conditions_.emplace_back();
        for (const auto& [attribute, match] : matches_[group]) {
            Condition& condition = conditions.emplace_back(attribute, &match);
            for (const std::string& range : match.ranges) {
                condition.ranges.push_back(AddressRange::parse(range).value_or(AddressRange{}));
            }
        }
        const auto indexable = [](const Condition& condition) {
            return condition.ranges.empty() && condition.match->prefixes.empty()
                       ? condition.match->values.values().size()
                       : 0;
        };
        const auto largest = std::ranges::max_element(conditions, {}, indexable);
        if (largest != conditions.end() && indexable(*largest) > 0) {
            index(group, *largest);
            conditions.erase(largest);
        } else {
            unindexed_.push_back(group);
        }
    }
}

void Matcher::index(std::size_t group, const Condition& condition) {
    const auto same = std::ranges::find_if(
        indexes_, [&](const Index& other) { return equalIgnoringCase(other.attribute, condition.attribute); });
    Index& into = same != indexes_.end() ? *same : indexes_.emplace_back(condition.attribute);
    for (const std::string& value : condition.match->values.values()) {
        into.groups.emplace(value, group);
    }
}

bool Matcher::suits(const std::vector<GroupPolicy>& groups) const {
    return std::ranges::equal(matches_, groups, {}, {}, &GroupPolicy::match);
}

bool Matcher::Condition::holds(Attributes attributes, Parsed& parsed) const {
    const auto value = attributes.find(attribute);
    if (!value) {
        return false;
    }
    if (match->values.contains(*value) ||
        std::ranges::any_of(match->prefixes, [&](const std::string& prefix) { return value->starts_with(prefix); })) {
        return true;
    }
    if (!ranges.empty() && parsed.text != *value) {
        parsed = {*value, parseIpAddress(*value)};
    }
    return parsed.address && std::ranges::any_of(ranges, [&given = *parsed.address](const AddressRange& range) {
               return range.contains(given);
           });
}

bool Matcher::passes(std::size_t group, Attributes attributes, Parsed& parsed) const {
    return std::ranges::all_of(conditions_[group],
                               [&](const Condition& condition) { return condition.holds(attributes, parsed); });
}

std::size_t Matcher::groupOf(Attributes attributes) const {
    Parsed parsed;
    std::size_t first = matches_.size() - 1;
    for (const Index& index : indexes_) {
        if (const auto value = attributes.find(index.attribute)) {
            for (auto [hit, end] = index.groups.equal_range(*value); hit != end; ++hit) {
                first = hit->second < first && passes(hit->second, attributes, parsed) ? hit->second : first;
            }
        }
    }
    for (const std::size_t group : unindexed_) {
        if (group >= first || passes(group, attributes, parsed)) {
            return std::min(group, first);
        }
    }
    return first;
}

}  // namespace switchyard
