#include <switchyard/route/matcher.h>

#include <switchyard/base/text.h>

#include <algorithm>

namespace switchyard {
namespace {

std::string_view bytesOf(const AddressRange& range) {
    return {reinterpret_cast<const char*>(range.first.data()), range.first.size()};
}

}  // namespace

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
        const auto largest = std::ranges::max_element(conditions, {}, [](const Condition& condition) {
            return condition.match->values.values().size() + condition.match->prefixes.size() + condition.ranges.size();
        });
        if (largest != conditions.end()) {
            index(group, std::move(*largest));
            conditions.erase(largest);
        } else {
            last_ = std::min(last_, group);
        }
    }
}

void Matcher::index(std::size_t group, Condition condition) {
    const auto same = std::ranges::find_if(
        indexes_, [&](const Index& other) { return equalIgnoringCase(other.attribute, condition.attribute); });
    Index& into = same != indexes_.end() ? *same : indexes_.emplace_back(condition.attribute);
    for (const std::string& value : condition.match->values.values()) {
        into.values.emplace(value, group);
    }
    for (const std::string& prefix : condition.match->prefixes) {
        into.prefixes[prefix.size()].emplace(prefix, group);
    }
    for (const AddressRange& range : indexedRanges_.emplace_back(std::move(condition.ranges))) {
        into.ranges[range.bits].emplace(bytesOf(range), group);
    }
}

bool Matcher::suits(const std::vector<GroupPolicy>& groups) const {
    return std::ranges::equal(matches_, groups, {}, {}, &GroupPolicy::match);
}

const std::optional<IpAddress>& Matcher::Parsed::of(std::string_view value) {
    if (std::exchange(text, value) != value) {
        address = parseIpAddress(value);
    }
    return address;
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
    return std::ranges::any_of(ranges, [&](const AddressRange& range) {
        const std::optional<IpAddress>& address = parsed.of(*value);
        return address && range.contains(*address);
    });
}

bool Matcher::passes(std::size_t group, Attributes attributes, Parsed& parsed) const {
    return std::ranges::all_of(conditions_[group],
                               [&](const Condition& condition) { return condition.holds(attributes, parsed); });
}

std::size_t Matcher::groupOf(Attributes attributes) const {
    Parsed parsed;
    std::size_t first = std::min(last_, matches_.size() - 1);
    const auto consider = [&](const Index::Groups& groups, std::string_view key) {
        for (auto [hit, end] = groups.equal_range(key); hit != end; ++hit) {
            first = hit->second < first && passes(hit->second, attributes, parsed) ? hit->second : first;
        }
    };
    for (const Index& index : indexes_) {
        const auto value = attributes.find(index.attribute);
        if (!value) {
            continue;
        }
        consider(index.values, *value);
        for (const auto& [length, groups] : index.prefixes) {
            consider(groups, value->substr(0, length));
        }
        for (const auto& [bits, groups] : index.ranges) {
            if (const std::optional<IpAddress>& address = parsed.of(*value)) {
                consider(groups, bytesOf(AddressRange::around(*address, bits)));
            }
        }
    }
    return first;
}

}  // namespace switchyard
